import RelataSchema
import RelataYAML

/// Goes through a schema's YAML and gives each scalar its role. It reports nothing, and skips what it cannot place.
struct SchemaWalk {
    private(set) var declarations: [QualifiedName: SchemaIndex.Declaration] = [:]
    private(set) var slots: [SchemaIndex.Slot] = []
    private let text: SourceText
    /// They wait until every enum and struct is known.
    private var defaults: [(node: YAMLNode, type: TypeExpression)] = []

    init(_ root: YAMLNode, in text: SourceText) {
        self.text = text
        for (key, node) in fields(root, of: .topLevel) {
            let entries = node.mapping ?? []
            switch key {
            case .targets: for element in elements(node) { targets(element) }
            case .enums: for entry in entries { enumeration(entry) }
            case .structs: for entry in entries { type(entry, as: .structure) }
            case .classes: for entry in entries { type(entry, as: .modelClass) }
            case .types: for entry in entries { ownType(entry) }
            case .dropped: add(node, as: .qualifiedName(isDropped: true))
            case .steps: for step in elements(node).flatMap({ $0.mapping ?? [] }) { self.step(step.value) }
            case .rules: rules(entries)
            default: break
            }
        }
        for (node, type) in defaults { value(node, of: type) }
    }

    private mutating func add(_ scalar: String, at span: SourceSpan, as role: SchemaIndex.Role) {
        slots.append(SchemaIndex.Slot(range: text.range(of: span), text: scalar, role: role))
    }

    /// A scalar, or every scalar in lists.
    private mutating func add(_ node: YAMLNode, as role: SchemaIndex.Role) {
        if let scalar = node.scalar { add(scalar, at: node.span, as: role) }
        for element in node.sequence ?? [] { add(element, as: role) }
    }

    private func elements(_ node: YAMLNode) -> [YAMLNode] {
        node.sequence ?? [node]
    }

    /// Adds the keys, and the values that are one of a few words.
    private mutating func fields(_ node: YAMLNode, of section: SchemaSection) -> [(SchemaKey, YAMLNode)] {
        let entries = node.mapping ?? []
        let role = SchemaIndex.Role.key(section, beside: entries.map(\.key))
        let keys = section.keys
        return entries.compactMap { entry in
            add(entry.key, at: entry.keySpan, as: role)
            guard let key = keys.first(where: { $0.rawValue == entry.key }) else { return nil }
            if let words = key.words(in: section) { add(entry.value, as: .word(words)) }
            if key == .importedFrom { _ = fields(entry.value, of: .importOrigin) }
            return (key, entry.value)
        }
    }

    @discardableResult
    private mutating func declare(
        _ name: QualifiedName, _ kind: SchemaIndex.Declaration.Kind, at span: SourceSpan, with node: YAMLNode? = nil
    ) -> TypeExpression? {
        add(name.member ?? name.type, at: span, as: .declaration(name))
        let isProperty = kind == .attribute || kind == .relation
        let type = isProperty ? node.flatMap { try? TypeExpression($0[SchemaKey.type.rawValue] ?? $0) } : nil
        guard declarations[name] == nil else { return type }
        declarations[name] = SchemaIndex.Declaration(
            name: name, kind: kind, span: span, type: type, parent: node?[SchemaKey.inherits.rawValue]?.scalar,
            doc: node?[SchemaKey.doc.rawValue]?.scalar)
        return type
    }

    private mutating func type(_ entry: YAMLNode.Entry, as kind: SchemaIndex.Declaration.Kind) {
        declare(QualifiedName(type: entry.key), kind, at: entry.keySpan, with: entry.value)
        for (key, node) in fields(entry.value, of: kind == .structure ? .structure : .modelClass) {
            switch key {
            case .attributes, .relations:
                let section: SchemaSection =
                    key == .relations ? .relation : kind == .structure ? .structAttribute : .attribute
                for property in node.mapping ?? [] { self.property(property, of: entry.key, in: section) }
            case .unique, .indexes: add(node, as: .member(of: entry.key))
            case .inherits: add(node, as: .className)
            default: break
            }
        }
    }

    private mutating func property(_ entry: YAMLNode.Entry, of owner: String, in section: SchemaSection) {
        let name = QualifiedName(type: owner, member: entry.key)
        let type = declare(name, section == .relation ? .relation : .attribute, at: entry.keySpan, with: entry.value)
        let role: SchemaIndex.Role = section == .relation ? .className : .valueType
        guard entry.value.mapping != nil else { return typeNames(in: entry.value, as: role) }
        for (key, node) in fields(entry.value, of: section) {
            switch key {
            case .type: typeNames(in: node, as: role)
            case .inverse: add(node, as: .inverse(of: name, target: type?.name ?? ""))
            case .default: if let type { defaults.append((node, type)) }
            default: break
            }
        }
    }

