import Foundation
import TestSupport
import Testing

/// Uses Relata as its users do, through a git URL. Each test pays for one cold build, so each tells a long story.
@Suite(
    .serialized,
    .enabled(if: ProcessInfo.processInfo.environment["RELATA_INTEGRATION"] == "1", "slow: run 'make test-integration'"))
struct OutsideTheCheckoutTests {
    private let scratch: ScratchFolder

    /// Publishes the working tree, committed or not, as version 1.0.0 of a repository of its own.
    init() async throws {
        scratch = try ScratchFolder()
        try await scratch.expect(
            """
            git init -q relata; cd relata
            git --work-tree "$REPOSITORY" add --all
            git commit -qm Snapshot; git tag 1.0.0; git reset -q --hard
            """)
    }

    /// Copies an example package to `app`, keeping what was built there, and points it at the published repository.
    private func adopt(_ example: String) async throws {
        try await scratch.expect("mkdir -p app; rm -rf app/Sources; cp -R relata/Examples/\(example)/. app")
        try scratch.replace(
            "name: \"relata\", path: \"../..\"", with: "url: \"file://\(scratch.path("relata"))\", from: \"1.0.0\"",
            in: "app/Package.swift")
    }

    @Test func aPackageUsesBothPluginsAndTheLibrary() async throws {
        try await adopt("BuildStep")
        try await buildPlugin()
        try await commandPlugin()
        try await schemasOfOneFileName()
        try await adopt("GoldenTests")
        try await goldenTests()
    }

    private func buildPlugin() async throws {
        let schema = "app/Sources/Notes/Notes.relata.yaml"
        let build = "swift build --package-path app"
        let generated = "cat $(find app/.build/plugins/outputs -name Notes.relata.swift)"
        let first = try await scratch.expect("\(build); app/.build/debug/Notes", printing: "Inbox: Buy milk")
        #expect(!first.transcript.contains("warning:"), "\(first)")
        for tool in ["RelataKit", "RelataEditing", "RelataLanguageServer", "RelataSources", "RelataSchemaImport"] {
            #expect(!first.transcript.contains(tool), "\(first)")
        }
        // SwiftPM plans once more after a first build, which relinks any plugin's tool; that must not reach the app.
        let second = try await scratch.expect(build).transcript
        #expect(!second.contains("Compiling Notes") && !second.contains("Linking Notes"), "\(second)")
        let settled = try await scratch.expect(build).transcript
        #expect(!settled.contains("Generating") && !settled.contains("Linking"), "\(settled)")
        #expect(first.transcript.contains("Compiling Notes") && first.transcript.contains("Generating Notes"))

        try scratch.replace("text: String", with: "text: Strng", in: schema)
        try await scratch.expect(build, status: 1, printing: "Notes.relata.yaml:10:13: error:", "[unknown-type]")
        try scratch.replace("text: Strng", with: "text: String", in: schema)

        // The first target is built. A lock and a template join as inputs.
        try scratch.replace("classes:", with: "targets: [sqlite, parse]\nclasses:", in: schema)
        try await scratch.expect("relata lock \(schema)")
        let template = "app/Sources/Notes/RelataTemplates/common/file.mustache"
        try scratch.write(Repository.text(at: "Templates/common/file.mustache") + "// One.\n", to: template)
        try scratch.write("", to: "app/Sources/Notes/stray.txt")
        try await scratch.expect(
            "\(build); \(generated)", printing: "for sqlite", "// One.", "found 1 file(s) which are unhandled", "stray")
        try scratch.replace("One", with: "Two", in: template)
        try await scratch.expect("\(build); \(generated)", printing: "// Two.")
        try scratch.write("<<<<<<< ours\n", to: "app/Sources/Notes/Notes.relata.lock")
        try await scratch.expect(build, status: 1, printing: "Notes.relata.lock:1:", "[invalid-lock]")
    }

    private func schemasOfOneFileName() async throws {
        try await adopt("BuildStep")
        for (name, model) in [("Billing", "Invoice"), ("Users", "Member")] {
            try scratch.write(
                "name: \(name)\nclasses: {\(model): {}}", to: "app/Sources/Notes/\(name)/Model.relata.yaml")
        }
        try scratch.write(
            "print(Invoice._name, BillingStore.self, UsersStore.self)", to: "app/Sources/Notes/main.swift")
        try await scratch.expect("swift run --package-path app", printing: "Invoice BillingStore UsersStore")
    }

