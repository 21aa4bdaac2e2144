import RelataKit
import TestSupport
import Testing

/// What the three targets without inheritance say of a hierarchy, and of a change to one.
struct LoweringTests {
    private static let targets: [Generator.Target] = [.swiftData, .parse, .objectBox]

    private func errors(_ schemas: String..., on target: Generator.Target) throws -> [String] {
        let lock = try ShippedVersions.lock(after: schemas.dropLast())
        return Generator(schema: schemas[schemas.count - 1], lock: lock).validate(for: target).filter(\.isError).map {
            "\($0.code): " + $0.message.replacingOccurrences(of: "the \(target) target ", with: "")
        }
    }

    private func family(_ a: String = "", _ b: String = "", rest: String = "") -> String {
        "classes:\n  Item: {attributes: {title: String?}}\n  A: {inherits: Item, \(a)}\n  B: {inherits: Item, \(b)}\n\(rest)"
    }

    @Test(arguments: targets)
    func siblingsShareOnlyAnAttributeOfOneType(target: Generator.Target) throws {
        #expect(try errors(family("attributes: {x: Int}", "attributes: {x: Int?}"), on: target) == [])
        for other in ["attributes: {x: String}", "relations: {x: {type: Item?, inverse: none}}"] {
            let clash = family("attributes: {x: Int}", other)
            #expect(
                try errors(clash, on: target) == [
                    "name-collision: 'B.x' and 'A.x' would have one name in 'Item', which holds its whole hierarchy on \(target)"
                ])
            #expect(try errors(clash + "targets: {\(target): {rename: {B.x: x2}}}", on: target) == [])
            #expect(try errors(clash, on: .sqlite) == [])
        }
    }

    @Test(arguments: targets)
    func whatOneClassCannotKeepIsRefused(target: Generator.Target) throws {
        #expect(try errors(family("attributes: {x: {type: Int, unique: true}}"), on: target) == [])
        let shared = family("attributes: {x: {type: Int, unique: true}}", "attributes: {x: Int}")
        #expect(
            try errors(shared, on: target) == [
                "unsupported-on-target: cannot keep this key for 'A' alone, as 'B' has the same properties"
            ])
        #expect(try errors(family("unique: [[title]]"), on: target).count == 1)
        #expect(
            try errors("classes: {Item: {abstract: true}}", on: target) == [
                "unsupported-on-target: cannot store 'Item', which has no concrete class"
            ])
        #expect(
            try errors(family(rest: "enums: {ItemConcreteClass: [a]}"), on: target) == [
                "name-collision: 'ItemConcreteClass' is the enum of the classes of 'Item' on \(target)"
            ])
    }

    @Test func parseHasOneSetOfPermissionsForAHierarchy() throws {
        #expect(try errors(family(rest: "targets: {parse: {permissions: {Item: public}}}"), on: .parse) == [])
        #expect(
            try errors(family(rest: "targets: {parse: {permissions: {A: public}}}"), on: .parse) == [
                "unsupported-on-target: cannot give the subclass 'A' permissions of its own"
            ])
        #expect(
            try errors(family(rest: "targets: {parse: {user: A}}"), on: .parse) == [
                "unsupported-on-target: cannot have its user class in a hierarchy"
            ])
    }

    @Test(arguments: targets)
    func aSharedPropertyCannotBeSplit(target: Generator.Target) throws {
        let older = family("attributes: {x: Int?}", "attributes: {x: Int?}")
        let newer = family("attributes: {x: Int?}", "attributes: {y: {type: Int?, renamedFrom: x}}")
        let found = try errors(older, newer, on: target)
        #expect(found.count == 1 && found[0].hasPrefix("unsupported-on-target: cannot move the values of"), "\(found)")
    }

    @Test func aServerCannotCheckOrDeleteOneClassesObjects() throws {
        let link = "  Pin: {relations: {to: {type: TARGET?, inverse: none}}}"
        let changes = [
            (
                family(rest: link.replacingOccurrences(of: "TARGET", with: "Item")),
                family(rest: link.replacingOccurrences(of: "TARGET", with: "A")),
                "check that no B is linked in 'Pin.to'"
            ),
            (
                family("relations: {pin: Pin?}", rest: "  Pin: {}"), family("relations: {pin: Pin}", rest: "  Pin: {}"),
                "check that every A has a link in 'A.pin'"
            ),
            (family(), family("abstract: true"), "check that 'A' has no objects"),
            (
                family(rest: "  C: {inherits: A}"), family(rest: "dropped: [C]"),
                "delete the objects of the subclass 'C'"
            ),
        ]
        for (older, newer, refusal) in changes {
            let found = try errors(older, newer, on: .parse)
            #expect(found.first?.hasPrefix("unsupported-on-target: cannot " + refusal) == true, "\(found)")
            #expect(try errors(older, newer, on: .objectBox) + errors(older, newer, on: .swiftData) == [])
        }
    }

    @Test func aServerCannotDiscardOneClassesValues() throws {
        let older = family("attributes: {x: Int?}", "attributes: {x: Int?}")
        let newer = family("attributes: {x: Int?}", rest: "dropped: [B.x]")
        #expect(
            try errors(older, newer, on: .parse) == [
                "unsupported-on-target: cannot discard the values of 'x' for 'B' alone"
            ])
        #expect(try errors(older, newer, on: .objectBox) + errors(older, newer, on: .swiftData) == [])
    }

    /// The lowered identities are replayed from the lock file, in which classes are sorted by name.
    @Test(arguments: 2...5)
    func lockingARandomHistoryChangesNoOutput(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        var schema = RandomHierarchy(name: "R", using: &random)
        var (lock, generatedCount) = (try ShippedVersions.lock(after: [schema.yaml]), 0)
        for _ in 0..<10 {
            var next = schema
            next.edit(using: &random)
            guard next.makeLockable(after: lock) else { continue }
            let newLock = try ShippedVersions.lock(after: [next.yaml], onto: lock)
            for target in Self.targets {
                let draft = Generator(schema: next.yaml, lock: lock)
                guard !draft.validate(for: target).contains(where: \.isError) else { continue }
                let locked = Generator(schema: next.yaml, lock: newLock)
                #expect(try draft.generate(for: target).files == locked.generate(for: target).files, "\(next.yaml)")
                generatedCount += 1
            }
            (schema, lock) = (next, newLock)
        }
        #expect(generatedCount > 0)
    }

    @Test func anOverrideWithoutTheChecksIsWarnedOf() throws {
        let scratch = try ScratchFolder()
        try scratch.write(Release.first.text(at: "Templates/parse/saving.mustache"), to: "parse/saving.mustache")
        func warnings(_ schema: String) throws -> [String] {
            try Generator(schema: "name: A1\n" + schema).generate(for: .parse, templates: scratch.url.path).warnings
                .map(\.message)
        }
        #expect(try warnings(family()) == ["it lacks the checks of a hierarchy's classes, and so does A1Store.swift"])
        #expect(try warnings("classes: {Item: {}}") == [])
    }
}
