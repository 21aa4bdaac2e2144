import Foundation
import RelataMustache
import TestSupport
import Testing

@Suite(.enabled(if: Repository.hasShared, "needs the Mustache specification beside the checkout"))
struct SpecificationTests {
    @Test func everyRequiredExampleRendersAsSpecifiedButForEscapesAndUnknownNames() throws {
        let folder = Repository.shared.appendingPathComponent("mustache-spec")
        let examples = try Repository.files(in: folder, endingIn: ".json").flatMap {
            try JSONDecoder().decode(Module.self, from: Data(contentsOf: $0)).tests
        }
        #expect(examples.count == 136)
        var unknown = 0
        for example in examples {
            let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&amp;", "&")]
            let unescaped = entities.reduce(example.expected) { $0.replacingOccurrences(of: $1.0, with: $1.1) }
            do {
                let text = try render(example.template, example.data.value, partials: example.partials ?? [:])
                #expect(text == unescaped, "\(example.name)")
            } catch let error as TemplateError {
                #expect(error.message.hasPrefix("unknown name") || error.message.hasPrefix("there is no template"))
                unknown += 1
            }
        }
        #expect(unknown == 12, "the examples in which the specification renders what is unknown as nothing")
    }
}

private struct Module: Decodable {
    struct Example: Decodable {
        var name: String
        var data: View
        var template: String
        var partials: [String: String]?
        var expected: String
    }

    var tests: [Example]
}

private struct View: Decodable {
    var value: TemplateValue

    init(from decoder: any Decoder) throws {
        let json = try decoder.singleValueContainer()
        if json.decodeNil() {
            value = .null
        } else if let flag = try? json.decode(Bool.self) {
            value = .flag(flag)
        } else if let number = try? json.decode(Decimal.self) {
            value = .text(number.description)
        } else if let text = try? json.decode(String.self) {
            value = .text(text)
        } else if let items = try? json.decode([View].self) {
            value = .list(items.map(\.value))
        } else {
            value = .record(try json.decode([String: View].self).map { TemplateValue.Field($0, $1.value) })
        }
    }
}
