import RelataYAML

/// One entry under a class's `relations`.
package struct RelationEnd: Property {
    package var name: String
    package var span: SourceSpan = .startOfFile
    /// The end's own; the two ends of a pair differ.
    package var identity: Identity = .unassigned
    /// Where the end is declared. Outside this module, ``Schema/side(of:)`` leads from an end to its classes.
    var position: EndPosition
    /// The position in ``Schema/classes`` of the class that this end leads to.
    var targetIndex: Int
    package var cardinality: Cardinality
    package var typeSpan: SourceSpan = .startOfFile
    /// Read from this end.
    package var kind: RelationKind
    /// What happens to the targets when the object that declares this end is deleted.
    package var deleteRule: DeleteRule = .nullify
    package var deleteRuleSpan: SourceSpan?
    package var isOrdered: Bool = false
    /// The position of the paired end among the target class's ends.
    var inverseIndex: Int?
    package var pairing: Pairing = .oneWay
    /// Whether the relation is stored from this end. Exactly one end of every relation is its owner.
    package var isOwner: Bool = true
    /// In a lowered hierarchy: whether the classes that have this optional end require it.
    package var isRequiredOfHolders: Bool = false
    /// If the end leads to a subclass in a lowered hierarchy, the tags of the classes that it accepts.
    package var targetTags: [String]?
    /// What the property that holds its key is called, if not by the derived name.
    package var key: Located<String>?
    package var annotations: Annotations = Annotations()

    init(name: String, at position: EndPosition, targetIndex: Int, cardinality: Cardinality, kind: RelationKind) {
        self.name = name
        self.position = position
        self.targetIndex = targetIndex
        self.cardinality = cardinality
        self.kind = kind
    }

    package var isToMany: Bool { cardinality == .many }
    package var isOneWay: Bool { inverseIndex == nil }

    /// Whether the declaring class stores the target's identity, as ``keyName``.
    package var holdsKey: Bool { isOwner && !isToMany }
    package var keyName: String { key?.value ?? String(joining: name, "ID") }
}

/// Where an end is in a schema.
struct EndPosition: Hashable {
    /// The position of the class that declares it.
    var owner: Int
    var index: Int
}

package enum Cardinality: String, Sendable {
    /// `X`
    case required
    /// `X?`
    case optional
    /// `[X]`
    case many
}

package enum RelationKind: String, CaseIterable, Sendable {
    case oneToOne = "one-to-one"
    case oneToMany = "one-to-many"
    case manyToOne = "many-to-one"
    case manyToMany = "many-to-many"

    /// Whether a target can belong to one object only.
    package var isExclusive: Bool { self == .oneToOne || self == .oneToMany }
}

package enum DeleteRule: String, CaseIterable, Sendable {
    case nullify
    case cascade
    case deny
    case noAction
}

package enum Pairing: Sendable {
    case oneWay
    /// One of the two ends names the other with `inverse`.
    case explicit
    case inferred
}
