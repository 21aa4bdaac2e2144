import RelataYAML

/// The values of a section's keys.
struct Fields {
    fileprivate var values: [(key: SchemaKey, node: YAMLNode)] = []
    /// False if the section is no map, or has an unknown key that may have been meant to declare something.
    var isComplete = true
    /// Properties and classes that are written directly in a class, most likely by a slip of indentation.
    var strays: [YAMLNode.Entry] = []

    var isEmpty: Bool { values.isEmpty }

    subscript(key: SchemaKey) -> YAMLNode? {
        for index in values.indices where values[index].key == key { return values[index].node }
        return nil
    }
}

extension NodeReader {
    /// A misspelt key is reported and then read as the key it resembles, so that it causes no further errors.
    func fields(_ node: YAMLNode, of section: SchemaSection) -> Fields {
        let keys = section.keys
        var fields = Fields()
        guard let entries = node.mapping else {
            if node.isNull || node.sequence?.isEmpty == true { return fields }
            expected("a map for \(section.noun)", found: node, help: Self.choices(in: section))
            fields.isComplete = false
            return fields
        }
        var unknown: [YAMLNode.Entry] = []
        fields.values.reserveCapacity(entries.count)
        for entry in entries {
            if let key = keys.first(where: { $0.rawValue == entry.key }) {
                fields.values.append((key, entry.value))
            } else if section != .topLevel || !entry.key.hasPrefix("x-") {
                unknown.append(entry)
            }
        }
        for entry in unknown {
            let candidates = Self.keys(meantBy: entry, in: section)
            let meant = candidates.first.flatMap { fields[$0] == nil ? $0 : nil }
            let remedies =
                meant == nil
                ? Self.remedies(for: entry, in: section, beside: fields)
                : Remedy.respellings(
                    of: entry.key, as: candidates.filter { fields[$0] == nil }.map(\.rawValue), in: entry.keySpan,
                    isSafe: meant?.canDiscardData == false)
            if let meant {
                fields.values.append((meant, entry.value))
            } else if section == .modelClass, Self.isLikeProperty(entry.value) || Self.isLikeClass(entry.value) {
                fields.strays.append(entry)
            } else if Self.mayDeclareSomething(entry.value, in: section) {
                fields.isComplete = false
            }
            log.add(
                .unknownKey, "\(section.noun) has no key \(entry.key.cited)", at: entry.keySpan,
                help: meant.map { "did you mean '\($0.rawValue)'?" } ?? Self.advice(for: entry, in: section),
                remedies: remedies)
        }
        return fields
    }

    private static func mayDeclareSomething(_ value: YAMLNode, in section: SchemaSection) -> Bool {
        guard let text = value.scalar else { return true }
        return section == .topLevel ? value.isBlank : TextLiteral.bool(text) == nil
    }

    private static func keys(meantBy entry: YAMLNode.Entry, in section: SchemaSection) -> [SchemaKey] {
        let keys = section.keys
        // What other schema languages call the same thing.
        let synonyms: [SchemaKey] =
            switch essence(of: entry.key) {
            case "models", "entities", "tables": [.classes]
            case "properties", "fields", "columns": [.attributes]
            case "relationships", "associations": [.relations]
            case "ondelete", "delete": [.deleteRule]
            case "description", "comment", "documentation": [.doc]
            case "table", "column", "tablename", "columnname": [.storedAs]
            case "originalname", "oldname": [.renamedFrom]
            case "index", "indexed", "indices", "indexes": [.index, .indexes]
            case "search", "fulltext", "fts": [.searchable]
            case "encoding", "format": [.as]
            case "defaultvalue": [.default]
            case "inverseof", "inversename": [.inverse]
            case "values": [.cases]
            case "extends", "superclass", "parententity": [.inherits]
            case "isabstract": [.abstract]
            case "minimum", "minvalue": [.min]
            case "maximum", "maxvalue": [.max]
            case "minitems", "mincount": [.minLength]
            case "maxitems", "maxcount": [.maxLength]
            case "regex", "regexp", "matches": [.pattern]
            case "foreignkey", "keyname": [.key]
            case "rawvalue", "rawtype": [.raw]
            case "module": [.import]
            case "migrations", "migrationsteps": [.steps]
            default: []
            }
        let meant =
            synonyms.first(where: keys.contains).map { [$0] }
            ?? Suggestion.near(entry.key, among: keys.map(\.rawValue)).compactMap(SchemaKey.init)
        // `description: String` directly in a class is a misplaced attribute, not a misspelt `doc`.
        return holdsProperties(section) && namesScalar(entry.value) ? [] : meant
    }

