import RelataKit
import RelataSchema
import TestSupport
import Testing

struct RuleGuideTests {
    @Test(arguments: DiagnosticCode.allCases)
    func examplesRaiseWhatTheyClaim(code: DiagnosticCode) {
        let guide = code.guide
        #expect(load(guide.wrong.schema).codes == (code.isRaisedByLoader ? [code] : []))
        #expect(load(guide.right.schema).report() == "")
        for case .ofSchema(let shipped) in [guide.wrong.lock, guide.right.lock] {
            #expect(load(shipped).report() == "")
        }
    }

    @Test func explanationShowsReasonLevelAndExamples() throws {
        try expectGolden(DiagnosticCode.unsafeNullify.explanation + "\n", at: "Tests/Diagnostics/explanation.txt")
    }

    @Test func referenceIsFresh() throws {
        let rows = DiagnosticCode.allCases.map { code in
            let level = code.defaultSeverity.rawValue + (code.isAdjustable ? ", adjustable" : "")
            return "| [`\(code.rawValue)`](#\(code.rawValue)) | \(level) | \(sentence(code.guide.summary)) |"
        }
        let introduction = """
            <!-- Generated from Sources/RelataSchema/Guides by the tests, with RELATA_UPDATE_GOLDENS=1. -->

            # Diagnostics

            One run reports every independent problem in file order, each with its code and a fix.
            `relata explain CODE` prints a code's section of this page. A schema's [`rules`](schema.md#rules) sets
            the adjustable codes to `error`, `warning` or `off`.

            | Code | Level | Meaning |
            |---|---|---|
            \(rows.joined(separator: "\n"))
            """
        let page = ([introduction] + DiagnosticCode.allCases.flatMap(section)).joined(separator: "\n\n")
        try expectGolden(page + "\n", at: "docs/rules.md")
    }

    @Test func schemaPageNamesEveryKeyAndType() throws {
        let page = try Repository.text(at: "docs/schema.md")
        let words = SchemaKey.allCases.map(\.rawValue) + Scalar.allCases.map(\.rawValue)
        #expect(words.filter { !page.contains("`\($0)`") } == [])
    }

    private func section(for code: DiagnosticCode) -> [String] {
        let guide = code.guide
        let listings = guide.listings.map { heading, text in
            let isTemplate = [guide.wrong, guide.right].contains { $0.template?.text == text }
            let language =
                isTemplate || guide.wrong.lock == .text(text)
                ? "text" : heading.hasPrefix("Wrong") ? "yaml invalid" : "yaml"
            return "\(heading):\n\n```\(language)\n\(text)\n```"
        }
        return ["## \(code.rawValue)", "\(sentence(guide.summary)). \(code.levelDescription)", guide.reason] + listings
    }

    private func sentence(_ text: String) -> String {
        text.prefix(1).uppercased() + text.dropFirst()
    }
}
