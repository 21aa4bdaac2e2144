import RelataSchema

extension RuleGuide {
    static let unsafeNullify: RuleGuide = RuleGuide(
        summary: "a delete would clear a required link",
        reason: """
            The rule on `School.students` says what happens to the students when a school is
            deleted. `nullify`, the default, and `noAction` leave them with no school, which
            a required link forbids. Make the link optional, or choose `cascade` or `deny`.
            If `rules` lowers this diagnostic, such a delete is refused at run time.
            """,
        wrong: """
            classes:
              School:
                relations:
                  students: {type: [Student], inverse: school}
              Student:
                relations:
                  school: School
            """,
        right: """
            classes:
              School:
                relations:
                  students: {type: [Student], inverse: school, deleteRule: cascade}
              Student:
                relations:
                  school: School
            """)

    static let requiredCycle: RuleGuide = RuleGuide(
        summary: "required relations form a ring",
        reason: """
            An object can be stored only after the objects that it requires. In a ring each
            waits for the next, so none can be first. Make one link optional, and set it
            once the objects exist.
            """,
        wrong: """
            classes:
              Company:
                relations:
                  office: Office
              Office:
                relations:
                  manager: Manager
              Manager:
                relations:
                  employer: Company
            """,
        right: """
            classes:
              Company:
                relations:
                  office: Office
              Office:
                relations:
                  manager: Manager
              Manager:
                relations:
                  employer: Company?
            """)

    static let cascadeToShared: RuleGuide = RuleGuide(
        summary: "`cascade` deletes objects that others may share",
        reason: """
            On a many-to-one or many-to-many end, deleting one object deletes targets that
            others are still linked to. Usually the rule belongs on the other end. If a
            one-way end owns its targets, say so with `kind: one-to-one` or
            `kind: one-to-many`.
            """,
        wrong: """
            classes:
              Album:
                relations:
                  artist: {type: Artist?, deleteRule: cascade}
              Artist:
                relations:
                  albums: [Album]
            """,
        right: """
            classes:
              Album:
                relations:
                  artist: Artist?
              Artist:
                relations:
                  albums: {type: [Album], deleteRule: cascade}
            """)

    static let danglingLink: RuleGuide = RuleGuide(
        summary: "`noAction` asks for links to a deleted object",
        reason: """
            `noAction` asks a delete to leave the linked objects pointing at nothing. No
            target does that: each removes the links, as `nullify` does, so write that.
            """,
        wrong: """
            classes:
              School:
                relations:
                  students: {type: [Student], deleteRule: noAction}
              Student:
                relations:
                  school: School?
            """,
        right: """
            classes:
              School:
                relations:
                  students: {type: [Student], deleteRule: nullify}
              Student:
                relations:
                  school: School?
            """)
}
