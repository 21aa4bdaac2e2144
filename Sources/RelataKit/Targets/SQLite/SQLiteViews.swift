import RelataMustache
import RelataSchema

/// What the templates in Templates/sqlite see.
struct SQLiteViews {
    let spelling: SwiftSpelling

    private var schema: Schema { spelling.schema }
    var storeName: String { schema.name + "Store" }

    func store(_ history: SchemaHistory) -> TemplateValue {
        let versions = history.versions.map { version -> TemplateValue in
            [
                "number": .text(String(version.number)),
                "layout": .list(LayoutWriter.lines(for: version).map(TemplateValue.text)),
            ]
        }
        return [
            "name": .text(storeName), "access": .text(schema.access.rawValue), "schema": .text(schema.name),
            "versions": .list(versions),
        ]
    }

    func model(_ model: ModelClass) -> TemplateValue {
        let properties =
            model.attributes.map(spelling.view) + model.ends.filter(\.holdsKey).map { key(of: $0, in: model) }
        let declaresID = model.declares("id")
        return .record(
            spelling.declarationFields(name: model.name, doc: model.doc) + [
                .init("type", .text(spelling.reference(to: model.name))),
                .init("nameLiteral", .text(SwiftText.stringLiteral(model.name))),
                .init("store", .text(storeName)),
                .init("declaresID", .flag(declaresID)),
                .init("properties", .list(properties)),
                .init("relations", .list(model.ends.map(relation))),
                .init("uniqueKeys", .list(model.uniqueKeys.map { uniqueKey($0, of: model) })),
            ])
    }

    private func keyType(of end: RelationEnd) -> String {
        "RelataSQLite.RowID<" + spelling.reference(to: schema.target(of: end).name) + ">"
    }

    private func key(of end: RelationEnd, in model: ModelClass) -> TemplateValue {
        let isOptional = end.cardinality == .optional
        return [
            "name": .text(end.keyName),
            "type": .text(keyType(of: end) + (isOptional ? "?" : "")),
            "doc": .list([.text("/// The key of ``" + end.name + "``.")]),
            "default": isOptional ? .text("nil") : .null,
            "nameLiteral": .text(SwiftText.stringLiteral(end.keyName)),
            "storedNameLiteral": .text(SwiftText.stringLiteral(end.sqliteName(ownerTable: model.storedName))),
        ]
    }

    private func relation(_ end: RelationEnd) -> TemplateValue {
        let target = spelling.reference(to: schema.target(of: end).name)
        let (type, fieldType) =
            switch end.cardinality {
            case .required: ("RequiredToOne<\(target)>", "ToOneField<\(target), \(target)>")
            case .optional: ("ToOne<\(target)>", "ToOneField<\(target), \(target)?>")
            case .many: ("\(end.isOrdered ? "OrderedToMany" : "ToMany")<\(target)>", "ToManyField<\(target)>")
            }
        return [
            "name": .text(SwiftText.identifier(end.name)),
            "type": .text("RelataSQLite." + type),
            "doc": .docComment(end.doc),
            "nameLiteral": .text(SwiftText.stringLiteral(end.name)),
            "fieldType": .text("RelataSQLite." + fieldType),
        ]
    }

    /// Its parameters are never optional, since nil is not unique.
    private func uniqueKey(_ key: PropertyKey, of model: ModelClass) -> TemplateValue {
        let members = model.members(of: key).map { member -> TemplateValue in
            let (name, type) =
                switch member {
                case .attribute(let attribute): (attribute.name, spelling.type(attribute.type.unwrapped))
                case .end(let end): (end.keyName, keyType(of: end))
                }
            return [
                "name": .text(SwiftText.identifier(name)), "type": .text(type),
                "nameLiteral": .text(SwiftText.stringLiteral(name)),
            ]
        }
        return ["members": .list(members)]
    }
}
