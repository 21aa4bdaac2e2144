import TestSupport
import Testing

@testable import RelataGenerator
@testable import RelataKit

struct UnifiedDiffTests {
    @Test func writesHunksWithContext() {
        let old = (1...12).map { "\($0)\n" }.joined()
        let new = "1\nx\n" + (3...12).map(String.init).joined(separator: "\n")
        #expect(
            UnifiedDiff.text(from: Array(old.utf8), to: Array(new.utf8), path: "f") == """
                --- f
                +++ f
                @@ -1,5 +1,5 @@
                 1
                -2
                +x
                 3
                 4
                 5
                @@ -9,4 +9,4 @@
                 9
                 10
                 11
                -12
                +12
                \\ No newline at end of file

                """)
    }

    /// With a budget of 3 most searches give up and start again; with 256 none does, and the script is the shortest.
    @Test(arguments: [3, 256])
    func everyScriptLeadsFromOldToNew(budget: Int) {
        var random = SeededGenerator(seed: 4)
        func lines() -> [Int] {
            (0..<Int.random(in: 0...25, using: &random)).map { _ in Int.random(in: 0...4, using: &random) }
        }
        for _ in 0..<300 {
            let (old, new) = (lines(), lines())
            let script = LineEdit.script(from: old, to: new, budget: budget)
            let (ofOld, ofNew) = (script.filter { $0 != .insert }, script.filter { $0 != .remove })
            let kept = zip(ofOld, old).filter { $0.0 == .keep }.map(\.1)
            #expect(ofOld.count == old.count && ofNew.count == new.count)
            #expect(kept == zip(ofNew, new).filter { $0.0 == .keep }.map(\.1))
            #expect(budget == 3 || script.count - kept.count == new.difference(from: old).count)
        }
    }
}
