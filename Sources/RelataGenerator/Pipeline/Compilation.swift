import RelataSchema

/// One schema on its way through the generator. Each step adds its problems, and is skipped if the one before it
/// left nothing to work on.
package struct Compilation {
    package let source: SchemaSource
    /// Nil if the schema itself has errors.
    package let schema: Schema?
    /// As much of it as could be resolved.
    package let partialSchema: Schema?
    /// Nil until ``readLock()``. An editor sets it beforehand, to spare reading an unchanged file again.
    package var lock: LockFile?
    /// Nil until ``readLock()``, and after it if the lock file is damaged.
    package private(set) var evolution: Evolution?
    /// Those asked for, or else those that the schema lists.
    package let targets: [TargetName]
    package var backends: (TargetName) -> any Backend = backend(for:)

    private var problems: [Problem]
    private var lockProblem: Problem?
    /// What each target that has been checked will generate from.
    private var histories: [TargetName: SchemaHistory] = [:]

    package init(_ source: SchemaSource, targets: [TargetName]? = nil) {
        let loaded = SchemaLoader.load(source.bytes, fileName: Path.name(of: source.path))
        self.source = source
        self.targets = targets ?? loaded.schema?.targets.map(\.name) ?? []
        schema = loaded.schema
        partialSchema = loaded.partialSchema
        problems = loaded.problems
    }

    /// In file order, the schema's before the lock's.
    package var findings: [Finding] {
        var seen: Set<Problem> = []
        let ordered = problems.filter { seen.insert($0).inserted }.sorted { $0.span < $1.span }
        let ofLock = lockProblem.map { [Finding(problem: $0, file: source.lockPath, bytes: source.lock ?? [])] }
        return ordered.map { Finding(problem: $0, file: source.path, bytes: source.bytes) } + (ofLock ?? [])
    }

    package var hasErrors: Bool {
        lockProblem != nil || problems.contains { $0.severity == .error }
    }

    package mutating func readLock() {
        do throws(LockError) {
            if lock == nil, let bytes = source.lock { lock = try LockFile(parsing: bytes) }
            evolution = schema.map { Evolution(schema: $0, lock: lock) }
        } catch {
            lockProblem = error.problem
        }
    }

    /// Finds everything that stands in the way of generating code for `selection`, or for all of ``targets``.
    package mutating func validate(for selection: [TargetName]? = nil) {
        readLock()
        checkEvolution(for: selection ?? targets)
    }

    /// Like ``validate(for:)``, but takes `older` in place of a lock file.
    package mutating func compare(with older: Schema) {
        evolution = schema.map { Evolution(from: older, to: $0) }
        checkEvolution(for: targets)
    }

    private mutating func checkEvolution(for selection: [TargetName]) {
        guard let schema, let evolution else { return }
        var found = evolution.problems + evolution.warnings
        let isChangeRefused = schema.leveled(evolution.problems).contains { $0.severity == .error }
        for target in selection {
            let backend = backends(target)
            let (history, refusals) = backend.prepare(evolution.history.renamed(for: target))
            histories[target] = history
            // They would only repeat, less clearly, what is wrong with a change on every target.
            if !isChangeRefused { found += refusals }
            guard refusals.isEmpty else { continue }
            found += backend.check(history) + ConversionRules.problems(in: history, on: target, backend: backend)
            if !backend.hasSearch { found += SearchRules.problems(in: schema, on: target) }
        }
        problems += schema.leveled(found)
    }

    package mutating func discard(_ code: DiagnosticCode) {
        problems.removeAll { $0.code == code }
    }

    /// Where the schema wants the files for `target`.
    package func outputFolder(for target: TargetName) -> String {
        Path.join(Path.folder(of: source.path), schema?.settings(for: target).output ?? "Generated/\(target.rawValue)")
    }

    package func render(
        for target: TargetName, grouping: FileGrouping = .separateFiles, overrides: TemplateOverrides = .none
    ) throws -> Rendering {
        let (header, planned) = try plan(for: target, overrides: overrides)
        let wanted = grouping == .swiftOnly ? planned.filter(\.isSwift) : planned
        let files = try FileRenderer(header: header, overrides: overrides).render(
            wanted,
            singleFileName: grouping == .separateFiles ? nil : source.singleFileName)
        let omissions = try Omissions.find(in: wanted, under: overrides).flatMap { omission in
            let problem = Problem(.incompleteTemplate, omission.message, at: .startOfFile, help: omission.help)
            return (schema?.leveled([problem]) ?? []).map {
                Finding(problem: $0, file: omission.source.file, bytes: omission.source.bytes)
            }
        }
        guard !omissions.contains(where: { $0.problem.severity == .error }) else { throw Refusal(findings: omissions) }
        return Rendering(header: header, files: files, warnings: omissions)
    }

    package func plan(for target: TargetName, overrides: TemplateOverrides = .none) throws(Refusal) -> (
        header: Header, files: [PlannedFile]
    ) {
        guard !hasErrors, let schema, let history = histories[target] else {
            throw Refusal(findings: findings)
        }
        let header = Header(schema: schema.name, target: target.rawValue)
        let files = backends(target).files(for: history, overrides: overrides)
        let modules = schema.usedOwnTypes.compactMap(\.module).map { SwiftText.identifier($0.value) }
        return (header, modules.isEmpty ? files : files.map { $0.importing(modules) })
    }
}

/// The files of one schema for one target.
package struct Rendering {
    package let header: Header
    /// Sorted by name.
    package let files: [RenderedFile]
    /// About the templates.
    package let warnings: [Finding]
}

/// How generated code is divided into files.
package enum FileGrouping: Sendable {
    case separateFiles
    /// All the Swift in one file; other languages keep their own.
    case singleFile
    /// That one file alone.
    case swiftOnly
}

extension PlannedFile {
    fileprivate var isSwift: Bool {
        if case .swift = language { true } else { false }
    }

    fileprivate func importing(_ modules: [String]) -> PlannedFile {
        guard case .swift(let imports) = language else { return self }
        return PlannedFile(name: name, language: .swift(imports: imports + modules), template: template, view: view)
    }
}