    /// For an unknown key that is no misspelling.
    private static func remedies(for entry: YAMLNode.Entry, in section: SchemaSection, beside fields: Fields)
        -> [Remedy]
    {
        if holdsProperties(section), namesScalar(entry.value[SchemaKey.type.rawValue] ?? entry.value) {
            return [.moving(entry.name, under: .attributes)]
        }
        guard ["optional", "nullable", "required"].contains(entry.key) else {
            // A key of another section.
            let isMisplaced = SchemaKey(rawValue: entry.key) != nil && entry.value.scalar != nil
            return isMisplaced ? [.removing(entry.key, at: entry.keySpan)] : []
        }
        guard let flag = entry.value.scalar.flatMap(TextLiteral.bool), let node = fields[.type],
            let type = try? TypeExpression(node)
        else { return [] }
        let wantsOptional = flag != (entry.key == "required")
        if wantsOptional == type.isOptional { return [.removing(entry.key, at: entry.keySpan, isAutomatic: true)] }
        guard wantsOptional, case .named = type else { return [] }
        return [Remedy("Write '\(type)?' instead", .rewrite(node.span, as: .text("\(type)?")), .remove(entry.keySpan))]
    }

    private static func advice(for entry: YAMLNode.Entry, in section: SchemaSection) -> String {
        let isProperty = section.keys.contains(.type)
        switch entry.key {
        case "optional" where isProperty, "required" where isProperty, "nullable" where isProperty:
            return "the type says this: 'T?' is optional and 'T' is required"
        case "relations" where section == .structure:
            return "a struct holds values only; declare it under 'classes' to give it relations"
        case "unique" where section == .relation:
            return "write 'kind: one-to-one', or name the relation in the class's 'unique'"
        case "searchable" where isProperty:
            return "only a class's own attribute can be searched"
        case "minLength", "maxLength", "min", "max", "pattern":
            if section == .relation { return "only an attribute has constraints" }
            if section == .ownType { return "put it on each attribute that holds this type" }
        case "String" where isProperty:
            return "write a dictionary type in square brackets: [String: T]"
        default:
            break
        }
        if SchemaKey(rawValue: entry.key) == nil {
            if isProperty, entry.value.isBlank {
                return "inside { }, put text that holds a comma in quotes, and a space after each colon"
            }
            if section == .enumeration { return "put the cases under 'cases', as in {cases: {low: 0, high: 1}}" }
            if isLikeClass(entry.value) { return "if this is a class, indent it one level under 'classes'" }
        }
        if holdsProperties(section), SchemaKey(rawValue: entry.key) == nil || namesScalar(entry.value) {
            let places = section == .structure ? "'attributes'" : "'attributes' or 'relations'"
            return "indent a property under \(places); \(choices(in: section))"
        }
        return choices(in: section)
    }

    private static func choices(in section: SchemaSection) -> String {
        "the keys here are \(section.keys.map(\.rawValue).listed(with: "and"))"
    }

    private static func holdsProperties(_ section: SchemaSection) -> Bool {
        section == .modelClass || section == .structure
    }

    private static func isLikeProperty(_ node: YAMLNode) -> Bool {
        (try? TypeExpression(node[SchemaKey.type.rawValue] ?? node)) != nil
    }

    private static func isLikeClass(_ node: YAMLNode) -> Bool {
        (node[SchemaKey.attributes.rawValue] ?? node[SchemaKey.relations.rawValue])?.mapping != nil
    }

    private static func namesScalar(_ node: YAMLNode) -> Bool {
        (try? TypeExpression(node)).flatMap { Scalar(rawValue: $0.name) } != nil
    }
}
