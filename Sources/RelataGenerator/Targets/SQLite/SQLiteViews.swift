import RelataMustache
import RelataSchema

/// What the templates in Templates/sqlite see.
struct SQLiteViews {
    let spelling: SwiftSpelling

    var schema: Schema { spelling.schema }
    var storeName: String { schema.name + "Store" }

    func store(_ history: SchemaHistory) -> TemplateValue {
        let tags = history.versions.contains(where: \.schema.hasHierarchies) ? history.classTags : [:]
        let versions = history.versions.map { version -> TemplateValue in
            [
                "number": .text(String(version.number)),
                "layout": .list(
                    LayoutWriter.lines(for: version, classTags: tags, importOrigins: history.importOrigins).map(
                        TemplateValue.text)),
            ]
        }
        return [
            "name": .text(storeName), "access": .text(schema.access.rawValue), "schema": .text(schema.name),
            "versions": .list(versions),
        ]
    }

    /// The file `<Store>+Search.swift`, if anything is searchable.
    var searchFiles: [PlannedFile] {
        guard schema.hasSearch else { return [] }
        func hasText(_ classes: [ModelClass]) -> Bool {
            classes.contains { $0.attributes.contains(where: \.isSearchable) }
        }
        let names = schema.classes.flatMap { model in
            let lineage = schema.lineage(of: model)
            return (!model.isAbstract && hasText(lineage) ? [model.name] : [])
                + (model.hasFamily && hasText(lineage + schema.family(of: model)) ? [model.familyTypeName] : [])
        }
        return [
            PlannedFile(
                name: storeName + "+Search.swift", language: .swift(imports: [SQLiteBackend.runtime]),
                template: "sqlite/search"
            ) { ["types": .list(names.map { .text(SwiftText.identifier($0)) })] }
        ]
    }

    func model(_ model: ModelClass) -> TemplateValue {
        .record(fields(of: model, as: model.name))
    }

    /// What a class's struct and its family's enum both have.
    func fields(of model: ModelClass, as typeName: String) -> [TemplateValue.Field] {
        let lineage = schema.lineage(of: model)
        var (properties, relations): ([TemplateValue], [TemplateValue]) = ([], [])
        for owner in lineage {
            properties.reserveCapacity(properties.count + owner.attributes.count + owner.ends.count)
            for index in owner.attributes.indices { properties.append(spelling.view(of: owner.attributes[index])) }
            for index in owner.ends.indices {
                if owner.ends[index].holdsKey { properties.append(key(of: owner.ends[index])) }
                relations.append(relation(owner.ends[index]))
            }
        }
        // A subclass may repeat the key of an ancestor.
        var seen: Set<[Identity]> = []
        let keys = lineage.flatMap { owner in owner.uniqueKeys.map { schema.members(of: $0, in: owner) } }
            .filter { !model.hasParent || seen.insert($0.map(\.identity)).inserted }
        return spelling.declarationFields(name: typeName, doc: model.doc) + [
            .init("type", .text(spelling.reference(to: typeName))),
            .init("nameLiteral", .text(SwiftText.stringLiteral(model.name))),
            .init("store", .text(storeName)),
            .init(
                "declaresID",
                .flag(lineage.contains { $0.declares("id") || $0.ends.contains { $0.key?.value == "id" } })),
            .init("properties", .list(properties)),
            .init("relations", .list(relations)),
            .init("uniqueKeys", .list(keys.map(uniqueKey))),
        ]
    }

    private func keyType(of end: RelationEnd, isOptional: Bool = false) -> String {
        String(joining: "RelataSQLite.RowID<", targetType(of: end), isOptional ? ">?" : ">")
    }

    private func targetType(of end: RelationEnd) -> String {
        spelling.reference(to: schema.target(of: end).familyTypeName)
    }

    private func key(of end: RelationEnd) -> TemplateValue {
        let (name, isOptional) = (end.keyName, end.cardinality == .optional)
        return .record([
            .init("name", .text(SwiftText.identifier(name))),
            .init("type", .text(keyType(of: end, isOptional: isOptional))),
            .init("doc", .list([.text(String(joining: "/// The key of ``", end.name, "``."))])),
            .init("default", isOptional ? .text("nil") : .null),
            .init("nameLiteral", .text(SwiftText.stringLiteral(name))),
            .init("storedNameLiteral", .text(SwiftText.stringLiteral(schema.sqliteName(of: end)))),
        ])
    }

    private func relation(_ end: RelationEnd) -> TemplateValue {
        let target = targetType(of: end)
        let (type, fieldType, fieldArguments) =
            switch end.cardinality {
            case .required:
                ("RelataSQLite.RequiredToOne<", "RelataSQLite.ToOneField<", String(joining: ", ", target, ">"))
            case .optional: ("RelataSQLite.ToOne<", "RelataSQLite.ToOneField<", String(joining: ", ", target, "?>"))
            case .many:
                (
                    end.isOrdered ? "RelataSQLite.OrderedToMany<" : "RelataSQLite.ToMany<", "RelataSQLite.ToManyField<",
                    ">"
                )
            }
        return .record([
            .init("name", .text(SwiftText.identifier(end.name))),
            .init("type", .text(String(joining: type, target, ">"))),
            .init("doc", .docComment(end.doc)),
            .init("nameLiteral", .text(SwiftText.stringLiteral(end.name))),
            .init("fieldType", .text(String(joining: fieldType, target, fieldArguments))),
        ])
    }

    /// Its parameters are never optional, since nil is not unique.
    private func uniqueKey(_ key: [Member]) -> TemplateValue {
        let members = key.map { member -> TemplateValue in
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
