import RelataSchema

extension RuleGuide {
    static let circularInverse: RuleGuide = RuleGuide(
        summary: "both ends declare `inverse`, or an end names itself",
        reason: """
            One `inverse` pairs two ends, and SwiftData does not compile with one on each.
            If `rules` lowers this diagnostic, two ends that name each other are paired. An
            end that names itself is always an error: a symmetric relation needs two ends,
            or a single one-way end.
            """,
        wrong: """
            classes:
              School:
                relations:
                  students: {type: [Student], inverse: school}
              Student:
                relations:
                  school: {type: School?, inverse: students}
            """,
        right: """
            classes:
              School:
                relations:
                  students: {type: [Student], inverse: school}
              Student:
                relations:
                  school: School?
            """)

    static let unknownInverse: RuleGuide = RuleGuide(
        summary: "`inverse` names a relation that the other class does not have",
        reason: """
            `inverse` pairs two ends that are both declared; it does not create the other
            one. Name an entry under the other class's `relations`, or write `inverse: none`
            for a one-way relation.
            """,
        wrong: """
            classes:
              School:
                relations:
                  students: {type: [Student], inverse: shcool}
              Student:
                relations:
                  school: School?
            """,
        right: """
            classes:
              School:
                relations:
                  students: {type: [Student], inverse: school}
              Student:
                relations:
                  school: School?
            """)

    static let inverseMismatch: RuleGuide = RuleGuide(
        summary: "the end that `inverse` names cannot be paired with this one",
        reason: """
            A pair is exactly two ends that lead to each other's classes. The named end
            leads to another class, says `inverse: none`, names a third end, or is already
            the inverse of another.
            """,
        wrong: """
            classes:
              Airport:
                relations:
                  departures: {type: [Flight], inverse: origin}
                  arrivals: {type: [Flight], inverse: origin}
              Flight:
                relations:
                  origin: Airport?
            """,
        right: """
            classes:
              Airport:
                relations:
                  departures: {type: [Flight], inverse: origin}
                  arrivals: {type: [Flight], inverse: destination}
              Flight:
                relations:
                  origin: Airport?
                  destination: Airport?
            """)

    static let ambiguousInverse: RuleGuide = RuleGuide(
        summary: "ends could be paired in more than one way",
        reason: """
            Ends with no `inverse` are paired only when two different classes have exactly
            one each way. With more, or with two from a class to itself, a wrong guess would
            link the wrong objects. Say which ends are pairs with `inverse`, and which are
            one-way with `inverse: none`.
            """,
        wrong: """
            classes:
              Airport:
                relations:
                  departures: [Flight]
              Flight:
                relations:
                  origin: Airport?
                  destination: Airport?
            """,
        right: """
            classes:
              Airport:
                relations:
                  departures: {type: [Flight], inverse: origin}
              Flight:
                relations:
                  origin: Airport?
                  destination: Airport?
            """)

    static let kindMismatch: RuleGuide = RuleGuide(
        summary: "`kind` contradicts the types of the ends",
        reason: """
            A kind is read from the class that declares the end: `School.students` is
            one-to-many, and `Student.school` is many-to-one. For a pair it follows from the
            two types, so `kind` is only a check. On a one-way end it says whether a target
            can be shared.
            """,
        wrong: """
            classes:
              Book:
                relations:
                  authors: {type: [Author], kind: one-to-many}
              Author:
                relations:
                  books: [Book]
            """,
        right: """
            classes:
              Book:
                relations:
                  authors: {type: [Author], kind: many-to-many}
              Author:
                relations:
                  books: [Book]
            """)

    static let inverseNotInferred: RuleGuide = RuleGuide(
        summary: "two ends face each other, but are not paired",
        reason: """
            Opposite ends are paired automatically only if neither is a required to-one,
            since that pair needs a delete rule that only you can choose. Until then they
            are two separate relations: setting a student's `school` does not add the
            student to `students`. Pair them with `inverse`, or keep them apart with
            `inverse: none`.
            """,
        wrong: """
            classes:
              School:
                relations:
                  students: [Student]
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
}
