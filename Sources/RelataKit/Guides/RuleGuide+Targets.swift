import RelataSchema

extension RuleGuide {
    static let unsupportedOnTarget: RuleGuide = RuleGuide(
        summary: "a selected target can neither do this nor emulate it",
        reason: """
            Relata does not weaken a schema silently. For example, CloudKit cannot keep a
            value unique across devices. Remove the feature, change the target's options, or
            leave the target out.
            """,
        wrong: """
            targets:
              swiftdata: {cloudKit: true}
            classes:
              Book:
                attributes:
                  isbn: {type: String?, unique: true}
            """,
        right: """
            targets:
              swiftdata: {cloudKit: true}
            classes:
              Book:
                attributes:
                  isbn: String?
            """)

    static let limitedOnTarget: RuleGuide = RuleGuide(
        summary: "a selected target does this, but with a limit that you may meet",
        reason: """
            The generated code works, and the message says where it falls short. For example,
            Parse holds numbers as doubles, so it refuses an integer beyond 2^53; ObjectBox has
            no index for a Double, so a key on one reads every object.
            """,
        wrong: """
            targets: [parse]
            classes:
              Account:
                attributes:
                  ceiling: {type: Int64, default: 9223372036854775807}
            """,
        right: """
            targets: [parse]
            classes:
              Account:
                attributes:
                  ceiling: {type: Decimal, default: 9223372036854775807}
            """)

    static let dataLoss: RuleGuide = RuleGuide(
        summary: "a change since the locked version would discard stored data",
        reason: """
            Something in the last locked version is gone from the schema, and users'
            databases still hold its data. If it has a new name, say `renamedFrom` there. If
            the data may be discarded, list it under `dropped`.
            """,
        wrong: Example(
            """
            classes:
              Book:
                attributes:
                  title: String
                  summary: String?
            """,
            lock: .ofSchema(
                """
                classes:
                  Book:
                    attributes:
                      title: String
                      blurb: String?
                """)),
        right: Example(
            """
            classes:
              Book:
                attributes:
                  title: String
                  summary: {type: String?, renamedFrom: blurb}
            """,
            lock: .ofSchema(
                """
                classes:
                  Book:
                    attributes:
                      title: String
                      blurb: String?
                """)))

    static let impossibleMigration: RuleGuide = RuleGuide(
        summary: "stored data cannot be carried over from the locked version",
        reason: """
            Every object that was stored by a locked version needs a valid form in the new
            one. A new required attribute, for example, needs a default for the objects that
            already exist.
            """,
        wrong: Example(
            """
            classes:
              Book:
                attributes:
                  title: String
                  pages: Int
            """,
            lock: .ofSchema(
                """
                classes:
                  Book:
                    attributes:
                      title: String
                """)),
        right: Example(
            """
            classes:
              Book:
                attributes:
                  title: String
                  pages: {type: Int, default: 0}
            """,
            lock: .ofSchema(
                """
                classes:
                  Book:
                    attributes:
                      title: String
                """)))

    static let reusedRawValue: RuleGuide = RuleGuide(
        summary: "a stored raw value may have passed to another case",
        reason: """
            Old data that holds the raw value reads as the case that has it now. A draft
            that would do this is refused, but a locked version cannot be changed. On Parse
            and ObjectBox a dropped case's raw value is never free again, since old data
            does not pass through the versions between. If nobody has installed the version,
            restore the lock file from before it. Otherwise mend the old values, or make
            sure that the target never had them, and turn the warning off. It also appears
            where cases look renamed but may be others: when 'dropped' names a case that the
            lock file lacks, or when an enum and all its cases have new names at once.
            """,
        wrong: Example("targets: [parse]\n" + reusingVersions[2], lock: .ofVersions(reusingVersions)),
        right: Example(
            "targets: [parse]\nrules: {reused-raw-value: off}\n" + reusingVersions[2],
            lock: .ofVersions(reusingVersions)))

    private static let reusingVersions: [String] = [
        "enums: {Status: {cases: {open: 0, cancelled: 1}}}",
        "enums: {Status: {cases: {open: 0}}}\ndropped: [Status.cancelled]",
        "enums: {Status: {cases: {open: 0, paid: 1}}}",
    ].map { $0 + "\nclasses: {Order: {attributes: {status: Status?}}}" }

    static let invalidLock: RuleGuide = RuleGuide(
        summary: "the lock file cannot be read",
        reason: """
            The lock file is damaged, has merge-conflict markers, or was written by a newer
            Relata. It records what users' databases hold, so it is never treated as empty.
            Restore it from version control, or update Relata. After a conflict, keep the
            side that has shipped and run `relata lock` again.
            """,
        wrong: Example(
            """
            classes:
              Book:
                attributes:
                  title: String
            """,
            lock: .text(
                """
                <<<<<<< HEAD
                =======
                >>>>>>> feature
                """)),
        right: Example(
            """
            classes:
              Book:
                attributes:
                  title: String
            """,
            lock: .ofSchema(
                """
                classes:
                  Book:
                    attributes:
                      title: String
                """)))

    static let missingLock: RuleGuide = RuleGuide(
        summary: "ObjectBox code is generated with no lock file",
        reason: """
            ObjectBox knows classes and properties by numbers that must never change, and
            the lock file keeps them. Without it, a later edit of the schema can make a
            database lose data or refuse to open. Run `relata lock` before you ship, and
            commit the file.
            """,
        wrong: """
            targets: [objectbox]
            classes:
              Book:
                attributes:
                  title: String
            """,
        right: Example(
            """
            targets: [objectbox]
            classes:
              Book:
                attributes:
                  title: String
            """,
            lock: .ofSchema(
                """
                targets: [objectbox]
                classes:
                  Book:
                    attributes:
                      title: String
                """)))

    static let incompleteTemplate: RuleGuide = RuleGuide(
        summary: "a template override leaves out something that the schema asks for",
        reason: """
            The code may compile, but it would lack a key, a rule, a raw value or a migration
            of the schema. An override that was copied before the schema needed that part
            can do this. Compare it with the built-in one, which `relata templates` writes out.
            """,
        wrong: Example(
            enumWithRawValue, template: "common/enum",
            "enum {{name}}: {{rawType}} { {{#cases}}case {{name}}; {{/cases}} }"),
        right: Example(
            enumWithRawValue, template: "common/enum",
            "enum {{name}}: {{rawType}} { {{#cases}}case {{name}}{{#rawValue}} = {{.}}{{/rawValue}}; {{/cases}} }"))

    private static let enumWithRawValue: String = """
        enums: {Format: {cases: {softcover: paperback}}}
        classes: {Book: {attributes: {format: Format}}}
        """
}
