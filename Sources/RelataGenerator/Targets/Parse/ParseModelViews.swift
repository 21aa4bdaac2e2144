import RelataMustache
import RelataSchema

/// What the Swift templates in Templates/parse see.
struct ParseModelViews {
    let storage: ParseStorage
    let spelling: SwiftSpelling
    /// The namespace of the support types.
    let storeName: String

    private var schema: Schema { storage.schema }

    init(storage: ParseStorage) {
        self.storage = storage
        storeName = storage.schema.name + "Store"
        spelling = SwiftSpelling(
            storage.schema, nestedNames: ["Fields", "ID", "SavingType", "FetchingType", "DeletingType"],
            nativeTypes: [.geoPoint: "ParseSwift.ParseGeoPoint", .file: "ParseSwift.ParseFile"])
    }

    func store(_ history: SchemaHistory) -> TemplateValue {
        let view: TemplateValue = [
            "store": .text(storeName), "access": .text(schema.access.rawValue), "schema": .text(schema.name),
            "uses": .record(SupportFlags.fields(SupportFlags.parseUses)), "hasUser": .flag(storage.user != nil),
            "ownTypes": spelling.ownTypeViews,
            "relations": .list(
                storage.relations.map { storage.view(of: $0, quoting: SwiftText.stringLiteral, type: type) }),
        ]
        return view.adding(SupportCode.Section.fields(for: history))
    }

    func model(_ model: ModelClass) -> TemplateValue {
        var properties = credentials(of: model) + model.attributes.map(property)
        var handles: [TemplateValue] = []
        for end in model.ends {
            if let key = storage.pointerKey(of: end) {
                properties.append(pointer(end, key: key))
            } else {
                handles.append(handle(end, of: model))
            }
        }
        let defaulted = model.attributes.filter { ($0.defaultValue ?? .null) != .null }
            .map { SwiftText.stringLiteral(storage.key(of: $0)) }
        return declaration(
            model.name, doc: model.doc,
            [
                .init("classNameLiteral", literal(storage.name(of: model))), .init("properties", .list(properties)),
                .init("relations", .list(handles)), .init("hasPointers", .flag(handles.count < model.ends.count)),
                .init("defaultedKeys", defaulted.isEmpty ? .null : .text(defaulted.joined(separator: ", "))),
                .init("uniqueKeys", .list(storage.uniqueKeys(of: model).map(keyList))),
                .init("isUser", .flag(storage.isUser(model))),
                .init("factories", .list((model.lowered?.classes ?? []).map(factory))),
            ])
    }

    private func factory(of concrete: LoweredHierarchy.Concrete) -> TemplateValue {
        let pointers = concrete.ends.compactMap { end in storage.pointerKey(of: end).map { pointer(end, key: $0) } }
        return .record(
            HierarchyViews.head(of: concrete) + [
                .init("arguments", .list(concrete.attributes.map(property) + pointers))
            ])
    }

    func structure(_ type: StructType) -> TemplateValue {
        declaration(type.name, doc: type.doc, [.init("properties", .list(type.attributes.map { .record(field($0)) }))])
    }

    private func declaration(_ name: String, doc: String?, _ fields: [TemplateValue.Field]) -> TemplateValue {
        .record(spelling.declarationFields(name: name, doc: doc) + [.init("store", .text(storeName))] + fields)
    }

    private func literal(_ text: String) -> TemplateValue {
        .text(SwiftText.stringLiteral(text))
    }

    private func keyList(_ keys: [String]) -> TemplateValue {
        .text("[" + keys.map(SwiftText.stringLiteral).joined(separator: ", ") + "]")
    }

    private func type(of model: ModelClass) -> String {
        spelling.reference(to: model.name)
    }

    /// What a property has, be it of a struct or of a class.
    private func member(
        _ name: String, doc: String?, key: String, type: String, default initialValue: String?
    ) -> [TemplateValue.Field] {
        [
            .init("name", .text(SwiftText.identifier(name))), .init("doc", .docComment(doc)),
            .init("keyLiteral", literal(key)), .init("type", .text(type)),
            .init("default", TemplateValue(initialValue)),
        ]
    }

    private func field(_ attribute: Attribute) -> [TemplateValue.Field] {
        let initialValue = attribute.defaultValue.map { spelling.parseLiteral($0, of: attribute.type) }
        return member(
            attribute.name, doc: attribute.doc, key: storage.key(of: attribute), type: spelling.type(attribute.type),
            default: initialValue ?? (attribute.type.isOptional ? "nil" : nil))
    }

