import RelataYAML

/// Checks defaults against their types. Where a default is wrong it is reported, and the result is nil.
final class DefaultResolver {
    /// An attribute of a struct, `GeoPoint` or `File`.
    struct Field {
        var name: String
        /// Nil if it could not be resolved.
        var type: ValueType?
        var written: YAMLNode?
    }

    /// A value and its size. Fields that are left out take their own defaults, so a few lines can stand for a lot.
    private struct Measured {
        var value: DefaultValue
        var nodes = 1
        var levels = 0

        init(_ value: DefaultValue, holding children: [Measured] = []) {
            self.value = value
            // As in the file itself, long text counts as many nodes.
            if case .string(let text) = value { nodes += text.utf8.count / 64 }
            if case .data(let bytes) = value { nodes += bytes.count / 64 }
            for child in children {
                nodes += child.nodes
                levels = max(levels, child.levels + 1)
            }
        }
    }

    private enum State {
        case underWay
        case finished(Measured?)
    }

    private let log: ProblemLog
    private let enums: [String: (declaration: EnumDeclaration, names: Set<String>)]
    private let structs: [String: (fields: [Field], isComplete: Bool)]
    private var fieldDefaults: [QualifiedName: State] = [:]
    private var depth = 0
    private var nodesLeft = YAMLLimits.nodes
    private var hasReportedLimit = false

    init(enums: [EnumDeclaration], structs: [String: (fields: [Field], isComplete: Bool)], log: ProblemLog) {
        self.enums = Dictionary(enums.map { ($0.type.name, ($0, Set($0.type.cases.map(\.name)))) }) { first, _ in first
        }
        self.structs = structs
        self.log = log
    }

    /// The default as ``Attribute/defaultValue`` has it.
    func defaultValue(_ node: YAMLNode?, of type: ValueType) -> DefaultValue? {
        let value = node.map { resolve($0, as: type)?.value } ?? Self.implicitValue(of: type)
        return value == .null ? nil : value
    }

    private static func implicitValue(of type: ValueType) -> DefaultValue? {
        switch type {
        case .array, .set: .array([])
        case .dictionary: .dictionary([])
        case .optional: .null
        case .scalar, .enumeration, .structure, .raw, .codable: nil
        }
    }

    private func resolve(_ node: YAMLNode, as type: ValueType) -> Measured? {
        if log.reportIfSwallowed(node, as: .invalidDefault) { return nil }
        if type.withRawValues == .scalar(.string) { log.warnIfCut(node) }
        if case .optional(let wrapped) = type {
            return meansNil(node, as: wrapped) ? Measured(.null) : resolve(node, as: wrapped)
        }
        depth += 1
        defer { depth -= 1 }
        guard fits(levels: 0, nodes: 1, at: node.span) else { return nil }
        switch (type, node.content) {
        case (.array(let element), .sequence(let nodes)):
            let values = nodes.compactMap { resolve($0, as: element) }
            return values.count == nodes.count ? Measured(.array(values.map(\.value)), holding: values) : nil
        case (.set(let element), .sequence(let nodes)):
            return set(nodes, of: element)
        case (.codable(let name), _):
            log.add(
                .invalidDefault, "\(name.cited) is codable, so a schema cannot spell a value of it", at: node.span,
                help: "remove the default; an optional starts as nil, and a collection as empty",
                remedies: [.removing(.default, at: node.span)])
            return nil
        case (.dictionary(let element), .mapping(let entries)):
            let entries = entries.sorted { $0.key < $1.key }
            let values = entries.compactMap { resolve($0.value, as: element) }
            guard values.count == entries.count else { return nil }
            return Measured(
                .dictionary(zip(entries, values).map { .init(key: $0.key, value: $1.value) }), holding: values)
        case (.structure, .mapping), (.scalar(.geoPoint), .mapping), (.scalar(.file), .mapping):
            return structure(node, as: type)
        case (.scalar(let scalar), _), (.raw(_, let scalar), _):
            do {
                return Measured(try ScalarDefault.value(of: node.isBlank ? nil : node.scalar, as: scalar))
            } catch {
                return refuse(node, as: type, isOutOfRange: error.isOutOfRange, help: error.help)
            }
        case (.enumeration(let name), _):
            return enumCase(node, of: name)
        case (.array, _), (.set, _):
            return refuse(node, as: type, help: "write a list in brackets, or [] for an empty one")
        default:
            return refuse(node, as: type, help: "write a map like {key: value}, or {} for an empty one")
        }
    }

    private func set(_ nodes: [YAMLNode], of element: ValueType) -> Measured? {
        var seen: Set<DefaultValue> = []
        let values = nodes.compactMap { node -> Measured? in
            guard let value = resolve(node, as: element) else { return nil }
            if seen.insert(value.value).inserted { return value }
            log.add(
                .invalidDefault, "\(node.summary) is in this set twice", at: node.span, help: "remove one of the two",
                remedies: [.removing(node.scalar ?? "", at: node.span, isAutomatic: true)])
            return nil
        }
        guard values.count == nodes.count else { return nil }
        let cases = enums[element.description]?.declaration.type.cases ?? []
        let rawValues = Dictionary(cases.map { (DefaultValue.enumCase($0.name), $0.rawValue.value) }) { first, _ in
            first
        }
        let sorted = values.map(\.value).sorted { (rawValues[$0] ?? $0).isBelow(rawValues[$1] ?? $1) }
        return Measured(.array(sorted), holding: values)
    }

    private func meansNil(_ node: YAMLNode, as wrapped: ValueType) -> Bool {
        guard node.isNull || (node.isPlain && node.scalar == "nil") else { return false }
        guard case .enumeration(let name) = wrapped else { return true }
        return enums[name]?.names.contains(node.scalar ?? "") != true
    }

