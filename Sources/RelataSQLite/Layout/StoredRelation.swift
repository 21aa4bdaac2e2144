/// A relation, as a table with a column for each side.
///
/// When the owning end is a to-one, that table is the owner's own, with `rowID` on one side and the key on the other.
/// Otherwise it is a link table.
final class StoredRelation: Sendable {
    struct End: Sendable {
        enum Cardinality: String { case required, optional, many }
        enum DeleteRule: String { case nullify, cascade, deny, noAction }

        var id: String
        var name: String
        var cardinality: Cardinality
        var deleteRule: DeleteRule
        var isOrdered: Bool
        /// As ``StoredAttribute/sources``.
        var sources: [String]
        /// The name of the property that holds its key, if that is not the derived one.
        var key: String?
        var filling: Filling?
        var importedFrom: [String: String] = [:]
    }

    let owner: StoredClass
    let target: StoredClass
    let end: End
    let inverse: End?
    /// The name of the key column or of the link table.
    let storedName: String
    /// Whether a target has one owner at most.
    let isExclusive: Bool
    /// The names of its table and of the column for each side, quoted.
    let table: String
    let ownerColumn: String
    let targetColumn: String

    init(owner: StoredClass, target: StoredClass, end: End, inverse: End?, storedName: String, isExclusive: Bool) {
        self.owner = owner
        self.target = target
        self.end = end
        self.inverse = inverse
        self.storedName = storedName
        self.isExclusive = isExclusive
        let isKey = end.cardinality != .many
        self.table = isKey ? owner.quotedTable : quoted(storedName)
        self.ownerColumn = quoted(isKey ? StoredClass.rowID : "ownerID")
        self.targetColumn = quoted(isKey ? storedName : "targetID")
    }

    var isKey: Bool { end.cardinality != .many }
    var isRequired: Bool { end.cardinality == .required }
    var keyProperty: String { end.key ?? end.name + "ID" }

    var forward: Traversal { Traversal(relation: self, isForward: true) }
    var backward: Traversal { Traversal(relation: self, isForward: false) }

    var tableName: String { isKey ? owner.table : storedName }

    /// The quoted column that orders the targets of one owner.
    var targetPosition: String? { end.isOrdered ? quoted("targetPosition") : nil }
    /// The quoted column that orders the owners of one target.
    var ownerPosition: String? {
        inverse?.isOrdered == true ? quoted(isKey ? storedName + "Position" : "ownerPosition") : nil
    }
}

/// A relation, followed in one direction.
struct Traversal: Sendable {
    let relation: StoredRelation
    /// From the owner to the target.
    let isForward: Bool

    var source: StoredClass { isForward ? relation.owner : relation.target }
    var destination: StoredClass { isForward ? relation.target : relation.owner }
    /// Nil against the direction of a one-way relation.
    var end: StoredRelation.End? { isForward ? relation.end : relation.inverse }
    var reversed: Traversal { Traversal(relation: relation, isForward: !isForward) }

    var sourceColumn: String { isForward ? relation.ownerColumn : relation.targetColumn }
    var destinationColumn: String { reversed.sourceColumn }
    /// Orders the destinations of one source.
    var position: String? { isForward ? relation.targetPosition : relation.ownerPosition }
    /// Whether the relation's table is the destination's own, so that reaching it takes no join.
    var endsInOwnTable: Bool { relation.isKey && !isForward }
    /// Whether a source has one destination at most.
    var isToOne: Bool { isForward ? relation.isKey : relation.isExclusive }

    /// `School.students`, for messages.
    var name: String { end.map { "\(source.name).\($0.name)" } ?? reversed.name }

    /// Selects the identities that the source `?1` is linked to.
    var destinationsSQL: String {
        "SELECT \(destinationColumn) FROM \(relation.table) "
            + "WHERE \(sourceColumn) = ?1 AND \(destinationColumn) IS NOT NULL"
    }

    /// Picks the link from the source `?1` to the destination `?2`.
    var pairCondition: String { "\(sourceColumn) = ?1 AND \(destinationColumn) = ?2" }

    /// The position after the last destination of the source in `parameter`.
    func nextPosition(after parameter: String) -> String? {
        position.map {
            "(SELECT coalesce(max(\($0)), 0) + 1 FROM \(relation.table) WHERE \(sourceColumn) = \(parameter))"
        }
    }

    /// Removes the links that meet `condition`. The link must not be required.
    func unlinkSQL(where condition: String) -> String {
        guard relation.isKey else { return "DELETE FROM \(relation.table) WHERE \(condition)" }
        let cleared = [relation.targetColumn, relation.ownerPosition].compactMap { $0.map { "\($0) = NULL" } }
        return "UPDATE \(relation.table) SET \(cleared.joined(separator: ", ")) WHERE \(condition)"
    }
}
