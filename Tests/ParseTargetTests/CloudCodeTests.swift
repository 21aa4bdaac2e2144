import Foundation
import RelataSchema
import TestSupport
import Testing

@testable import RelataGenerator
@testable import RelataKit

/// Runs the goldens' Cloud Code under Node, against a fake of the server's API.
@Suite(.enabled(if: Subprocess.isInstalled("node"), "needs Node"))
struct CloudCodeTests {
    @Test func theRulesHoldForAClientThatKeepsNone() async throws {
        // Unlinking is the client's work, so Cloud Code has a part only in the scenarios that delete.
        let scenarios = try Scenario.all.filter { $0.steps.contains(where: deletes) }
        let input: JSON = [
            "ends": try ends(),
            "scenarios": .array(
                scenarios.map { scenario in
                    [
                        "title": .string(scenario.title),
                        "steps": .array(scenario.steps.map { .array(words($0).map(JSON.string)) }),
                    ]
                }),
        ]
        let folder = try ScratchFolder()
        let file = try folder.write(input.text, to: "scenarios.json")
        let run = try await Subprocess.run([
            "node", "--test-reporter=tap", "\(ParsePaths.programs)/Server/cloud-tests.js", ParsePaths.golden, file,
        ])
        withExtendedLifetime(folder) {}
        #expect(run.status == 0, "\(run)")
        #expect(!scenarios.isEmpty && scenarios.allSatisfy { run.output.contains(" - \($0.title)\n") })
    }

    private func deletes(_ step: Scenario.Step) -> Bool {
        switch step {
        case .delete, .refused(.delete): true
        default: false
        }
    }

    /// Those scenarios use `set` and `replace` only on ends that are still empty.
    private func words(_ step: Scenario.Step) -> [String] {
        switch step {
        case .new(let className, let name, let link):
            ["new", className, name] + (link.map { [$0.end, $0.target] } ?? [])
        case .add(let end, let name), .set(let end, let name?): ["link", end.object, end.name, name]
        case .replace(let end, let names): ["link", end.object, end.name] + names
        case .remove(let end, let name): ["unlink", end.object, end.name, name]
        case .set(_, nil): ["clear"]
        case .delete(let name): ["delete", name]
        case .refused(let step): ["refused"] + words(step)
        case .stored(let names): ["stored"] + names
        case .gone(let names): ["gone"] + names
        case .links(let end, let names): ["links", end.object, end.name] + names
        }
    }

    /// Where each end of Kinds is stored.
    private func ends() throws -> JSON {
        let storage = try Versions.kinds.storage
        return .object(
            storage.relations.flatMap { relation in
                [(relation.holder, relation.target, true), (relation.target, relation.holder, false)]
                    .compactMap { near, far, isHolder -> JSON.Member? in
                        guard let end = near.end else { return nil }
                        let storage: JSON = [
                            "key": .string(relation.key), "form": .string(relation.form.rawValue),
                            "isHolder": .bool(isHolder), "target": .string(far.modelClass.name),
                            "orderKey": (isHolder ? relation.holderOrderKey : relation.targetOrderKey).map(JSON.string)
                                ?? .null,
                            "farOrderKey": (isHolder ? relation.targetOrderKey : relation.holderOrderKey).map(
                                JSON.string) ?? .null,
                        ]
                        return (near.modelClass.name + "." + end.name, storage)
                    }
            })
    }
}
