/// A class with its descendants, and the table that holds its whole hierarchy.
final class StoredClass: Sendable {
    /// A class that objects can have.
    struct Concrete: Sendable, Equatable {
        let id: String
        let name: String
        /// What the class column holds for it.
        let tag: String
    }

    /// The name of the identity, as a property and as a column.
    static let rowID: String = "rowID"
    /// In the table of a hierarchy.
    static let classColumn: String = "concreteClass"

    let id: String
    let name: String
    /// What finds it in a layout: its name, or `=` and its name where it stands without its descendants.
    let key: String
    let table: String
    let quotedTable: String
    let parent: StoredClass?
    /// Those that it declares itself, as are its keys and indexes.
    let attributes: [StoredAttribute]
    /// Lists of column names.
    let uniqueKeys: [[String]]
    let indexes: [[String]]
    /// The classes that its objects can have.
    let concreteClasses: [Concrete]
    let isInHierarchy: Bool
    /// What `importedFrom` says, in the first version.
    let importedFrom: [String: String]

    init(
        id: String, name: String, key: String? = nil, table: String, parent: StoredClass?,
        attributes: [StoredAttribute],
        uniqueKeys: [[String]], indexes: [[String]], concreteClasses: [Concrete], isInHierarchy: Bool,
        importedFrom: [String: String] = [:]
    ) {
        self.id = id
        self.name = name
        self.key = key ?? name
        self.table = table
        self.quotedTable = quoted(table)
        self.parent = parent
        self.attributes = attributes
        self.uniqueKeys = uniqueKeys
        self.indexes = indexes
        self.concreteClasses = concreteClasses
        self.isInHierarchy = isInHierarchy
        self.importedFrom = importedFrom
    }

    /// Its ancestors from the root down, and then the class itself.
    var lineage: [StoredClass] { (parent?.lineage ?? []) + [self] }
    var root: StoredClass { parent?.root ?? self }
    var allAttributes: [StoredAttribute] { parent.map { $0.allAttributes + attributes } ?? attributes }
    /// Nil if it is abstract.
    var ownClass: Concrete? { concreteClasses.first { $0.id == id } }

    func attribute(named name: String) -> StoredAttribute? {
        attributes.first { $0.name == name } ?? parent?.attribute(named: name)
    }

    /// What a generated struct stands for, if its class is in a hierarchy.
    var withoutDescendants: StoredClass? {
        guard isInHierarchy, let ownClass else { return nil }
        return StoredClass(
            id: id, name: name, key: "=" + name, table: table, parent: parent, attributes: attributes,
            uniqueKeys: uniqueKeys, indexes: indexes, concreteClasses: [ownClass], isInHierarchy: true)
    }

    /// Whether its table has rows of other classes too.
    var sharesTable: Bool {
        isInHierarchy && (key != name || concreteClasses.count < root.concreteClasses.count)
    }

    /// Tells its objects from the other rows of its table, if there can be any.
    ///
    /// - Parameter prefix: An alias with its dot, after a `+` if no index is to be used.
    func filter(_ prefix: String = "") -> String? {
        sharesTable ? Self.test(prefix, isAmong: concreteClasses) : nil
    }

    /// Picks its object with the identity `value`.
    func condition(onRowID value: String) -> String {
        "\(quoted(Self.rowID)) = \(value)" + (filter("+").map { " AND " + $0 } ?? "")
    }

    /// Whether a row of its table has one of `classes`, even if that table has no class column.
    func test(_ prefix: String, isAmong classes: [Concrete]) -> String {
        isInHierarchy ? Self.test(prefix, isAmong: classes) : classes.isEmpty ? "0" : "1"
    }

    static func test(_ prefix: String, isAmong classes: [Concrete]) -> String {
        "\(prefix)\(quoted(classColumn)) IN (\(classes.map { textLiteral($0.tag) }.joined(separator: ", ")))"
    }
}