    private func commandPlugin() async throws {
        let relata = "cd app; swift package --allow-writing-to-package-directory relata"
        try await scratch.expect("\(relata) init Zoo", printing: "Wrote Zoo.relata.yaml")
        try await scratch.expect("\(relata) generate Zoo.relata.yaml --check", status: 1, printing: "missing")
        try await scratch.expect(
            "\(relata) generate Zoo.relata.yaml --target sqlite; test -s Generated/sqlite/Book.swift")
        // As Xcode passes the targets that are ticked.
        try await scratch.expect("\(relata) --target Notes lock Zoo.relata.yaml", printing: "locked version 1")
        try await scratch.expect(
            "\(relata) validate Zoo.relata.yaml --target parse --target Notes", printing: "valid for parse")
    }

    private func goldenTests() async throws {
        let test = "swift test --package-path app"
        try await scratch.expect("UPDATE_GOLDENS=1 \(test); \(test)")
        try scratch.replace("text: String", with: "words: String", in: "app/Notes.relata.yaml")
        try await scratch.expect(test, status: 1, printing: "Golden/Note.swift", "@@ -", "words")
    }

    @Test func aPackageBuildsWithThePrebuiltBundle() async throws {
        try await scratch.expect("make -C relata bundle BUNDLE=../RelataBundle; rm -rf relata/.build")
        let program = "RelataBundle/relata.artifactbundle/*/relata"
        let validate = "\(program) validate relata/Examples/Schemas/Campus.relata.yaml"
        // Each system's loader then names every library that it loads.
        let run = try await scratch.expect(
            "env -i LD_DEBUG=files DYLD_PRINT_LIBRARIES=1 \(validate)", printing: "valid for", "libc")
        #expect(!run.errors.contains("libyaml"), "\(run)")
        #expect(!run.errors.contains("libswiftCore.so"), "\(run)")

        try await adopt("BuildStep")
        try scratch.replace(
            "dependencies: [\n", with: "dependencies: [\n.package(path: \"../RelataBundle\"),\n",
            in: "app/Package.swift")
        try scratch.replace(
            "\"RelataPlugin\", package: \"relata\"", with: "\"RelataBundlePlugin\", package: \"RelataBundle\"",
            in: "app/Package.swift")
        let build = try await scratch.expect(
            "swift run --package-path app", printing: "Inbox: Buy milk", "RelataSQLite")
        #expect(!build.transcript.contains("RelataSchema"), "\(build)")
        let schema = "Sources/Notes/Notes.relata.yaml"
        try await scratch.expect(
            "cd app; swift package --allow-writing-to-package-directory relata-bundle lock \(schema)",
            printing: "locked version 1")
        try scratch.replace("text: String", with: "text: Strng", in: "app/" + schema)
        try await scratch.expect("swift build --package-path app", status: 1, printing: "[unknown-type]")
    }

    @Test(.enabled(if: Subprocess.isInstalled("pre-commit"), "needs the pre-commit framework"))
    func thePreCommitFrameworkGuardsCommitsAndTheInstalledBinaryStandsAlone() async throws {
        let inApp = "export PRE_COMMIT_HOME=$SCRATCH/cache; cd app;"
        let commit = "git commit -qm change"
        let config = "app/.pre-commit-config.yaml"
        try await scratch.expect("cp -R relata/Examples/PreCommit app")
        try scratch.replace("/path/to/relata", with: scratch.path("relata"), in: config)
        try scratch.replace("rev: main", with: "rev: 1.0.0", in: config)

        try await scratch.expect(
            "\(inApp) git init -q; pre-commit install; git add .; \(commit)", status: 1, printing: "was out of date")
        try await scratch.expect("\(inApp) \(commit)", status: 1, printing: "would be left out")
        try await scratch.expect("\(inApp) git add .; \(commit)", printing: "Passed")
        let handEdit = "echo '// Mine.' >>Generated/sqlite/Note.swift"
        try await scratch.expect("\(inApp) \(handEdit); \(commit) -a", status: 1, printing: "1 written")

        try scratch.replace("id: relata-generate", with: "id: relata-check\n      - id: relata-validate", in: config)
        try await scratch.expect("\(inApp) \(commit) -a", printing: "Passed")
        try await scratch.expect("\(inApp) \(handEdit); \(commit) -a", status: 1, printing: "-// Mine.")
        try await scratch.expect(
            "\(inApp) git reset -q --hard; echo x >Notes.relata.lock; git add .; \(commit)", status: 1,
            printing: "[invalid-lock]")

        // The framework's clone has a release build already.
        try await scratch.expect(
            """
            clone=$(echo "$SCRATCH"/cache/repo*)
            make -C "$clone" install PREFIX="$SCRATCH/my tools" SWIFT_FLAGS="--scratch-path $(echo "$clone"/swift_env*/.build)"
            rm -rf cache relata app/Notes.relata.lock
            "my tools/bin/relata" generate app/Notes.relata.yaml --check
            """, printing: "up to date")
    }
}
