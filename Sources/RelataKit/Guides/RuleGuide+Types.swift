import RelataSchema

extension RuleGuide {
    static let unknownType: RuleGuide = RuleGuide(
        summary: "a type is neither built in nor declared",
        reason: """
            An attribute's type is built in, or declared under `enums` or `structs`. A
            relation's type is declared under `classes`. Letter case matters, and the order
            of declarations does not.
            """,
        wrong: """
            classes:
              Book:
                attributes:
                  title: Strng
            """,
        right: """
            classes:
              Book:
                attributes:
                  title: String
            """)

    static let misplacedProperty: RuleGuide = RuleGuide(
        summary: "a class is used as a value, or a value as a relation",
        reason: """
            An attribute is a value kept inside its row. A relation links objects that each
            have an identity. So a class belongs under `relations` and never in a struct,
            and every other type belongs under `attributes`.
            """,
        wrong: """
            classes:
              Book:
                attributes:
                  author: Author?
              Author: {}
            """,
        right: """
            classes:
              Book:
                relations:
                  author: Author?
              Author: {}
            """)

    static let invalidDefault: RuleGuide = RuleGuide(
        summary: "a default is not a value of its attribute's type",
        reason: """
            A default becomes a Swift literal, so it must be of the declared type and within
            its range. Besides literals there are enum cases, `now` for a `Date` and
            `random` for a `UUID`.
            """,
        wrong: """
            classes:
              Book:
                attributes:
                  words: {type: Int16, default: 70000}
            """,
        right: """
            classes:
              Book:
                attributes:
                  words: {type: Int32, default: 70000}
            """)

    static let invalidConstraint: RuleGuide = RuleGuide(
        summary: "a constraint does not suit its attribute",
        reason: """
            `min` and `max` bound a number or a date. `minLength` and `maxLength` bound the
            length of text, bytes or a collection. `pattern` is a regular expression for
            text, and must compile. A lower bound cannot be above its upper one.
            """,
        wrong: """
            classes:
              Book:
                attributes:
                  title: {type: String, max: 200}
            """,
        right: """
            classes:
              Book:
                attributes:
                  title: {type: String, maxLength: 200}
            """)

    static let recursiveStruct: RuleGuide = RuleGuide(
        summary: "a struct contains itself",
        reason: """
            A Swift struct holds its attributes inline, optional ones too, so one that
            contains itself would have no finite size. A collection breaks the ring, and so
            does a class with a relation.
            """,
        wrong: """
            structs:
              Section:
                attributes:
                  next: Section?
            classes:
              Book:
                attributes:
                  contents: Section
            """,
        right: """
            structs:
              Section:
                attributes:
                  subsections: [Section]
            classes:
              Book:
                attributes:
                  contents: Section
            """)

    static let invalidIndex: RuleGuide = RuleGuide(
        summary: "an index or unique key names something that the class does not store",
        reason: """
            A key is made of attributes, and of to-one relations whose key the class holds,
            each named once. A to-many has no single value to compare, and a one-to-one that
            is stored from its other end is unique already. Only text can be 'searchable'.
            """,
        wrong: """
            classes:
              Book:
                attributes:
                  title: String
                indexes: [[name]]
            """,
        right: """
            classes:
              Book:
                attributes:
                  title: String
                indexes: [[title]]
            """)
}
