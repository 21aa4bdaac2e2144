import RelataSources

/// The numbers, tables and columns that Core Data gives to a model's entities and properties.
struct CoreDataNames {
    let model: CoreDataModel
    private(set) var numbers: [String: Int64] = [:]
    /// By the entity that declares a property, and then the property's name and those of its parts.
    private var columns: [[String]: String] = [:]
    private var orderColumns: [[String]: [String]] = [:]
    /// Those that the rules give to more than one property, or in an order that is not known.
    private var doubtful: Set<[String]> = []
    /// The property that each column is, by its table's name and its own.
    private(set) var properties: [[String]: String] = [:]

    /// - Parameters:
    ///   - model: That of the store.
    ///   - recorded: The number of each name in `Z_PRIMARYKEY`, where an entity that was renamed can have its old one.
    init(_ model: CoreDataModel, recorded: [String: Int64]) {
        self.model = model
        let taken = Set(model.entities.compactMap { recorded[$0.name] })
        for (entity, computed) in zip(model.entitiesInStoreOrder, Int64(1)...) {
            let guesses = [entity.renamingID.flatMap { recorded[$0] }, computed].compactMap { $0 }
            numbers[entity.name] = recorded[entity.name] ?? guesses.first { !taken.contains($0) }
        }
        let ordered = model.entities.sorted { numbers[$0.name] ?? .max < numbers[$1.name] ?? .max }
        for (table, entities) in Dictionary(grouping: ordered, by: table) { nameColumns(of: entities, in: table) }
    }

    func table(of entity: CoreDataModel.Entity) -> String { "Z" + model.lineage(of: entity)[0].name.uppercased() }

    func column(of path: [String]) throws -> String? {
        guard doubtful.contains(path) else { return columns[path] }
        throw SourceError(
            "which column holds '\(path.joined(separator: ".").printable)' cannot be told, as several properties share its name; "
                + "give the column itself, such as \(columns[path]?.printable ?? ""), as the 'importedFrom' of a plain attribute"
        )
    }

    /// The names that the column can have which orders the inverse of this to-one, the likeliest first.
    func orderColumns(of path: [String]) -> [String] { orderColumns[path] ?? [] }

    /// The first to declare a name gets `ZNAME`, the next `ZNAME1`, and so on.
    private mutating func nameColumns(of entities: [CoreDataModel.Entity], in table: String) {
        func leaves(of attribute: CoreDataModel.Attribute, under path: [String]) -> [[String]] {
            guard attribute.type == .composite else { return [path + [attribute.name]] }
            return attribute.parts.flatMap { leaves(of: $0, under: path + [attribute.name]) }
        }
        func suffixed(_ name: String, _ place: Int) -> String { name + (place == 0 ? "" : String(place)) }
        var ordering: Set<[String]> = []
        let paths = entities.flatMap { entity in
            let toOnes = entity.relationships.filter { !$0.isToMany && !$0.isTransient }
            for toOne in toOnes where model.inverse(of: toOne)?.relationship.isOrdered == true {
                ordering.insert([entity.name, toOne.name])
            }
            return entity.attributes.filter { !$0.isTransient }.flatMap { leaves(of: $0, under: [entity.name]) }
                + toOnes.map { [entity.name, $0.name] }
        }
        var claims: [String: [[String]]] = [:]
        for (name, sharers) in Dictionary(grouping: paths, by: { $0[$0.count - 1].uppercased() }) {
            let orderers = sharers.filter(ordering.contains)
            for (place, path) in sharers.enumerated() {
                let column = suffixed("Z" + name, place)
                columns[path] = column
                properties[[table, column]] = path.joined(separator: ".")
                claims[column, default: []].append(path)
                if sharers.count(where: { $0[0] == path[0] }) > 1 { doubtful.insert(path) }
                guard let among = orderers.firstIndex(of: path) else { continue }
                // Which of the two Core Data uses is not known, so where they differ, one that another could have is none.
                let own = [place, among].filter { $0 == among && $0 == place || orderers.count == 1 }
                orderColumns[path] = own.map { suffixed("Z_FOK_" + name, $0) }
            }
        }
        doubtful.formUnion(claims.values.filter { $0.count > 1 }.joined())
    }
}