    private func enumCase(_ node: YAMLNode, of name: String) -> Measured? {
        guard let (declaration, names) = enums[name], declaration.isComplete else { return nil }
        var text = node.scalar ?? ""
        for prefix in ["\(name).", "."] where text.utf8.starts(with: prefix.utf8) {
            text = String(decoding: text.utf8.dropFirst(prefix.utf8.count), as: UTF8.self)
        }
        // The declared spelling, since equal strings can differ in their bytes and Swift identifiers cannot.
        if let index = names.firstIndex(of: text) { return Measured(.enumCase(names[index])) }
        let cases = declaration.type.cases
        let rawValue: EnumType.RawValue = Int64(text).map { .integer($0) } ?? .string(text)
        let byRawValue = log.canAffordSearch(of: cases.count) ? cases.first { $0.rawValue == rawValue } : nil
        let near = byRawValue.map { [$0.name] } ?? log.near(text, among: cases.lazy.map(\.name))
        let help = near.first.map { "did you mean \($0.cited)?" } ?? "write \(cases.lazy.map(\.name).listed())"
        let remedies = Remedy.respellings(of: text, as: near, in: node.span)
        return refuse(
            node, as: .enumeration(name), help: help,
            remedies: near.isEmpty ? cases.prefix(12).map { .writing($0.name, at: node.span) } : remedies)
    }

    private func structure(_ node: YAMLNode, as type: ValueType) -> Measured? {
        guard let (fields, isComplete) = fields(of: type), isComplete else { return nil }
        var given = Dictionary((node.mapping ?? []).map { ($0.key, $0) }) { first, _ in first }
        var values: [Measured] = []
        var missing: [String] = []
        for field in fields {
            let entry = given.removeValue(forKey: field.name)
            guard let fieldType = field.type else { continue }
            let value: Measured?
            if let entry {
                value = resolve(entry.value, as: fieldType)
            } else if let written = field.written {
                value = inherited(written, as: fieldType, by: .init(type: "\(type)", member: field.name), at: node.span)
            } else {
                value = Self.implicitValue(of: fieldType).map { Measured($0) }
                if value == nil { missing.append(field.name.cited) }
                guard fits(levels: 0, nodes: 1, at: node.span) else { return nil }
            }
            if let value { values.append(value) }
        }
        for entry in given.values.sorted(by: { $0.keySpan < $1.keySpan }) {
            let near = log.near(entry.key, among: fields.lazy.map(\.name))
            log.add(
                .invalidDefault, "\(type) has no attribute \(entry.key.cited)", at: entry.keySpan,
                help: near.first.map { "did you mean \($0.cited)?" } ?? "remove it",
                remedies: near.isEmpty
                    ? [.removing(entry.key, at: entry.keySpan)]
                    : Remedy.respellings(of: entry.key, as: near.filter { node[$0] == nil }, in: entry.keySpan))
        }
        if given.isEmpty, !missing.isEmpty {
            log.add(
                .invalidDefault, "this \(type) has no value for \(missing.listed(with: "and"))", at: node.span,
                help: "give a value to every attribute that is required and has no default of its own")
        }
        guard given.isEmpty, values.count == fields.count else { return nil }
        if type == .scalar(.geoPoint), case .real(let latitude) = values[0].value,
            case .real(let longitude) = values[1].value, abs(latitude) > 90 || abs(longitude) > 180
        {
            let help = "keep the latitude from -90 to 90 and the longitude from -180 to 180"
            return refuse(node, as: type, isOutOfRange: true, help: help)
        }
        return Measured(.structure(zip(fields, values).map { .init(key: $0.name, value: $1.value) }), holding: values)
    }

    private func fields(of type: ValueType) -> (fields: [Field], isComplete: Bool)? {
        guard case .scalar(let scalar) = type else { return structs[type.description] }
        return scalar.builtInFields.map { ($0.map { Field(name: $0.name, type: $0.type) }, true) }
    }

    /// The default of a field that a struct's value leaves out.
    private func inherited(_ node: YAMLNode, as type: ValueType, by field: QualifiedName, at span: SourceSpan)
        -> Measured?
    {
        switch fieldDefaults[field] {
        case .finished(let value):
            return value.flatMap { fits(levels: $0.levels, nodes: $0.nodes, at: span) ? $0 : nil }
        case .underWay:
            log.add(
                .invalidDefault, "the default of '\(field)' contains itself", at: span,
                help: "give \((field.member ?? "").cited) a value here, such as an empty one")
            return nil
        case nil:
            fieldDefaults[field] = .underWay
            let value = resolve(node, as: type)
            fieldDefaults[field] = .finished(value)
            return value
        }
    }

    private func fits(levels: Int, nodes: Int, at span: SourceSpan) -> Bool {
        guard !hasReportedLimit else { return false }
        nodesLeft -= nodes
        if nodesLeft >= 0, depth + levels <= YAMLLimits.depth { return true }
        hasReportedLimit = true
        let excess = nodesLeft < 0 ? "have more than 5 million values" : "are more than \(YAMLLimits.depth) levels deep"
        log.add(
            .limitExceeded, "defaults \(excess) once each struct's own defaults are filled in", at: span,
            help: "make a nested struct optional instead of giving it a default")
        return false
    }

    private func refuse(
        _ node: YAMLNode, as type: ValueType, isOutOfRange: Bool = false, help: String, remedies: [Remedy] = []
    ) -> Measured? {
        let message =
            isOutOfRange
            ? "\(node.scalar?.cited ?? "this value") is out of range for \(type)"
            : "expected a value of type \(type), but found \(node.summary)"
        log.add(.invalidDefault, message, at: node.span, help: help, remedies: remedies)
        return nil
    }
}
