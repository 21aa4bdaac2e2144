import RelataYAML

/// What came of reading a schema file.
package struct LoadedSchema {
    /// Nil if any problem is an error.
    package var schema: Schema?
    /// As much as could be resolved, for an editor to describe. Nil if the file is not YAML.
    package var partialSchema: Schema?
    /// In file order, with `rules:` applied.
    package var problems: [Problem]
    package var source: SourceText
}

/// From a schema's bytes to its resolved model.
package enum SchemaLoader {
    /// - Parameters:
    ///   - bytes: The contents of the file.
    ///   - fileName: Gives the schema its name if it states none.
    package static func load(_ bytes: [UInt8], fileName: String) -> LoadedSchema {
        let log = ProblemLog()
        let declaration: SchemaDeclaration
        do {
            let document = try YAMLParser.parseDocument(bytes)
            for duplicate in document.duplicates { log.add(Problem(duplicate)) }
            declaration = NodeReader(log: log).schema(document.root, defaultName: defaultName(forFile: fileName))
        } catch {
            return LoadedSchema(schema: nil, problems: [Problem(error)], source: SourceText(bytes))
        }

        let schema = resolve(declaration, log: log)
        let problems = schema.leveled(log.problems)
        let isValid = problems.allSatisfy { $0.severity != .error }
        return LoadedSchema(
            schema: isValid ? schema : nil, partialSchema: schema, problems: problems, source: SourceText(bytes))
    }

    private static func resolve(_ declaration: SchemaDeclaration, log: ProblemLog) -> Schema {
        var resolver = Resolver(declaration, log: log)
        resolver.pairStatedInverses(log: log)
        resolver.inferInverses(log: log)
        resolver.resolveKinds(log: log)
        resolver.resolveKeys(of: declaration.classes, log: log)

        DeleteRules.check(resolver, log: log)
        HierarchyRules.check(resolver, log: log)
        ValueRules.check(resolver.schema, as: declaration, log: log)
        CycleRules.check(resolver.schema, log: log)
        IdentifierRules.check(resolver.schema, log: log)
        CollisionRules.check(resolver.schema, log: log)
        let isComplete = declaration.isComplete && (declaration.classes + declaration.structs).allSatisfy(\.isComplete)
        RenameRules.check(resolver.schema, isComplete: isComplete, log: log)
        return resolver.schema
    }

    /// The file's name up to its first dot, made into an identifier if it is none: `my-app` gives `MyApp`.
    package static func defaultName(forFile path: String) -> String {
        let file = path.unicodeScalars.split(separator: "/").last
        let stem = file?.split(separator: ".").first.map { String($0) } ?? ""
        if SwiftIdentifier.isWellFormed(stem) { return stem }
        let name = SwiftIdentifier.capitalized(SwiftIdentifier.camelCased(stem) ?? "")
        return SwiftIdentifier.isWellFormed(name) ? name : "Schema" + name
    }
}

extension Problem {
    fileprivate init(_ error: YAMLError) {
        let code: DiagnosticCode =
            switch error.kind {
            case .syntax, .missingLibrary: .yamlSyntax
            case .duplicateKey: .duplicateKey
            case .limitExceeded: .limitExceeded
            }
        let notes = error.note.map { [Note($0.value, at: $0.span)] } ?? []
        self.init(code, error.message, at: error.span, notes: notes, help: error.help)
        guard let correction = error.correction else { return }
        remedies = [Remedy(correction.title, isAutomatic: true)]
        remedies[0].edits = correction.replacements.map { .replace($0.span, with: $0.value) }
    }

    fileprivate init(_ duplicate: YAMLDocument.Duplicate) {
        let (first, second) = (duplicate.first, duplicate.second)
        let isIdentical = first.value.utf8.elementsEqual(second.value.utf8)
        self.init(
            isIdentical ? .duplicateKey : .nameCollision,
            "\(second.value.cited) appears twice in this map\(isIdentical ? "" : ", in two Unicode spellings")",
            at: second.span, notes: [Note("it first appears here", at: first.span)],
            help: "remove or rename one of the two")
    }
}
