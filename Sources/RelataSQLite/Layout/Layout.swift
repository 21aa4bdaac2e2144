/// What one version of a schema stores. Generated code carries it as JSON, and so does every database file.
///
/// Whatever has the same `id` in two layouts holds the same data, under any name.
final class Layout: Sendable {
    /// The format of a layout that has `requires`. Any other has format 1.
    static let formatWithFeatures: Int64 = 2
    /// What a layout's `requires` can name.
    static let features: Set<String> = [
        "dropped-cases", "inheritance", "own-types", "sets", "key-names", "steps", "search",
    ]

    let json: String
    let schemaName: String
    let version: Int
    let enums: [String: StoredCases]
    let structs: [String: [StoredAttribute]]
    let classes: [StoredClass]
    /// One for each table of objects.
    let roots: [StoredClass]
    let relations: [StoredRelation]
    /// The names of the steps that run on the way to this version, in order.
    let steps: [String]
    /// What the tables have besides, if this is the layout that steps work on.
    let scaffold: Scaffold?
    let searchIndexes: [SearchIndex]

    private let classesByName: [String: StoredClass]
    private let classesByTable: [String: [StoredClass]]
    private let traversalsByClass: [String: [Traversal]]

    init(
        json: String, schemaName: String, version: Int, enums: [String: StoredCases],
        structs: [String: [StoredAttribute]], classes: [StoredClass], relations: [StoredRelation], steps: [String],
        scaffold: Scaffold? = nil
    ) {
        self.json = json
        self.schemaName = schemaName
        self.version = version
        self.enums = enums
        self.structs = structs
        self.classes = classes
        self.relations = relations
        self.steps = steps
        self.scaffold = scaffold
        self.roots = classes.filter { $0.parent == nil }
        let exact = classes.compactMap(\.withoutDescendants)
        self.classesByName = Dictionary((classes + exact).map { ($0.key, $0) }) { first, _ in first }
        let classesByTable = Dictionary(grouping: classes, by: \.table)
        self.classesByTable = classesByTable
        self.searchIndexes = roots.compactMap { SearchIndex(classesByTable[$0.table] ?? []) }
        self.traversalsByClass = Dictionary(grouping: relations.flatMap { [$0.forward, $0.backward] }) {
            $0.source.name
        }
    }

    /// - Parameter name: A ``StoredClass/key``.
    func storedClass(named name: String) throws -> StoredClass {
        guard let stored = classesByName[name] else { throw Self.outOfStep(name) }
        return stored
    }

    /// The classes that share a table with `stored`, itself too.
    func hierarchy(of stored: StoredClass) -> [StoredClass] {
        classesByTable[stored.table] ?? []
    }

    /// Every relation that `stored` takes part in, seen from its side, whether or not it declares an end.
    func traversals(from stored: StoredClass) -> [Traversal] {
        let own = traversalsByClass[stored.name] ?? []
        return stored.parent.map { traversals(from: $0) + own } ?? own
    }

    /// The same for all the classes in the table of `stored`.
    func traversals(fromTableOf stored: StoredClass) -> [Traversal] {
        hierarchy(of: stored).flatMap { traversalsByClass[$0.name] ?? [] }
    }

    func traversal(named name: String, from stored: StoredClass) throws -> Traversal {
        guard let traversal = traversals(from: stored).first(where: { $0.end?.name == name }) else {
            throw Self.outOfStep("\(stored.name).\(name)")
        }
        return traversal
    }

    /// The relations whose keys are columns of `stored`.
    func keys(of stored: StoredClass) -> [StoredRelation] {
        traversals(from: stored).filter { $0.isForward && $0.relation.isKey }.map(\.relation)
    }

    /// The same for all the classes in the table of `stored`.
    func keys(inTableOf stored: StoredClass) -> [StoredRelation] {
        traversals(fromTableOf: stored).filter { $0.isForward && $0.relation.isKey }.map(\.relation)
    }

    /// The column of an attribute, a key or `rowID`.
    func column(of property: String, in stored: StoredClass) throws -> String {
        if property == StoredClass.rowID { return property }
        if let attribute = stored.attribute(named: property) { return attribute.storedName }
        guard let key = keys(of: stored).first(where: { $0.keyProperty == property }) else {
            throw Self.outOfStep("\(stored.name).\(property)")
        }
        return key.storedName
    }

    func property(storedAs column: String, in stored: StoredClass) -> String {
        hierarchy(of: stored).lazy.flatMap(\.attributes).first { $0.storedName == column }?.name
            ?? keys(inTableOf: stored).first { $0.storedName == column }?.keyProperty ?? column
    }

    func searchIndex(of stored: StoredClass) throws -> SearchIndex {
        guard let index = searchIndexes.first(where: { $0.table == stored.table }) else {
            throw Self.outOfStep("\(stored.name).search")
        }
        return index
    }

    private static func outOfStep(_ name: String) -> StoreError {
        StoreError(.misuse, "the store knows no '\(name)'; generate the models and the store again, together")
    }
}

/// The cases of an enum.
struct StoredCases: Sendable {
    var rawValues: Set<_Datum> = []
    /// Each case's raw value. It is empty in a layout from before names were recorded.
    var named: [String: _Datum] = [:]

    var hasIntegers: Bool { if case .integer? = rawValues.first { true } else { false } }
}

/// An attribute of a class, or a field of a struct.
struct StoredAttribute: Sendable {
    var id: String
    var name: String
    var storedName: String
    var type: StoredType
    /// As JSON would hold the value, with `"now"` for the present date and `"random"` for a new UUID.
    var defaultValue: _Datum?
    /// Raw values whose earlier uses the migration to this version discards, although the enum has them still.
    var droppedCases: Set<_Datum> = []
    /// The ids of other attributes of the version before, whose values it takes over in their classes.
    var sources: [String] = []
    var filling: Filling?
    var isSearchable: Bool = false
    var importedFrom: [String: String] = [:]

    /// Whether rows that are older than the attribute can be given a value.
    var canBeFilledIn: Bool { defaultValue != nil || type.isOptional }
}

/// Marks a property that starts as NULL in its version, and gets its values from a step.
struct Filling: Sendable {
    var step: String
    /// The ids of the properties of the version before that it takes the place of.
    var replaces: [String]
}
