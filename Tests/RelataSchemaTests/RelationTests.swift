import RelataSchema
import Testing

struct RelationTests {
    /// Each relation as its owner, its kind from there, and how it was paired.
    private func relations(_ schema: Schema) -> String {
        schema.relations.map { relation in
            let inverse = relation.other.end.map { " \(relation.owningEnd.pairing) \($0.name) \($0.kind.rawValue)" }
            return "\(relation.owningEnd.name) \(relation.owningEnd.kind.rawValue)\(inverse ?? "")"
        }
        .joined(separator: "; ")
    }

    @Test(arguments: [
        ("b: B?", "", "b many-to-one"),
        ("b: [B]", "", "b many-to-many"),
        ("b: {type: B, kind: 1:1}", "", "b one-to-one"),
        ("b: {type: [B], kind: 1:N}", "", "b one-to-many"),
        ("b: B?, c: [B]", "", "b many-to-one; c many-to-many"),
        ("b: [B]", "a: A?", "a many-to-one inferred b one-to-many"),
        ("b: [B]", "a: [A]", "b many-to-many inferred a many-to-many"),
        ("b: B?", "a: A?", "b one-to-one inferred a one-to-one"),
        ("b: [B]", "a: A", "a many-to-one; b many-to-many"),
        ("b: {type: [B], inverse: none}", "a: A?", "a many-to-one; b many-to-many"),
        ("b: [B]", "a: {type: A?, inverse: b}", "a many-to-one explicit b one-to-many"),
        ("b: {type: B?, inverse: a}", "a: A?", "a one-to-one explicit b one-to-one"),
        ("b: {type: [B], inverse: a}", "a: [A]", "a many-to-many explicit b many-to-many"),
        ("b: {type: B?, deleteRule: deny}", "a: {type: A, inverse: b}", "a one-to-one explicit b one-to-one"),
        ("b: {type: B?, inverse: a}", "a: {type: A?, inverse: b}", "b one-to-one explicit a one-to-one"),
        ("b: {type: [B], inverse: B.none}", "none: A?", "none many-to-one explicit b one-to-many"),
        (
            "b: {type: [B], inverse: a}, c: [B]", "a: A?, d: A?",
            "a many-to-one explicit b one-to-many; d many-to-one inferred c one-to-many"
        ),
        ("next: A?", "", "next many-to-one"),
        (
            "up: A?, down: {type: [A], inverse: up}, top: A?", "",
            "up many-to-one explicit down one-to-many; top many-to-one"
        ),
    ])
    func pairsAndStores(endsOfA: String, endsOfB: String, expected: String) throws {
        // B comes first, to show that the order of classes decides nothing.
        let classes = "classes: {B: {relations: {\(endsOfB)}}, A: {relations: {\(endsOfA)}}}"
        #expect(relations(try resolved("rules: {circular-inverse: off}\n\(classes)")) == expected)
    }

    @Test func keysAreResolvedWithoutRepeats() throws {
        let model = try resolved(
            """
            classes:
              A:
                attributes: {x: {type: Int, unique: true, index: true}, y: {type: Int, index: yes, unique: no}}
                relations: {b: B?}
                unique: [[x], [b, y]]
                indexes: [y, [b, y], [y, b]]
              B:
            """
        ).classes[0]
        #expect(model.uniqueKeys.map { model.members(of: $0).map(\.name) } == [["x"], ["b", "y"]])
        #expect(model.indexes.map { model.members(of: $0).map(\.name) } == [["y"], ["y", "b"]])
    }
}
