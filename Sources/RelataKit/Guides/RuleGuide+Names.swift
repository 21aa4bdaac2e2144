import RelataSchema

extension RuleGuide {
    static let invalidName: RuleGuide = RuleGuide(
        summary: "a name cannot be a Swift identifier",
        reason: """
            Types, properties and enum cases keep their names in Swift. Keywords work,
            because generated code puts them in backticks. Spaces, punctuation and a leading
            digit or `$` do not, and neither do `self`, `Self`, `init`, `Type`, `Protocol`,
            `Any` and `_`. A type or property cannot be called `Swift`, `Foundation`,
            `FoundationEssentials` or `_Concurrency`, nor a property `CodingKeys`, nor a
            case `RawValue`, `AllCases` or `allCases`. Use `storedAs`, or an enum's raw
            values, to keep such a name in storage.
            """,
        wrong: """
            classes:
              Book:
                attributes:
                  page-count: Int
            """,
        right: """
            classes:
              Book:
                attributes:
                  pageCount: {type: Int, storedAs: page-count}
            """)

    static let nameCollision: RuleGuide = RuleGuide(
        summary: "two names would be one in Swift, in storage or on disk",
        reason: """
            Derived names count too: a to-one `school` gives `schoolID` to the class that
            holds its key, every class has `rowID`, and a schema called Library gives
            `LibraryStore`. Stored names are compared without regard to ASCII case. Each
            type has a file, so type names must differ in more than letter case. An enum or
            a struct cannot take the name of a built-in type other than `File` and
            `GeoPoint`.
            """,
        wrong: """
            classes:
              Book:
                attributes:
                  authorID: String
                relations:
                  author: Author?
              Author: {}
            """,
        right: """
            classes:
              Book:
                attributes:
                  authorCode: String
                relations:
                  author: Author?
              Author: {}
            """)

    static let reservedName: RuleGuide = RuleGuide(
        summary: "a selected target cannot carry this name",
        reason: """
            Some frameworks give a name a meaning of their own, and then fail to compile,
            crash or drop the value. Choose another name, or use the target's `rename` to
            change it on that target alone.
            """,
        wrong: """
            targets: [swiftdata]
            classes:
              Book:
                attributes:
                  description: String
            """,
        right: """
            targets:
              swiftdata:
                rename: {Book.description: summary}
            classes:
              Book:
                attributes:
                  description: String
            """)
}
