import RelataYAML

extension NodeReader {
    func typeDeclaration(_ entry: YAMLNode.Entry, isClass: Bool) -> TypeDeclaration {
        let fields = fields(entry.value, of: isClass ? .modelClass : .structure)
        var type = TypeDeclaration(name: entry.name, details: details(in: fields))
        let attributes = entries(fields[.attributes], of: "attributes", like: "title: String")
        let ends = entries(fields[.relations], of: "relations", like: "authors: [Author]")
        type.isComplete = fields.isComplete && attributes != nil && ends != nil
        type.strayNames = fields.strays.map(\.key)
        type.parent = className(fields[.inherits], help: "a class has one parent: write 'inherits: NAME'")
        if fields[.inherits] != nil, type.parent == nil { type.isComplete = false }
        type.isAbstract = flag(fields[.abstract]) ?? false
        type.familyName = text(fields[.familyName], as: "a name for the enum")

        type.attributes.reserveCapacity(attributes?.count ?? 0)
        for entry in attributes ?? [] {
            let (written, options) = property(entry, in: isClass ? .attribute : .structAttribute)
            guard !options.isEmpty else {
                type.attributes.append(AttributeDeclaration(name: entry.name, type: written))
                continue
            }
            type.attributes.append(
                AttributeDeclaration(
                    name: entry.name, type: written, defaultValue: options[.default],
                    constraints: constraints(in: options), details: details(in: options)))
            if let node = options[.unique], flag(node) == true {
                type.uniqueKeys.append(KeyDeclaration(names: [entry.name], span: node.span))
            }
            if let node = options[.searchable], flag(node) == true {
                type.attributes[type.attributes.count - 1].searchableSpan = node.span
            }
            if let node = options[.index], flag(node) == true {
                type.indexes.append(KeyDeclaration(names: [entry.name], span: node.span))
            }
        }
        type.ends = (ends ?? []).map(end)
        type.uniqueKeys += keys(fields[.unique])
        type.indexes += keys(fields[.indexes])
        return type
    }

    private func constraints(in options: Fields) -> [(kind: Constraint.Kind, bound: YAMLNode)] {
        Self.constraintKeys.compactMap { key, kind in options[key].map { (kind, $0) } }
    }

    private static let constraintKeys: [(SchemaKey, Constraint.Kind)] = [
        (.min, .min), (.max, .max), (.minLength, .minLength), (.maxLength, .maxLength), (.pattern, .pattern),
    ]

    /// A property is a type alone, or a map with `type` and options.
    private func property(_ entry: YAMLNode.Entry, in section: SchemaSection) -> (Located<TypeExpression>?, Fields) {
        let hasOptions = entry.value.mapping != nil
        let options = hasOptions ? fields(entry.value, of: section) : Fields()
        if let node = hasOptions ? options[.type] : entry.value, !node.isBlank { return (type(node), options) }
        if options.isComplete {
            let type = section == .relation ? "Author?" : "String"
            log.add(
                .invalidValue, "\(entry.key.cited) has no type", at: entry.keySpan,
                help: "give it one, as in '\(hasOptions ? "type" : entry.key): \(type)'",
                remedies: section == .relation ? [] : [.setting([.type: type], on: entry.key.cited, at: entry.keySpan)])
        }
        return (nil, options)
    }

    private func end(_ entry: YAMLNode.Entry) -> EndDeclaration {
        let (type, options) = property(entry, in: .relation)
        if options.isEmpty, options.isComplete { return EndDeclaration(name: entry.name, type: type) }
        var end = EndDeclaration(name: entry.name, type: type, details: details(in: options))
        end.inverse = options[.inverse].map { Located(inverse($0), at: $0.span) }
        if end.inverse == nil, !options.isComplete { end.inverse = Located(.unreadable, at: entry.keySpan) }
        if let node = options[.kind] {
            let kind: RelationKind? = word(
                node, as: "a kind of relation",
                synonyms: [
                    "1:1": .oneToOne, "1:n": .oneToMany, "1:m": .oneToMany, "n:1": .manyToOne, "m:1": .manyToOne,
                    "n:m": .manyToMany, "m:n": .manyToMany, "n:n": .manyToMany, "m:m": .manyToMany,
                ])
            end.kind = kind.map { Located($0, at: node.span) }
        }
        if let node = options[.deleteRule] {
            let rule: DeleteRule? = word(node, as: "a delete rule")
            end.deleteRule = rule.map { Located($0, at: node.span) }
        }
        if let node = options[.ordered], flag(node) == true { end.orderedSpan = node.span }
        end.key = text(options[.key], as: "a name for the key")
        end.isComplete =
            options.isComplete && (end.kind == nil) == (options[.kind] == nil)
            && (end.deleteRule == nil) == (options[.deleteRule] == nil)
        return end
    }

    /// `school`, `Student.school`, `\Student.school`, `\.school` or `none`.
    private func inverse(_ node: YAMLNode) -> EndDeclaration.Inverse {
        guard let text = text(node, as: "the name of a relation, or none")?.value else { return .unreadable }
        if text == "none" { return .oneWay }
        let path = text.utf8.dropFirst(text.utf8.first == UInt8(ascii: "\\") ? 1 : 0)
        guard let dot = path.firstIndex(of: UInt8(ascii: ".")) else {
            return .named(String(decoding: path, as: UTF8.self), inClass: nil)
        }
        let owner = String(decoding: path[..<dot], as: UTF8.self)
        return .named(String(decoding: path[dot...].dropFirst(), as: UTF8.self), inClass: owner.isEmpty ? nil : owner)
    }

    private func keys(_ node: YAMLNode?) -> [KeyDeclaration] {
        let written = elements(node)
        let flat = written.compactMap(\.scalar)
        if let node, flat.count > 1, flat.count == written.count {
            let names = flat.map(Remedy.Content.text)
            let together = flat.joined(separator: ", ")
            let apart = flat.joined(separator: "], [")
            log.add(
                .invalidValue, "this could be one key over \(flat.count) properties, or a key for each", at: node.span,
                help: "write [[\(together)]] for one key, or [[\(apart)]] for a key each",
                remedies: [
                    Remedy("Make it one key", .rewrite(node.span, as: .list([.list(names)]))),
                    Remedy("Make a key of each", .rewrite(node.span, as: .list(names.map { .list([$0]) }))),
                ])
            return []
        }
        return written.compactMap { key in
            let members = key.sequence ?? [key]
            let names = members.compactMap { member in member.scalar.map { Located($0, at: member.span) } }
            if !names.isEmpty, names.count == members.count { return KeyDeclaration(names: names, span: key.span) }
            log.add(
                .invalidValue, "a key is a list of one or more property names", at: key.span,
                help: "write keys like [[title, year], [isbn]]")
            return nil
        }
    }
}
