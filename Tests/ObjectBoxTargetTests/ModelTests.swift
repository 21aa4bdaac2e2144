import RelataSchema
import TestSupport
import Testing

@testable import RelataGenerator
@testable import RelataKit

struct ModelTests {
    /// Every id and uid of the last schema, and its fingerprints, by the names of what they belong to.
    private func numbers(_ schemas: String...) throws -> [String: String] {
        let history = try ShippedVersions.evolution(
            of: #require(schemas.last), lock: ShippedVersions.lock(after: schemas.dropLast())
        )
        .history
        let (model, schema) = (ObjectBoxReplay(history).model, history.current.schema)
        var numbers = [
            "fingerprints": "\(model.fingerprints)",
            "last": "\([model.lastEntity, model.lastIndex, model.lastRelation])",
        ]
        for modelClass in schema.classes {
            numbers[modelClass.name] = model.entities[modelClass.identity].map {
                "\($0.id.literal) \($0.lastProperty.id)"
            }
            for attribute in modelClass.attributes {
                numbers["\(modelClass.name).\(attribute.name)"] = model.columns[attribute.identity]?.id.literal
            }
            for end in modelClass.ends where end.isOwner {
                numbers["\(modelClass.name).\(end.name)"] = model.links[end.identity].map { "\($0.storage)" }
            }
        }
        return numbers
    }

    @Test
    func fileOrderPlaysNoPart() throws {
        let forward = """
            classes:
              A: {attributes: {x: {type: Int, index: true}, y: {type: Date, index: true}}, relations: {b: B?, bs: [B]}}
              B: {attributes: {z: Int}, relations: {peers: {type: [B], ordered: true}}}
            """
        let backward = """
            classes:
              B: {relations: {peers: {type: [B], ordered: true}}, attributes: {z: Int}}
              A: {relations: {bs: [B], b: B?}, attributes: {y: {type: Date, index: true}, x: {type: Int, index: true}}}
            """
        #expect(try numbers(forward) == numbers(backward))
    }

    @Test(arguments: [("B?", "[A]"), ("[B]", "[A]"), ("{type: B?, kind: one-to-one}", "A?")])
    func anInverseChangesNothingThatIsStored(end: String, inverse: String) throws {
        let oneWay = "classes: {B: , A: {relations: {z: \(end)}}}"
        let paired = "classes: {B: {relations: {a: \(inverse)}}, A: {relations: {z: \(end)}}}"
        #expect(try numbers(oneWay) == numbers(oneWay, paired))
    }

    @Test
    func aRenameKeepsItsNumbersAndARemovedIDIsNotUsedAgain() throws {
        let first = "classes: {A: {attributes: {x: Int, y: Int}}}"
        let second = "{classes: {B: {renamedFrom: A, attributes: {z: {type: Int, renamedFrom: x}}}}, dropped: [A.y]}"
        let (old, new) = try (numbers(first), numbers(first, second, "classes: {B: {attributes: {z: Int, y: Int?}}}"))
        #expect(new["B.z"] == old["A.x"] && old["A.x"] != nil)
        #expect(try numbers(first, second)["B"] == old["A"])
        #expect(new["B.y"]?.hasPrefix("(4, ") == true)
    }

    @Test(arguments: [
        ("attributes: {x: String?}", "attributes: {x: UUID?}"),
        ("attributes: {x: \"[Bool]?\"}", "attributes: {x: \"[Date]?\"}"),
        ("relations: {x: A?}", "relations: {x: B?}"),
        ("relations: {x: [A]}", "relations: {x: [B]}"),
    ])
    func anEditedDraftGetsOtherNumbers(draft: String, edited: String) throws {
        let locked = "classes: {A: , B: }"
        let (first, second) = try (
            numbers(locked, "classes: {A: {\(draft)}, B: }"), numbers(locked, "classes: {A: {\(edited)}, B: }")
        )
        #expect(first["A.x"] != second["A.x"])
        #expect(first["fingerprints"] != second["fingerprints"])
    }
}
