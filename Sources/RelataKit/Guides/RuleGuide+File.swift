import RelataGenerator
import RelataSchema

extension RuleGuide {
    static let yamlSyntax: RuleGuide = RuleGuide(
        summary: "the file is not one YAML document",
        reason: """
            A schema is one YAML or JSON document, in UTF-8 or in UTF-16 with a byte order
            mark. The usual causes are a tab as indentation, an unclosed bracket or quote,
            merge-conflict markers, and two Swift spellings that YAML cannot read: write
            `[String]?` in quotes, and `[:]` as `{}`.
            """,
        wrong: """
            classes:
              Book:
                attributes:
                  tags: [String]?
            """,
        right: """
            classes:
              Book:
                attributes:
                  tags: "[String]?"
            """)

    static let duplicateKey: RuleGuide = RuleGuide(
        summary: "a key appears twice in one map",
        reason: """
            Most YAML readers keep one of the two without a word, which would drop a class
            or a property. A key that overrides one merged in with `<<` is not a duplicate.
            """,
        wrong: """
            classes:
              Book:
                attributes:
                  title: String
                  title: String?
            """,
        right: """
            classes:
              Book:
                attributes:
                  title: String
                  subtitle: String?
            """)

    static let unknownKey: RuleGuide = RuleGuide(
        summary: "a key means nothing in this place",
        reason: """
            A misspelt option would otherwise be ignored, and the constraint that it asks
            for would be missing. The same goes for a target, a rule or an entry of `rename`
            that names nothing. Top-level keys that begin with `x-` are free for your own
            use, such as holding anchors.
            """,
        wrong: """
            classes:
              Book:
                attributes:
                  isbn: {type: String, uniqe: true}
            """,
        right: """
            classes:
              Book:
                attributes:
                  isbn: {type: String, unique: true}
            """)

    static let invalidValue: RuleGuide = RuleGuide(
        summary: "a value has the wrong shape, or is not one of the allowed words",
        reason: """
            The message says what was expected. This also covers a schema with no classes,
            an enum with no cases, a property with no type, `ordered` on a to-one, and a
            relation whose type is not `X`, `X?` or `[X]`.
            """,
        wrong: """
            classes:
              School:
                relations:
                  students: {type: [Student], deleteRule: remove}
              Student:
                relations:
                  school: School?
            """,
        right: """
            classes:
              School:
                relations:
                  students: {type: [Student], deleteRule: cascade}
              Student:
                relations:
                  school: School?
            """)

    static let limitExceeded: RuleGuide = RuleGuide(
        summary: "the file is too large or too deeply nested",
        reason: """
            A schema may have 16 MB, 64 levels of nesting, and 5 million nodes once its
            aliases are expanded; long text counts as one more node for every 64 bytes.
            Defaults have the same limits once each struct's own defaults are filled in. An
            alias inside its own anchor would expand for ever.
            """,
        wrong: """
            classes:
              Book:
                attributes: &shared
                  <<: *shared
                  title: String
            """,
        right: """
            x-shared: &shared
              createdAt: Date
            classes:
              Book:
                attributes:
                  <<: *shared
                  title: String
            """)

    static let cutByComment: RuleGuide = RuleGuide(
        summary: "a comment may have taken the end of some text",
        reason: """
            In YAML, a space and a `#` begin a comment, even in the middle of text. Put the
            whole text in quotes. If it is a comment, put a space after the `#`. A value that
            a comment swallows whole, as in `default: #888888`, is an error.
            """,
        wrong: """
            classes:
              Room:
                attributes:
                  name:
                    type: String
                    default: Room #1
            """,
        right: """
            classes:
              Room:
                attributes:
                  name:
                    type: String
                    default: "Room #1"
            """)
}
