/// What the tables of a version have only while its steps run: the old values, and the schema's defaults.
struct Scaffold: Sendable {
    /// The SQL function that gives a default, by its place in ``defaulted``.
    static let defaultFunction: String = "relata_default"

    /// For each table, the columns of its old form that stay readable.
    var oldColumns: [String: [String]] = [:]
    /// The ids of the attributes whose every value comes from a step.
    var written: Set<String> = []
    private(set) var defaulted: [StoredAttribute] = []
    private var places: [String: Int] = [:]

    /// What a step calls an old column or table, quoted.
    static func oldName(of name: String) -> String { quoted("old_" + name) }

    mutating func addDefault(of attribute: StoredAttribute) {
        places[attribute.id] = defaulted.count
        defaulted.append(attribute)
    }

    func defaultClause(of attribute: StoredAttribute) -> String? {
        places[attribute.id].map { " DEFAULT (\(Self.defaultFunction)(\($0)))" }
    }
}
