import RelataMustache
import RelataSchema

/// A user's templates, which replace the built-in ones file by file.
package struct TemplateOverrides: Sendable {
    package static let none: TemplateOverrides = TemplateOverrides(sources: [:])

    private var sources: [String: TemplateSource] = [:]

    init(sources: [String: TemplateSource]) {
        self.sources = sources
    }

    /// Reads and parses every template below `folder`, and refuses one that could never be rendered.
    package init(folder: String) throws {
        for path in try Self.paths(below: folder) {
            let file = Path.join(folder, path)
            let bytes = try FileSystem.read(file)
            // How an editor or git saved a template must not show in the output.
            sources[String(path.dropLast(BuiltInTemplates.fileExtension.count))] = TemplateSource(
                file: file, bytes: bytes.withoutByteOrderMark.withUnixLineEnds)
        }
        try refuseWhatCannotFit()
        try refuseOutdatedSupportCode()
        try refuseUnused()
    }

    /// The template files below `folder`, relative to it.
    package static func paths(below folder: String) throws(FileError) -> [String] {
        var paths: [String] = []
        for name in try FileSystem.names(in: folder) where !name.hasPrefix(".") {
            if name.hasSuffix(BuiltInTemplates.fileExtension) {
                paths.append(name)
            } else if FileSystem.kind(of: Path.join(folder, name), followingLinks: true) == .folder {
                paths += try self.paths(below: Path.join(folder, name)).map { Path.join(name, $0) }
            }
        }
        return paths
    }

    func source(named name: String) -> TemplateSource? {
        sources[name] ?? BuiltInTemplates.source(named: name)
    }

    var isEmpty: Bool { sources.isEmpty }

    func replaces(_ name: String) -> Bool {
        sources[name] != nil
    }

    /// The template `name` and all that it includes, apart from support code.
    func sources(reachedFrom name: String) throws(TemplateError) -> [(name: String, source: TemplateSource)] {
        var reached: [(name: String, source: TemplateSource)] = []
        var pending = [name]
        while let next = pending.popLast() {
            guard replaces(next) || !next.hasPrefix(SupportCode.prefix), !reached.contains(where: { $0.name == next }),
                let source = source(named: next)
            else { continue }
            reached.append((next, source))
            pending += try source.partialNames()
        }
        return reached
    }

    private func refuseWhatCannotFit() throws(TemplateError) {
        var included: Set<String> = []
        for (name, source) in sources.sorted(by: { $0.key < $1.key }) {
            if name.hasPrefix(SupportCode.prefix), BuiltInTemplates.source(named: name) != nil {
                throw TemplateError(
                    "'\(name)' is support code, which cannot be replaced under that name", file: source.file,
                    help:
                        "move the file to '\(name.dropFirst(SupportCode.prefix.count))\(BuiltInTemplates.fileExtension)'"
                )
            }
            for partial in try source.partialNames() {
                included.insert(partial)
                guard let owner = SupportCode.mergedTemplates[partial], !replaces(partial) else { continue }
                throw TemplateError(
                    "'\(partial)' has no built-in template, as it is now a part of '\(owner)'", file: source.file,
                    help:
                        "add your copy of '\(partial)\(BuiltInTemplates.fileExtension)' beside this file, or delete this file"
                )
            }
        }
        for (name, owner) in SupportCode.mergedTemplates.sorted(by: <) where !included.contains(name) {
            guard let source = sources[name] else { continue }
            throw TemplateError(
                "'\(name)' would have no effect, as it is now a part of '\(owner)'", file: source.file,
                help:
                    "add your copy of '\(owner)\(BuiltInTemplates.fileExtension)', which includes it, or delete this file"
            )
        }
    }

    /// A copy from the first release shows itself by the flags that today's support code does without.
    private func refuseOutdatedSupportCode() throws(TemplateError) {
        let missing = SupportCode.interdependentTemplates.filter { !replaces($0) }.sorted()
        guard !missing.isEmpty else { return }
        for name in SupportCode.outdatedTemplates {
            guard let source = sources[name],
                try source.valueNames().contains(where: ["uses", "stores"].contains)
            else { continue }
            throw TemplateError(
                "'\(name)' is a copy of earlier support code, which does not fit today's", file: source.file,
                help: "delete this file, or add your copies from the same Relata of " + missing.joined(separator: ", "))
        }
    }

    private func refuseUnused() throws(TemplateError) {
        let builtIn = BuiltInTemplates.names
        var unused = sources
        var pending = builtIn
        while let name = pending.popLast() {
            pending += try unused.removeValue(forKey: name)?.partialNames() ?? []
        }
        guard let (name, source) = unused.min(by: { $0.key < $1.key }) else { return }
        let meant = builtIn.first { Path.name(of: $0) == name } ?? Suggestion.nearest(to: name, among: builtIn)
        throw TemplateError(
            "'\(name)' replaces no built-in template, and no template includes it", file: source.file,
            help: meant.map { "did you mean '\($0)\(BuiltInTemplates.fileExtension)'?" }
                ?? "'relata templates DIR' writes the built-in templates under their paths")
    }
}
