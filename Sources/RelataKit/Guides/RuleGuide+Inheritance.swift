import RelataSchema

extension RuleGuide {
    static let circularInheritance: RuleGuide = RuleGuide(
        summary: "a class is its own ancestor",
        reason: """
            `inherits` names a class's one parent, and following the parents must end at a
            class that has none. Remove `inherits` from the class that is meant to be the root.
            """,
        wrong: """
            classes:
              Item: {inherits: Episode}
              Episode: {inherits: Item}
            """,
        right: """
            classes:
              Item: {}
              Episode: {inherits: Item}
            """)

    static let emptyAbstract: RuleGuide = RuleGuide(
        summary: "an abstract class has no concrete descendant",
        reason: """
            An abstract class has no objects of its own, only those of its descendants. If
            all of those are abstract too, or there are none, nothing can ever be stored in
            it or linked to it. Add a subclass, or remove `abstract`.
            """,
        wrong: """
            classes:
              Item: {abstract: true}
            """,
        right: """
            classes:
              Item: {abstract: true}
              Episode: {inherits: Item}
            """)
}
