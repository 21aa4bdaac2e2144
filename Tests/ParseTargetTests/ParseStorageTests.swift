import RelataSchema
import TestSupport
import Testing

@testable import RelataGenerator
@testable import RelataKit

/// What a server holds once a schema has been through several versions.
struct ParseStorageTests {
    struct Case: CustomTestStringConvertible {
        var testDescription: String
        var versions: [String]
        /// Each class with every field that it has ever had. A `!` marks one that the server requires.
        var server: String

        init(_ title: String, _ versions: String..., server: String) {
            (testDescription, self.versions, self.server) = (title, versions.map { "classes: " + $0 }, server)
        }
    }

    static let cases: [Case] = [
        Case(
            "names that would be dropped or refused",
            "{A: {attributes: {id: Int?, score: Int?, length: Int?, toString: Int?, é: Int?, x: {type: Int?, storedAs: 1 a}}}}",
            server: "A(id_:Number score_:Number length_:Number toString_:Number x_uE9_:Number x1_u20_a:Number)"),
        Case(
            "renames keep the first name", "{A: {attributes: {a: Int}, relations: {r: A?}}}",
            "{B: {renamedFrom: A, attributes: {b: {type: Int, renamedFrom: a}}, relations: {s: {type: B?, renamedFrom: r}}}}",
            "{B: {storedAs: C, attributes: {b: {type: Int, storedAs: c}}, relations: {s: B?}}}",
            server: "A(a:Number! r:Pointer<A>)"),
        Case(
            "a name is not used twice", "{A: {attributes: {a: Int, b: Int}}}",
            "{A: {attributes: {a: Bool?, c: {type: Int, renamedFrom: b}, b: Date?}}}\ndropped: [A.a]",
            server: "A(a:Number b:Number! a_v2:Boolean b_v2:Date)"),
        Case(
            "old apps need not send a late attribute", "{A: {attributes: {a: Date?, text: String}}}",
            "{A: {attributes: {a: {type: Date, default: now}, text: String, b: {type: UUID, default: random}, c: {type: Int, default: 1}}}}",
            server: "A(a:Date text:String b:String c:Number!)"),
        Case(
            "an inverse moves nothing", "{Z: {relations: {many: [A], own: {type: [A], kind: one-to-many}}}, A: {}}",
            "{Z: {relations: {many: {type: [A], inverse: zs}, own: {type: [A], inverse: z}}}, A: {relations: {zs: [Z], z: Z?}}}",
            server: "Z(many:Relation<A> own:Relation<A>) A()"),
        Case(
            "the end that held the links can go", "{A: {relations: {b: B?}}, B: {relations: {all: [A]}}}",
            "{A: {}, B: {relations: {all: {type: [A], kind: one-to-many}}}}", server: "A(b:Pointer<B>) B()"),
        Case(
            "an order comes beside the links, and an array stays",
            "{A: {relations: {x: [B], y: {type: [B], ordered: true}}}, B: {}}",
            "{A: {relations: {x: {type: [B], ordered: true}, y: [B]}}, B: {}}",
            server: "A(x:Relation<B> y:Array x_v2:Array) B()"),
        Case(
            "storedAs starts afresh where the field cannot go on",
            "{A: {attributes: {a: Int?}, relations: {b: B?}}, B: {}}",
            "{A: {attributes: {a: {type: Decimal?, storedAs: exact}}, relations: {b: {type: [B], storedAs: bs}}}, B: {}}",
            server: "A(a:Number b:Pointer<B> exact:String bs:Relation<B>) B()"),
        Case(
            "a change from before Parse was a target is no obstacle", "{A: {attributes: {a: Int?}}}",
            "{A: {attributes: {a: Decimal?}}}", "{A: {attributes: {a: Decimal?, b: Int?}}}",
            server: "A(a:Number a_v2:String b:Number)"),
    ]

    @Test(arguments: cases)
    func theServerKeepsItsData(_ example: Case) throws {
        let versions = try Versions(example.versions)
        let code = try versions.generator.generate(for: .parse)
        let file = try #require(code.files.first { $0.name == "App.schema.json" })
        #expect(try ServerDefinitions(file.contents).outline == example.server)
    }

    @Test(arguments: [
        ("authenticated", ["requiresAuthentication": true]), ("public", ["*": true]), ("primaryKey", [:]),
    ])
    func permissionsAreStatedForEveryOperation(option: String, granted: [String: Bool]) throws {
        let code = try Generator(schema: "targets: {parse: {permissions: \(option)}}\nclasses: {A: {}}").generate(
            for: .parse)
        let file = try #require(code.files.first { $0.name.hasSuffix(".json") })
        var expected: [String: [String: Bool]] = ["addField": [:]]
        for operation in ["find", "count", "get", "create", "update", "delete"] { expected[operation] = granted }
        #expect(try ServerDefinitions(file.contents).definitions.map(\.classLevelPermissions) == [expected])
    }

    @Test(arguments: [
        "0001-01-01T00:00:00.000Z", "1969-12-31T23:59:59.999Z", "2000-02-29T12:00:00.500Z", "2100-12-31T00:00:00.000Z",
    ])
    func aDefaultDateReachesTheServerUnchanged(text: String) throws {
        let storage = try Versions(["classes: {A: {attributes: {a: {type: Date, default: '\(text)'}}}}"]).storage
        #expect(
            storage.serverDefault(of: storage.schema.classes[0].attributes[0])
                == #""\#(text)""#)
    }
}
