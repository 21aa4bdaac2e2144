import RelataGenerator
import RelataKit
import RelataSchema

/// Tests/Schemas/Family.scenarios as Swift for one target, since each spells a hierarchy in its own way.
package struct FamilyProgram {
    /// An end of an object.
    package struct End {
        package var object: String
        package var name: String
        package var isToMany: Bool
        /// Whether the object's own row holds the link.
        package var holdsKey: Bool
        /// The SQLite types of the class that declares it, and of its target.
        package var declarer: String
        package var target: String
    }

    /// How a target says each step. An object is a variable with its own name, and `store` is a fresh store.
    package protocol Dialect {
        var opening: String { get }

        /// - Parameter factory: What makes an object of the class where hierarchies are lowered.
        func new(_ className: String, factory: String, name: String, link: (end: String, target: String)?) -> String
        func add(_ member: String, to end: End) -> String
        func remove(_ member: String, from end: End) -> String
        func replace(_ end: End, with members: [String]) -> String
        func set(_ end: End, to target: String?) -> String
        func delete(_ object: String) -> String
        /// A Bool.
        func isStored(_ object: String) -> String
        /// The names of what the end leads to.
        func names(at end: End) -> String
    }

    package let generator: Generator
    package let scenarios: [Scenario]
    private let schema: Schema

    package init() throws {
        let path = SampleSchemas.path("Family")
        generator = try Generator(contentsOfFile: path)
        scenarios = try Scenario.all(of: "Family")
        schema = try Compilation(SchemaSource(reading: path)).schema ?? Schema(name: "")
    }

    /// What `runScenarios()` prints if all is well.
    package var transcript: String { scenarios.map { "passed: \($0.title)\n" }.joined() }

    /// Declares `runScenarios()`.
    package func source(in dialect: some Dialect) -> String {
        let functions = scenarios.enumerated().map { number, scenario in
            let steps = scenario.steps.map { "    " + statement($0, in: dialect) }.joined(separator: "\n")
            return "func scenario\(number)() async throws {\n    \(dialect.opening)\n\(steps)\n"
                + "    print(\"passed: \(scenario.title)\")\n}\n"
        }
        return """
            struct Mismatch: Error { var line: Int, found: String }
            func same<Value: Equatable>(_ found: Value, _ wanted: Value, line: Int = #line) throws {
                guard found == wanted else { throw Mismatch(line: line, found: "\\(found)") }
            }
            func refused(_ codes: String..., line: Int = #line, body: () async throws -> Void) async throws {
                do { try await body() } catch {
                    let code = Mirror(reflecting: error).descendant("code").map { "\\($0)" } ?? ""
                    if codes.contains(code) { return }
                    throw Mismatch(line: line, found: "\\(error)")
                }
                throw Mismatch(line: line, found: "no refusal")
            }
            \(functions.joined())
            func runScenarios() async throws {
                \(scenarios.indices.map { "try await scenario\($0)()" }.joined(separator: "\n    "))
            }

            """
    }

    private func statement(_ step: Scenario.Step, in dialect: some Dialect) -> String {
        switch step {
        case .new(let className, let name, let link):
            let model = schema.classes.first { $0.name == className } ?? ModelClass(name: className)
            let factory = model.isInHierarchy ? "\(schema.root(of: model).name).\(model.caseName)" : className
            return "let \(name) = \(dialect.new(className, factory: factory, name: name, link: link)); _ = \(name)"
        case .add(let end, let member): return dialect.add(member, to: self.end(end))
        case .remove(let end, let member): return dialect.remove(member, from: self.end(end))
        case .replace(let end, let members): return dialect.replace(self.end(end), with: members)
        case .set(let end, let target): return dialect.set(self.end(end), to: target)
        case .delete(let object): return dialect.delete(object)
        case .refused(let step):
            return
                #"try await refused("wrongClass", "deleteDenied", "requiredLink") { \#(statement(step, in: dialect)) }"#
        case .stored(let objects):
            return objects.map { "try same(\(dialect.isStored($0)), true)" }.joined(separator: "; ")
        case .gone(let objects):
            return objects.map { "try same(\(dialect.isStored($0)), false)" }.joined(separator: "; ")
        case .links(let end, let names): return "try same(\(dialect.names(at: self.end(end))), \(names) as [String])"
        }
    }

    private func end(_ named: Scenario.End) -> End {
        let ends = schema.classes.flatMap(\.ends)
        let end = ends.first { $0.name == named.name } ?? ends[0]
        return End(
            object: named.object, name: named.name, isToMany: end.isToMany, holdsKey: end.holdsKey,
            declarer: schema.declarer(of: .end(end)).familyTypeName, target: schema.target(of: end).familyTypeName)
    }
}

extension FamilyProgram.Dialect {
    /// The call that makes an object where hierarchies are lowered.
    package func call(_ factory: String, name: String, link: (end: String, target: String)?) -> String {
        "\(factory)(name: \"\(name)\"\(link.map { ", \($0.end): \($0.target)" } ?? ""))"
    }
}
