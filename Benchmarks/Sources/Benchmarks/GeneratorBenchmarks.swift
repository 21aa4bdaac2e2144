/// The waits for the tool and for the compiler.
struct GeneratorBenchmarks {
    /// The release build of `relata`.
    let tool: String
    let workspace: Workspace

    func generate() throws {
        let (ten, thousand, tenThousand) = try (schema(10), schema(1_000), schema(10_000))
        try Report.compare(
            "Generate 1,000 classes, against a bare libyaml parse", target: "10x, 80 MB", runs: 31,
            relata: { try generating(thousand) },
            baseline: { try .ofProgram([Workspace.product("BareParse"), thousand]) })
        try Report.compare(
            "Generate 10,000 classes, against 1,000", target: "12x in time and memory", runs: 11,
            relata: { try generating(tenThousand) }, baseline: { try generating(thousand) })
        try Report.compare(
            "Generate 10 classes, against an empty Swift executable", target: "3x", runs: 51,
            relata: { try generating(ten) }, baseline: { try .ofProgram([Workspace.product("Empty")]) })

        let locked = try schema(1_000, named: "Locked")
        _ = try Cost.ofProgram([tool, "lock", locked])
        try Report.compare(
            "Generate 1,000 classes with a lock file, against none", target: "1.3x", runs: 31,
            relata: { try generating(locked) }, baseline: { try generating(thousand) })
    }

    func compile() throws {
        _ = try generating(schema(100))
        let plain = try workspace.write(SyntheticSchema(classCount: 100).plainStructs, to: "Plain.swift")
        try Report.compare(
            "Debug compile of 100 classes, against plain structs", target: "1.5x, 600 MB", runs: 5,
            relata: { try compiling(workspace.path("output/Synthetic100.relata.swift")) },
            baseline: { try compiling(plain) })
    }

    func plugin() throws {
        let build = workspace.path("build")
        try Report.alone("Cold debug build of Examples/BuildStep, with the generator", runs: 1) {
            try .ofProgram([
                "swift", "build", "--quiet", "--package-path", Workspace.repository + "/Examples/BuildStep",
                "--scratch-path", build,
            ])
        }
        let hundred = try schema(100)
        func building(with tool: String) throws -> Cost {
            try .ofProgram([tool, "_build-step", hundred, workspace.vacantPath("Built.swift")])
        }
        try Report.compare(
            "Generate 100 classes with the plugin's debug build, against release", target: "", runs: 11,
            relata: { try building(with: build + "/debug/RelataBuildTool-tool") },
            baseline: { try building(with: tool) })
    }

    private func schema(_ classCount: Int, named name: String = "Synthetic") throws -> String {
        try workspace.write(SyntheticSchema(classCount: classCount).yaml, to: "\(name)\(classCount).relata.yaml")
    }

    /// Into an empty folder, so that the file is really written.
    private func generating(_ schema: String) throws -> Cost {
        try .ofProgram([
            tool, "generate", schema, "--single-file", "--output", workspace.vacantPath("output"),
        ])
    }

    private func compiling(_ file: String) throws -> Cost {
        try .ofProgram([
            "swiftc", "-c", "-Onone", "-g", "-swift-version", "6", "-parse-as-library", "-module-name", "Models",
            "-I", Workspace.product("Modules"), "-I", Workspace.repository + "/Sources/CRelataSQLite", file,
            "-o", workspace.path("Models.o"),
        ])
    }
}
