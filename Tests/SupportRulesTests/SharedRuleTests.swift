import RelataSchema
import TestSupport
import Testing

@testable import SupportRules

/// The delete walk and the linking rules that the targets emit, with no SDK below them.
struct SharedRuleTests {
    private let classes: [String: MemoryGraph.Class]
    private var graph = MemoryGraph()

    init() throws {
        let yaml = try Repository.text(at: "Tests/Schemas/Kinds.relata.yaml")
        let schema = try ShippedVersions.evolution(of: yaml, lock: nil).history.current.schema
        let sides = schema.sidesByClass
        classes = Dictionary(
            uniqueKeysWithValues: schema.classes.map { ($0.name, .init(sides: sides[$0.identity] ?? [])) })
    }

    @Test(arguments: try Scenario.all)
    mutating func theScenariosHold(scenario: Scenario) throws {
        for step in scenario.steps { try run(step) }
    }

    @Test mutating func aCascadeCanBeOfAnyDepth() throws {
        for number in 0..<5_000 {
            try run(.new(className: "Spoke", name: "\(number)", link: number == 0 ? nil : ("parent", "\(number - 1)")))
        }
        try run(.delete("1"))
        #expect(Array(graph.objects.keys) == ["0"])
    }

    @Test mutating func aMoveNeedsAMemberAnIndexAndAnOrder() throws {
        for (name, className) in [("hub", "Hub"), ("a", "Spoke"), ("b", "Spoke"), ("c", "Spoke")] {
            try run(.new(className: className, name: name, link: nil))
        }
        let (ordered, unordered) = try (
            side(.init(object: "hub", name: "owned")), side(.init(object: "hub", name: "loose"))
        )
        graph.link(["a", "b"], to: "hub", at: ordered)
        let refusals = [("b", 0, ordered), ("c", 0, ordered), ("a", 2, ordered), ("a", 0, unordered)].map {
            graph.move($0, to: $1, of: "hub", at: $2).map { "\($0)" }
        }
        #expect(refusals == [nil, "notAMember", "outOfRange(count: 2)", "unordered"])
        #expect(graph.targets(of: "hub", at: ordered) == ["b", "a"])
    }

    private func side(_ end: Scenario.End) throws -> Side {
        try #require(graph.objects[end.object]?.sides.first { $0.side.end?.name == end.name })
    }

    private mutating func run(_ step: Scenario.Step) throws {
        var deleted: [String] = []
        switch step {
        case .new(let className, let name, let link):
            let modelClass = try #require(classes[className])
            graph.objects[name] = modelClass
            if let link { try graph.link([link.target], to: name, at: side(.init(object: name, name: link.end))) }
        case .add(let end, let name): try graph.link([name], to: end.object, at: side(end))
        case .remove(let end, let name): try graph.unlink([name], from: end.object, at: side(end))
        case .replace(let end, let names): try graph.replace(with: names, of: end.object, at: side(end))
        case .set(let end, let name): try graph.replace(with: name.map { [$0] } ?? [], of: end.object, at: side(end))
        case .delete(let name): deleted = [name]
        case .refused(let inner):
            var trial = self
            #expect(throws: MemoryGraph.Refusal.self) { try trial.run(inner) }
        case .stored(let names): #expect(names.allSatisfy { graph.objects[$0] != nil }, "\(names)")
        case .gone(let names): #expect(names.allSatisfy { graph.objects[$0] == nil }, "\(names)")
        case .links(let end, let names):
            let side = try side(end)
            let found = graph.targets(of: end.object, at: side)
            #expect(side.isOrdered ? found == names : found.sorted() == names.sorted(), "\(end): \(found)")
        }
        try graph.commit(deleting: deleted)
    }
}
