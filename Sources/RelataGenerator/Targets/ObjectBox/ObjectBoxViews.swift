import RelataMustache
import RelataSchema

/// What the templates in Templates/objectbox see.
struct ObjectBoxViews {
    let schema: Schema
    let model: ObjectBoxModel
    let spelling: SwiftSpelling
    /// The sides of each class, in the order in which generated code lists them.
    let sides: [Identity: [RelationSide]]
    /// Where each side is in its class's list. Generated code finds an inverse by that number.
    let positions: [RelationSide.ID: Int]
    /// What no private property of a class may be called.
    let unavailableNames: Set<String>

    /// What generated code declares in every class, or binds where it names a type.
    private static let ownNames: Set<String> = [
        "EntityType", "EntityBindingType", "IdType", "entityBinding", "entityInfo", "id", "rowID", "row", "fields",
        "encode", "hash", "hashValue", "_id", "_state", "_table", "_write", "_upgrade", "_place", "_codec", "_get",
        "_put", "_ids", "_remove", "_contains", "_changes", "_merged", "_checkBelongs", "_describe",
    ]

    init(schema: Schema, model: ObjectBoxModel) {
        self.schema = schema
        self.model = model
        spelling = SwiftSpelling(schema, nestedNames: Self.hiddenTypeNames(in: schema))
        let types = Self.typeNames(in: schema)
        unavailableNames = Self.ownNames.union(types).union(types.compactMap(spelling.alias) + [schema.name + "Store"])
        sides = schema.sidesByClass
        positions = Dictionary(sides.values.flatMap { zip($0.map(\.id), 0...) }) { first, _ in first }
    }

    var storeName: String { schema.name + "Store" }

    var storesField: TemplateValue.Field { .init("stores", .record(SupportFlags.fields(SupportFlags.objectBoxStores))) }

    func supportFields(_ history: SchemaHistory) -> [TemplateValue.Field] {
        [
            .init("access", .text(schema.access.rawValue)), .init("schema", .text(schema.name)),
            .init("store", .text(storeName)), .init("uses", .record(SupportFlags.fields(SupportFlags.objectBoxUses))),
        ] + SupportCode.Section.fields(for: history)
    }

    func modelFields() -> [TemplateValue.Field] {
        let last = [
            ("lastEntity", model.lastEntity), ("lastIndex", model.lastIndex), ("lastRelation", model.lastRelation),
        ]
        .compactMap { method, id -> TemplateValue? in
            id.map { ["method": .text(method), "id": .text(String($0.id)), "uid": .text(Self.hex($0.uid))] }
        }
        // ObjectBox wants new entities in the order of their ids.
        let classes = schema.classes.map { (id: model.entities[$0.identity]?.id.id ?? 0, name: $0.name) }
        return [
            .init("classes", .list(classes.sorted { $0.id < $1.id }.map { .text(SwiftText.identifier($0.name)) })),
            .init("fingerprints", .list(model.fingerprints.map { .text(Self.hex($0)) })),
            .init("last", .list(last)),
        ]
    }

    /// The codecs of the enums and structs that are stored.
    func valueFields() -> [TemplateValue.Field] {
        let attributes = schema.classes.flatMap(\.attributes)
        let stored = Set((attributes + schema.structs(heldBy: attributes).flatMap(\.attributes)).map(\.type.innermost))
        let enums = schema.enums.filter { stored.contains(.enumeration($0.name)) }.map { type -> TemplateValue in
            [
                "name": .text(SwiftText.identifier(type.name)), "codec": .text(codec(.scalar(type.rawType))),
                "blank": .text(SwiftText.identifier(type.cases.first?.name ?? "")),
            ]
        }
        let structs =
            schema.structs.filter { stored.contains(.structure($0.name)) }.map {
                (SwiftText.identifier($0.name), $0.attributes)
            }
            + Scalar.allCases.filter { $0.builtInFields != nil && stored.contains(.scalar($0)) }.map {
                (spelling.type($0), $0.builtInFields ?? [])
            }
        return [
            storesField,
            .init("enums", .list(enums)),
            .init(
                "structs",
                .list(
                    structs.map {
                        [
                            "name": .text($0), "properties": .list($1.map(field)),
                            "isFailable": .flag($1.contains(where: schema.lacksStandIn)),
                        ]
                    })),
        ]
    }

