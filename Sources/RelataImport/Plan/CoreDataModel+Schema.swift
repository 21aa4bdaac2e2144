@_spi(Import) import RelataSQLite
import RelataSources

/// A row of `Z_PRIMARYKEY`.
struct RecordedEntity {
    var number: Int64
    var name: String
    var parent: Int64
}

extension CoreDataModel {
    /// For a store that caches no model: its entities, with the properties that the schema gives their classes.
    init(_ recorded: [RecordedEntity], describedBy destination: ImportDestination) throws {
        let sourceNames = Dictionary(uniqueKeysWithValues: destination.classes.map { ($0.name, $0.sourceName) })
        func relationship(_ side: ImportDestination.Side, _ other: ImportDestination.Side) -> Relationship? {
            func name(_ side: ImportDestination.Side) -> String? { side.end.map { $1["name"] ?? $0 } }
            guard let own = name(side), let target = sourceNames[other.className] else { return nil }
            var relationship = Relationship(
                name: own, destination: target, inverse: name(other), isToMany: !side.isToOne)
            relationship.isOrdered = side.orderColumn != nil
            return relationship
        }
        let sides = destination.relations.flatMap { [($0.owner, $0.target), ($0.target, $0.owner)] }
        let entities = recorded.map { record in
            var entity = Entity(name: record.name, parent: recorded.first { $0.number == record.parent }?.name)
            guard let model = destination.classes.first(where: { $0.sourceName == record.name }) else { return entity }
            entity.attributes = model.attributes.map { source in
                var attribute = Attribute(name: source.sourceName, type: .undefined)
                attribute.isExternal = source.origin["as"] == "externalBinary"
                return attribute
            }
            entity.relationships = sides.filter { $0.0.className == model.name }.compactMap(relationship)
            return entity
        }
        try self.init(entities, subject: "the store")
    }
}
