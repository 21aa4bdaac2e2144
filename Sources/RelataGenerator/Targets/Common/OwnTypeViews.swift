import RelataMustache
import RelataSchema

extension SwiftSpelling {
    /// For a template that gives each own type a conformance.
    var ownTypeViews: TemplateValue {
        .list(schema.usedOwnTypes.map { ["type": .text(reference(to: $0.name)), "isRaw": .flag($0.rawType != nil)] })
    }

    /// The file `<Store>+Types.swift`, with what own types and sets need.
    ///
    /// - Parameter isForRuntime: Whether the SQLite runtime stores them, so that generated code need not.
    func ownTypesFile(
        template: String = "common/types", imports: [String], isForRuntime: Bool = false,
        adding fields: [TemplateValue.Field] = []
    ) -> PlannedFile {
        let types = schema.usedOwnTypes.map { own -> TemplateValue in
            let protocols =
                isForRuntime
                ? SQLiteBackend.runtime + (own.rawType == nil ? ".StoredCodable" : ".StoredRawValue")
                : "(\(own.rawType == nil ? "" : "Swift.RawRepresentable & ")Swift.Codable & Swift.Hashable & Swift.Sendable)"
            return [
                "name": .text(SwiftText.identifier(own.name)), "alias": TemplateValue(alias(of: own.name)),
                "protocols": .text(protocols), "rawType": TemplateValue(own.rawType.map(type)),
            ]
        }
        return PlannedFile(
            name: schema.name + "Store+Types.swift", language: .swift(imports: ["Foundation"] + imports),
            template: template
        ) {
            .record(
                schema.storeFields + fields + [.init("ownTypes", .list(types)), .init("recodes", .flag(!isForRuntime))])
        }
    }
}

extension SchemaHistory {
    /// Whether any version has a set or an own type. A migration can need the code for one that has gone since.
    var hasOwnValues: Bool { versions.contains { $0.schema.hasSets || !$0.schema.usedOwnTypes.isEmpty } }
}

extension Schema {
    /// Whether no value could stand in for one that cannot be read, as Relata cannot make one of an own type.
    func lacksStandIn(_ attribute: Attribute) -> Bool {
        attribute.defaultValue == nil && hasNoBlank(attribute.type)
    }

    /// The rules refuse a struct that holds itself without a collection between, so this ends.
    func hasNoBlank(_ type: ValueType) -> Bool {
        guard case .structure = type else { return type.isOwn }
        return !ownTypes.isEmpty && fields(of: type).contains(where: lacksStandIn)
    }

    /// The raw type of an enum or of a raw type; any other type is its own.
    func rawType(of type: ValueType) -> ValueType {
        switch type {
        case .enumeration(let name): enums[named: name].map { .scalar($0.rawType) } ?? type
        case .raw(_, let scalar): .scalar(scalar)
        default: type
        }
    }
}

extension ValueType {
    var isCodable: Bool {
        if case .codable = self { true } else { false }
    }

    /// The type with scalars in place of own types, where a codable one is the text of its JSON.
    var withoutOwnTypes: ValueType { innermost.isCodable ? holding(.scalar(.string)) : withRawValues }

    /// The type with an array in place of a set.
    var withoutSets: ValueType {
        switch self {
        case .array(let inner), .set(let inner): .array(inner.withoutSets)
        case .dictionary(let inner): .dictionary(inner.withoutSets)
        case .optional(let inner): .optional(inner.withoutSets)
        default: self
        }
    }
}
