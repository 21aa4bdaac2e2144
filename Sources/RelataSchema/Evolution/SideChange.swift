/// What becomes of the links on one side of a relation that two versions both have.
package struct SideChange: Sendable {
    package let old: RelationSide
    package let new: RelationSide

    /// The change of the relation's other side.
    package var other: SideChange { SideChange(old: old.other, new: new.other) }

    /// Whether the relation is now stored from its other side, so that owners and targets change places.
    package var isFlipped: Bool { old.isOwner != new.isOwner }

    package var becomesToOne: Bool { old.isToMany && !new.isToMany }
    package var becomesToMany: Bool { !old.isToMany && new.isToMany }
    package var becomesRequired: Bool { !old.isRequired && new.isRequired }

    /// Whether links that were allowed may be allowed no longer, so that the stored ones must be checked.
    package var isNarrowed: Bool { becomesToOne || becomesRequired }
}

extension SchemaDifference {
    /// A relation holds the links of its owning end's earlier form, or else of its inverse's.
    package func change(of side: RelationSide) -> SideChange? {
        guard side.isOwner else { return change(of: side.other)?.other }
        let old =
            earlier(side.owningEnd).map(older.schema.side)
            ?? side.other.end.flatMap(earlier).map { older.schema.side(of: $0).other }
        return old.map { SideChange(old: $0, new: side) }
    }
}