    private mutating func typeNames(in node: YAMLNode, as role: SchemaIndex.Role) {
        // `[String:Price]` arrives as one element.
        if let scalar = node.scalar {
            add(scalar.contains(":") && !scalar.hasPrefix("[") ? "[\(scalar)]" : scalar, at: node.span, as: role)
        }
        for inner in node.sequence ?? node.mapping?.map(\.value) ?? [] { typeNames(in: inner, as: role) }
    }

    private mutating func value(_ node: YAMLNode, of type: TypeExpression) {
        switch type {
        case .optional(let inner): value(node, of: inner)
        case .array(let inner), .set(let inner), .dictionary(let inner):
            for element in node.sequence ?? node.mapping?.map(\.value) ?? [] { value(element, of: inner) }
        case .named(let name) where declarations[QualifiedName(type: name)]?.kind == .enumeration:
            add(node, as: .member(of: name))
        case .named(let name):
            if let words = Scalar(rawValue: name)?.defaultWords { add(node, as: .word(words)) }
            for entry in node.mapping ?? [] {
                add(entry.key, at: entry.keySpan, as: .member(of: name))
                if let inner = declarations[QualifiedName(type: name, member: entry.key)]?.type {
                    value(entry.value, of: inner)
                }
            }
        }
    }

    private mutating func enumeration(_ entry: YAMLNode.Entry) {
        declare(QualifiedName(type: entry.key), .enumeration, at: entry.keySpan, with: entry.value)
        let cases = fields(entry.value, of: .enumeration).first { $0.0 == .cases }?.1 ?? entry.value
        let listed = (cases.sequence ?? []).compactMap { node in node.scalar.map { ($0, node.span) } }
        let keyed = entry.value[SchemaKey.cases.rawValue]?.mapping?.map { ($0.key, $0.keySpan) } ?? []
        for (name, span) in listed + keyed {
            declare(QualifiedName(type: entry.key, member: name), .enumCase, at: span)
        }
    }

    private mutating func ownType(_ entry: YAMLNode.Entry) {
        declare(QualifiedName(type: entry.key), .ownType, at: entry.keySpan)
        _ = fields(entry.value, of: .ownType)
    }

    private mutating func step(_ node: YAMLNode) {
        for (_, fills) in fields(node, of: .step) { add(fills, as: .qualifiedName(isDropped: false)) }
    }

    private mutating func rules(_ entries: [YAMLNode.Entry]) {
        for entry in entries {
            add(entry.key, at: entry.keySpan, as: .word(DiagnosticCode.allCases.filter(\.isAdjustable).map(\.rawValue)))
            add(entry.value, as: .word(RuleLevel.allCases.map(\.rawValue)))
        }
    }

    private mutating func targets(_ node: YAMLNode) {
        let names = SchemaIndex.Role.word(TargetName.allCases.map(\.rawValue))
        add(node, as: names)
        for entry in node.mapping ?? [] {
            add(entry.key, at: entry.keySpan, as: names)
            guard let target = TargetName(rawValue: entry.key.lowercased()) else { continue }
            for (key, value) in fields(entry.value, of: .target(target)) {
                switch key {
                case .user: add(value, as: .className)
                case .permissions: permissions(value)
                case .rename:
                    for rename in value.mapping ?? [] {
                        add(rename.key, at: rename.keySpan, as: .qualifiedName(isDropped: false))
                    }
                default: break
                }
            }
        }
    }

    private mutating func permissions(_ node: YAMLNode) {
        add(node, as: .grant(on: nil))
        for entry in node.mapping ?? [] {
            let type = entry.key == SchemaKey.default.rawValue ? nil : entry.key
            if type != nil { add(entry.key, at: entry.keySpan, as: .className) }
            add(entry.value, as: .grant(on: type))
            for (_, grants) in fields(entry.value, of: .permission) { add(grants, as: .grant(on: type)) }
        }
    }
}

extension SchemaKey {
    /// Its values, if they are a few fixed words.
    fileprivate func words(in section: SchemaSection) -> [String]? {
        switch self {
        case .access: AccessLevel.allCases.map(\.rawValue)
        case .kind: RelationKind.allCases.map(\.rawValue)
        case .deleteRule: DeleteRule.allCases.map(\.rawValue)
        case .as: ImportOrigin.Encoding.allCases.map(\.rawValue)
        case .raw: Scalar.allCases.filter { $0.builtInFields == nil }.map(\.rawValue)
        case .unique where section == .attribute, .index, .searchable, .ordered, .abstract, .codable, .cloudKit:
            ["true", "false"]
        default: nil
        }
    }
}

extension Scalar {
    fileprivate var defaultWords: [String]? {
        switch self {
        case .bool: ["true", "false"]
        case .date: ["now"]
        case .uuid: ["random"]
        default: nil
        }
    }
}
