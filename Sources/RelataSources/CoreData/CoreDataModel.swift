/// A Core Data model, from its XML or from the cache of a store.
package struct CoreDataModel {
    package struct Entity {
        package var name: String
        package var parent: String?
        package var isAbstract: Bool = false
        package var renamingID: String?
        /// Those that it declares itself.
        package var attributes: [Attribute] = []
        package var relationships: [Relationship] = []
        package var fetchedProperties: [String] = []
        package var uniqueKeys: [[String]] = []
        package var indexes: [[String]] = []

        package init(name: String, parent: String?) {
            self.name = name
            self.parent = parent
        }
    }

    package struct Attribute {
        package var name: String
        package var type: AttributeType
        package var isOptional: Bool = true
        package var isTransient: Bool = false
        package var isDerived: Bool = false
        package var isExternal: Bool = false
        /// A date is its seconds since 2001.
        package var defaultValue: SourceValue = .null
        /// Of a number or a date, or of the length of a string.
        package var bounds: (min: SourceValue, max: SourceValue) = (.null, .null)
        package var pattern: String?
        /// Whether it has rules that a cached model does not give in a form that is read.
        package var hasUnreadRules: Bool = false
        /// For a composite: the name of its type if that is known, and its parts.
        package var compositeName: String?
        package var parts: [Attribute] = []

        package init(name: String, type: AttributeType) {
            self.name = name
            self.type = type
        }
    }

    /// The raw values are Core Data's own.
    package enum AttributeType: Int64 {
        case undefined = 0
        case int16 = 100
        case int32 = 200
        case int64 = 300
        case decimal = 400
        case double = 500
        case float = 600
        case string = 700
        case bool = 800
        case date = 900
        case binary = 1000
        case uuid = 1100
        case uri = 1200
        case transformable = 1800
        case composite = 2100
    }

    package struct Relationship {
        package enum DeleteRule: Int64 { case noAction, nullify, cascade, deny }

        package var name: String
        package var destination: String
        package var inverse: String?
        package var isToMany: Bool
        package var isOrdered: Bool = false
        package var isOptional: Bool = true
        package var isTransient: Bool = false
        package var deleteRule: DeleteRule = .nullify
        /// Whether a to-many has a least or a greatest count.
        package var hasCountLimits: Bool = false

        package init(name: String, destination: String, inverse: String?, isToMany: Bool) {
            self.name = name
            self.destination = destination
            self.inverse = inverse
            self.isToMany = isToMany
        }
    }

    /// How many levels of entities, or of composites, there can be.
    package static let maximumDepth: Int = 32
    /// How many attributes and parts of composites a model can have.
    package static let maximumAttributes: Int = 200_000

    package let entities: [Entity]
    private let places: [String: Int]

    /// - Parameters:
    ///   - entities: In any order.
    ///   - subject: What an error calls the model.
    package init(_ entities: [Entity], subject: String) throws {
        guard entities.count <= SourceTable.maximumCount else {
            throw SourceError("\(subject) has \(entities.count) entities, and the limit is \(SourceTable.maximumCount)")
        }
        self.entities = entities
        places = try Dictionary(zip(entities.map(\.name), entities.indices)) { first, _ in
            throw SourceError("\(subject) has two entities called '\(entities[first].name.printable)'")
        }
        for entity in entities where entity.attributes.count + entity.relationships.count > SourceTable.maximumColumns {
            throw SourceError(
                "in \(subject), '\(entity.name.printable)' has more than \(SourceTable.maximumColumns) properties")
        }
        for entity in entities where lineage(of: entity)[0].parent != nil {
            throw SourceError(
                "in \(subject), the parents of '\(entity.name.printable)' are missing, form a ring, or are over \(Self.maximumDepth)"
            )
        }
    }

    package func entity(named name: String) -> Entity? { places[name].map { entities[$0] } }

    /// Its ancestors from the root down, and then itself.
    package func lineage(of entity: Entity) -> [Entity] {
        sequence(first: entity) { $0.parent.flatMap(self.entity(named:)) }.prefix(Self.maximumDepth + 1).reversed()
    }

    /// A relationship that `entity` has or inherits, unless it is transient, and the entity that declares it.
    package func relationship(named name: String, of entity: String) -> (declarer: Entity, relationship: Relationship)?
    {
        for declarer in self.entity(named: entity).map(lineage) ?? [] {
            if let found = declarer.relationships.first(where: { $0.name == name && !$0.isTransient }) {
                return (declarer, found)
            }
        }
        return nil
    }

    package func inverse(of relationship: Relationship) -> (declarer: Entity, relationship: Relationship)? {
        relationship.inverse.flatMap { self.relationship(named: $0, of: relationship.destination) }
    }

    /// As Core Data numbers them: depth first, and siblings by name without regard to case.
    package var entitiesInStoreOrder: [Entity] {
        entities.map { (path: lineage(of: $0).map { $0.name.lowercased() }, entity: $0) }
            .sorted { $0.path.lexicographicallyPrecedes($1.path) }.map(\.entity)
    }
}