    private func property(_ attribute: Attribute) -> TemplateValue {
        let type = spelling.type(attribute.type.unwrapped)
        let valueDefault = attribute.defaultValue.flatMap {
            $0 == .null ? nil : spelling.parseLiteral($0, of: attribute.type.unwrapped)
        }
        let (kind, isSortable) =
            switch attribute.type.unwrapped {
            case .enumeration: ("enumeration", true)
            case .raw(_, let scalar): ("raw", scalar != .decimal && scalar != .data)
            case .scalar(.file): ("file", false)
            case .array(.scalar(.file)): ("files", false)
            // A Decimal is text, which sorts differently.
            case .scalar(.decimal), .scalar(.data), .scalar(.geoPoint), .array, .set, .dictionary, .structure, .codable:
                ("attribute", false)
            case .scalar, .optional: ("attribute", true)
            }
        return .record(
            field(attribute)
                + storage(
                    attribute.name, kind: kind, type: type, field: isSortable ? "SortableField" : "Field",
                    isRequired: !attribute.type.isOptional, valueDefault: valueDefault,
                    isReadOnly: schema.isClassAttribute(attribute)))
    }

    /// What a user signs up with, unless the schema declares it.
    private func credentials(of model: ModelClass) -> [TemplateValue] {
        guard storage.isUser(model) else { return [] }
        let docs: KeyValuePairs = [
            "username": "No two users have the same.", "email": "Other users cannot see it.",
            "password": "It is sent and never read back.",
        ]
        return docs.filter { !model.declares($0.key) }.map { name, doc in
            .record(
                member(name, doc: doc, key: name, type: "Swift.String?", default: "nil")
                    + storage(
                        name, kind: "attribute", type: "Swift.String",
                        field: name == "password" ? nil : "SortableField",
                        isRequired: false, valueDefault: nil))
        }
    }

    private func pointer(_ end: RelationEnd, key: String) -> TemplateValue {
        let target = type(of: schema.target(of: end))
        let isRequired = end.cardinality == .required
        return .record(
            member(
                end.name, doc: end.doc, key: key, type: isRequired ? target : target + "?",
                default: isRequired ? nil : "nil")
                + storage(
                    end.name, kind: "pointer", type: target, field: "PointerField", isRequired: isRequired,
                    valueDefault: nil))
    }

    /// What only a class's property has.
    private func storage(
        _ name: String, kind: String, type: String, field: String?, isRequired: Bool, valueDefault: String?,
        isReadOnly: Bool = false
    ) -> [TemplateValue.Field] {
        [
            .init("nameLiteral", literal(name)), .init("kind", .text(kind)),
            .init("isPointer", .flag(kind == "pointer")), .init("valueType", .text(type)),
            .init("fieldType", TemplateValue(field.map { "\(storeName).\($0)<\(type)>" })),
            .init("isRequired", .flag(isRequired)), .init("isReadOnly", .flag(isReadOnly)),
            .init("isLeftAloneIfNil", .flag(!isRequired && valueDefault == nil)),
            .init("valueDefault", TemplateValue(valueDefault)),
        ]
    }

    private func handle(_ end: RelationEnd, of model: ModelClass) -> TemplateValue {
        let target = type(of: schema.target(of: end))
        let key = end.isToMany ? storage.relation(heldBy: end)?.key : nil
        let handle = !end.isToMany ? "ToOne" : end.isOrdered ? "OrderedToMany" : "ToMany"
        let field = !end.isToMany ? "ToOneField" : key == nil ? "ToManyField" : "StoredToManyField"
        return [
            "name": .text(SwiftText.identifier(end.name)), "doc": .docComment(end.doc),
            "endLiteral": literal(model.name + "." + end.name),
            "keyLiteral": key.map(literal) ?? .null,
            "type": .text("\(storeName).\(handle)<\(target)>"), "fieldType": .text("\(storeName).\(field)<\(target)>"),
        ]
    }
}

extension ParseStorage {
    /// A row of the table of relations, which the client and the Cloud Code both go by.
    ///
    /// - Parameter type: How the language refers to a class.
    func view(of relation: ParseRelation, quoting: (String) -> String, type: (ModelClass) -> String) -> TemplateValue {
        func view(of side: RelationSide, orderKey: String?) -> TemplateValue {
            [
                "type": .text(type(side.modelClass)),
                "endLiteral": TemplateValue(side.end == nil ? nil : quoting(side.name.description)),
                "rule": .text(side.deleteRule.rawValue), "isToOne": .flag(!side.isToMany),
                "orderKeyLiteral": TemplateValue(orderKey.map(quoting)),
            ]
        }
        return [
            "keyLiteral": .text(quoting(relation.key)), "form": .text(relation.form.rawValue),
            "isRequired": .flag(relation.holder.isRequiredWhereHeld),
            "holder": view(of: relation.holder, orderKey: relation.holderOrderKey),
            "target": view(of: relation.target, orderKey: relation.targetOrderKey),
        ]
    }
}