    /// An expression for how values of `type` are encoded.
    func codec(_ type: ValueType) -> String {
        switch type {
        case .scalar(let scalar):
            switch scalar.representation {
            case .integer: ".integer()"
            case .real: ".real()"
            case .fields: spelling.type(type) + "._codec"
            default: "." + scalar.rawValue.lowercased()
            }
        case .enumeration, .structure: spelling.type(type) + "._codec"
        case .raw(_, let scalar): ".rawValue(\(spelling.type(type)).self, \(codec(.scalar(scalar))))"
        case .codable: ".codable(\(spelling.type(type)).self)"
        case .set(let element): ".set(\(codec(element)))"
        case .array(let element): ".array(\(codec(element)))"
        case .dictionary(let value): ".dictionary(\(codec(value)))"
        case .optional(let wrapped): ".optional(\(codec(wrapped)))"
        }
    }

    /// The same for a whole property, which is JSON if ObjectBox has no type for it.
    func storedCodec(_ type: ValueType) -> String {
        guard ObjectBoxType.native(type, in: schema) == nil else { return codec(type) }
        let json = ".json(\(codec(type.unwrapped)))"
        return type.isOptional ? ".optional(\(json))" : json
    }

    /// What stands in for a stored value that is absent or is no case of its enum.
    func fallback(of attribute: Attribute) -> TemplateValue {
        var value = model.fallbacks[attribute.identity]
        if case .enumeration = attribute.type { value = value ?? attribute.defaultValue }
        if schema.hasNoBlank(attribute.type) { value = value ?? attribute.defaultValue }
        return TemplateValue(value.map { spelling.literal($0, of: attribute.type) })
    }

    /// An earlier version's default may need it, though the present one does not.
    func needsFoundation(_ modelClass: ModelClass) -> Bool {
        spelling.needsFoundation(modelClass.attributes + (modelClass.lowered?.classes.flatMap(\.attributes) ?? []))
            || modelClass.attributes.contains { attribute in
                let filled = model.fills.filter { $0.fill.attribute == attribute.identity }.map(\.fill.value)
                return ([model.fallbacks[attribute.identity], model.additions[attribute.identity]?.value] + filled)
                    .contains { value in
                        var earlier = attribute
                        earlier.defaultValue = value
                        return value != nil && spelling.needsFoundation([earlier])
                    }
            }
    }

    static func hex(_ number: UInt64) -> String { "0x" + String(number, radix: 16, uppercase: true) }

    private func field(_ attribute: Attribute) -> TemplateValue {
        [
            "name": .text(SwiftText.identifier(attribute.name)),
            "keyLiteral": .text(SwiftText.stringLiteral(model.fieldKeys[attribute.identity] ?? attribute.name)),
            "codec": .text(codec(attribute.type)), "fallback": fallback(of: attribute),
            "lacksStandIn": .flag(schema.lacksStandIn(attribute)),
        ]
    }

    private static func typeNames(in schema: Schema) -> Set<String> {
        Set(schema.declaredTypes.map(\.name))
    }

    /// Generated code names types in expressions, where a member or a parameter of the same name would hide one.
    private static func hiddenTypeNames(in schema: Schema) -> Set<String> {
        let types = typeNames(in: schema)
        var hidden = types.intersection(ownNames)
        func hide(by members: [some Named]) {
            for member in members where types.contains(member.name) { hidden.insert(member.name) }
        }
        for type in schema.structs { hide(by: type.attributes) }
        for model in schema.classes {
            hide(by: model.attributes)
            hide(by: model.ends)
        }
        // An alias avoids these names, so that of a class called Store must find the store's among them.
        return hidden.isEmpty ? hidden : hidden.union([schema.name + "Store"])
    }
}
