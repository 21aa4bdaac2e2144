import RelataGenerator

/// What it would take to make a folder hold some generated code.
package struct OutputPlan {
    package let folder: String
    /// The files that are missing or stale.
    private var writes: [(file: GeneratedFile, exists: Bool)] = []
    private var unchanged: [String] = []
    /// What the same schema generated for the same target earlier, and no longer does.
    private var leftovers: [String] = []
    /// Why files that are in the way may not be replaced. With any of these, nothing is written.
    package private(set) var clashes: [String] = []

    package init(_ code: GeneratedCode, in folder: String) throws(FileError) {
        self.folder = folder
        let present = try Self.names(in: folder, beside: code.files)
        for file in code.files {
            try compare(file, header: code.header, isListed: present.contains(file.name))
        }
        // A copy such as `School.swift.orig` has the header too, but Relata did not write it.
        let extensions = Set(code.files.map { Path.fileExtension(of: $0.name) })
        for name in present.subtracting(code.files.map(\.name)).sorted() {
            guard extensions.contains(Path.fileExtension(of: name)), FileSystem.kind(of: path(name)) == .file,
                let start = try? FileSystem.read(path(name), limit: Header.searchLimit)
            else { continue }
            if Header(foundIn: start) == code.header { leftovers.append(name) }
        }
    }

    package var isUpToDate: Bool { writes.isEmpty && leftovers.isEmpty && clashes.isEmpty }

    /// Where the generated files are, once the plan has been carried out.
    package var paths: [String] { (writes.map(\.file.name) + unchanged).map(path) }

    package var summary: String {
        "\(folder): \(writes.count) written, \(unchanged.count) unchanged, \(leftovers.count) removed"
    }

    /// The summary for when nothing is written.
    package var findings: String {
        let missing = writes.count { !$0.exists }
        let counts = [
            (writes.count - missing, "stale"), (missing, "missing"), (leftovers.count, "left over"),
            (clashes.count, "in the way"),
        ]
        let found = counts.filter { $0.0 > 0 }.map { "\($0) \($1)" }
        return "\(folder): \(isUpToDate ? "up to date" : found.joined(separator: ", "))"
    }

    /// A unified diff from what the folder holds to what it should.
    package func diff() throws(FileError) -> String {
        var text = ""
        for (file, exists) in writes {
            let old = exists ? try FileSystem.read(path(file.name)).withUnixLineEnds : nil
            text += UnifiedDiff.text(from: old, to: file.bytes, path: path(file.name))
        }
        for name in leftovers {
            text += UnifiedDiff.text(from: try FileSystem.read(path(name)).withUnixLineEnds, to: nil, path: path(name))
        }
        return text
    }

    /// Carries out all the plans. Every new file is on the disk before the first old one is touched.
    package static func apply(_ plans: [OutputPlan]) throws(FileError) {
        let clashes = plans.flatMap(\.clashes)
        guard clashes.isEmpty else { throw FileError(clashes.joined(separator: "\n")) }
        var staged: [(from: String, to: String)] = []
        defer { for file in staged { try? FileSystem.remove(file.from) } }
        for plan in plans {
            for (file, _) in plan.writes {
                let path = plan.path(file.name)
                staged.append((try FileSystem.stage(file.bytes, for: path), path))
            }
        }
        // Removing comes first: on a disk that ignores case, a leftover can be the same file as a new one.
        for plan in plans {
            for name in plan.leftovers { try FileSystem.remove(plan.path(name)) }
        }
        while let file = staged.last {
            try FileSystem.move(file.from, to: file.to)
            staged.removeLast()
        }
    }

    private func path(_ name: String) -> String {
        Path.join(folder, name)
    }

    private mutating func compare(_ file: GeneratedFile, header: Header, isListed: Bool) throws(FileError) {
        let path = path(file.name)
        guard let kind = FileSystem.kind(of: path) else { return writes.append((file, false)) }
        let existing = kind == .file ? try FileSystem.read(path) : []
        let owner = Header(foundIn: existing)
        if owner != header {
            let origin = owner.map { "it was generated from the schema \($0.schema) for \($0.target)" }
            clashes.append(
                "will not replace '\(path)': \(origin ?? "Relata did not generate it"); "
                    + "move or delete it, or choose another output folder")
        } else if isListed, existing.isSame(as: file.bytes) || existing.withUnixLineEnds.isSame(as: file.bytes) {
            unchanged.append(file.name)
        } else {
            writes.append((file, isListed))
        }
    }

    /// What `folder` holds, and those of its subfolders that `files` go into.
    private static func names(in folder: String, beside files: [GeneratedFile]) throws(FileError) -> Set<String> {
        var names: Set<String> = []
        for subfolder in Set(files.map { Path.folder(of: $0.name) } + ["."]).sorted() {
            let path = Path.join(folder, subfolder)
            guard FileSystem.kind(of: path) != nil else { continue }
            names.formUnion(try FileSystem.names(in: path).map { Path.join(subfolder, $0) })
        }
        return names
    }
}
