import RelataSchema

/// A relation, and the field of the server that holds its links.
///
/// The field never changes, while the ends may. So the class that holds it need not be the one that owns the relation.
struct ParseRelation {
    enum Form: String {
        case pointer
        case array
        case relation

        /// For a relation that is first stored from `end`.
        init(_ end: RelationEnd) {
            self = !end.isToMany ? .pointer : end.isOrdered ? .array : .relation
        }

        var columnType: String {
            switch self {
            case .pointer: "Pointer"
            case .array: "Array"
            case .relation: "Relation"
            }
        }
    }

    var key: String
    var form: Form
    /// The side whose class has the field.
    var holder: RelationSide
    /// The arrays that order each side's links, where the links' own field does not.
    var holderOrderKey: String?
    var targetOrderKey: String?

    var target: RelationSide { holder.other }

    /// Why the field cannot carry the ends, if it cannot.
    var shortcoming: String? {
        if form == .pointer, holder.isToMany { return "a Pointer, which has room for one link" }
        guard target.isRequiredWhereHeld || (holder.isRequiredWhereHeld && form != .pointer) else { return nil }
        return "where they cannot be required: that takes a Pointer in the class that requires them"
    }
}
