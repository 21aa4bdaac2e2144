/// A relation as seen from one of its two classes. A one-way relation has two sides too, though only one is declared.
package struct RelationSide: Sendable {
    /// Tells apart the sides of one version, whatever they are called.
    package struct ID: Hashable, Sendable {
        /// The identity of the end that stores the relation.
        package var relation: Identity
        package var isOwner: Bool

        package var other: ID { ID(relation: relation, isOwner: !isOwner) }
    }

    private let classes: [ModelClass]
    /// Of the side's own end, or else of the one-way end that leads here.
    private let position: EndPosition
    private let isDeclared: Bool

    private var nearestEnd: RelationEnd { classes[position.owner].ends[position.index] }

    package var id: ID { ID(relation: owningEnd.identity, isOwner: isOwner) }

    /// The class whose objects have this side's links.
    package var modelClass: ModelClass { classes[isDeclared ? position.owner : nearestEnd.targetIndex] }

    /// What the class declares for this side. The far side of a one-way relation has nothing.
    package var end: RelationEnd? { isDeclared ? nearestEnd : nil }

    /// The same relation as seen from the class that this side leads to.
    package var other: RelationSide {
        let end = nearestEnd
        guard let index = end.inverseIndex else {
            return RelationSide(classes: classes, position: position, isDeclared: !isDeclared)
        }
        return RelationSide(
            classes: classes, position: EndPosition(owner: end.targetIndex, index: index), isDeclared: true)
    }

    /// Whether the relation is stored from this side.
    package var isOwner: Bool { isDeclared && nearestEnd.isOwner }

    /// The end that the relation is stored from, on this side or the other.
    package var owningEnd: RelationEnd { nearestEnd.isOwner ? nearestEnd : other.nearestEnd }

    /// How many links one object of the class has.
    package var cardinality: Cardinality {
        isDeclared ? nearestEnd.cardinality : nearestEnd.kind.isExclusive ? .optional : .many
    }

    package var isToMany: Bool { cardinality == .many }
    package var isRequired: Bool { cardinality == .required }
    package var isOrdered: Bool { isDeclared && nearestEnd.isOrdered }

    /// What deleting an object of the class does. No target leaves a link dangling, so `noAction` is `nullify` here.
    package var deleteRule: DeleteRule {
        !isDeclared || nearestEnd.deleteRule == .noAction ? .nullify : nearestEnd.deleteRule
    }

    /// The end that stands for this side in messages: its own, or else the one-way end that leads here.
    package var name: QualifiedName { QualifiedName(type: classes[position.owner].name, member: nearestEnd.name) }
}

extension RelationSide {
    fileprivate init(_ end: RelationEnd, among classes: [ModelClass]) {
        self.init(classes: classes, position: end.position, isDeclared: true)
    }
}

extension Schema {
    /// The side that `end` declares.
    package func side(of end: RelationEnd) -> RelationSide {
        RelationSide(end, among: classes)
    }

    /// Every relation once, as the side that stores it, in file order.
    package var relations: [RelationSide] {
        classes.flatMap { $0.ends.lazy.filter(\.isOwner).map(side) }
    }

    /// The sides of each class: those that it declares, and then the far sides of the one-way relations to it.
    package var sidesByClass: [Identity: [RelationSide]] {
        var sides: [Identity: [RelationSide]] = [:]
        for modelClass in classes { sides[modelClass.identity] = modelClass.ends.map(side) }
        for end in classes.lazy.flatMap(\.ends) where end.isOneWay {
            sides[target(of: end).identity]?.append(side(of: end).other)
        }
        return sides
    }
}
