import Foundation

/// One story of links and deletes from a `.scenarios` file in Tests/Schemas, which every target must tell alike.
package struct Scenario: Sendable, CustomStringConvertible {
    /// `hub.parts`
    package struct End: Hashable, Sendable {
        package var object: String
        package var name: String

        package init(object: String, name: String) {
            self.object = object
            self.name = name
        }
    }

    package indirect enum Step: Sendable {
        /// Stores a new object, with its required link if its class has one.
        case new(className: String, name: String, link: (end: String, target: String)?)
        case add(End, String)
        case remove(End, String)
        case replace(End, [String])
        case set(End, String?)
        case delete(String)
        /// The step must throw, and change nothing.
        case refused(Step)
        case stored([String])
        case gone([String])
        /// The end leads to exactly these objects; in this order if it is ordered.
        case links(End, [String])
    }

    private struct Malformed: Error {
        var line: [String]
    }

    package var title: String
    package var steps: [Step] = []

    package var description: String { title }

    package static var all: [Scenario] {
        get throws { try all(of: "Kinds") }
    }

    package static func all(of schema: String) throws -> [Scenario] {
        var scenarios: [Scenario] = []
        for line in try Repository.text(at: "Tests/Schemas/\(schema).scenarios").split(separator: "\n") {
            let words = line.split(separator: " ").map(String.init)
            if words.first == "scenario" {
                scenarios.append(Scenario(title: words.dropFirst().joined(separator: " ")))
            } else if !line.hasPrefix("#") {
                scenarios[scenarios.count - 1].steps.append(try step(words))
            }
        }
        return scenarios
    }

    private static func step(_ words: [String]) throws -> Step {
        guard words.count >= 2 else { throw Malformed(line: words) }
        let path = words[1].components(separatedBy: ".")
        let end = End(object: path[0], name: path[path.count - 1])
        let names = Array(words.dropFirst(2))
        switch (words[0], names.count) {
        case ("new", 1): return .new(className: words[1], name: names[0], link: nil)
        case ("new", 2):
            let link = names[1].components(separatedBy: "=")
            return .new(className: words[1], name: names[0], link: (link[0], link[link.count - 1]))
        case ("add", 1): return .add(end, names[0])
        case ("remove", 1): return .remove(end, names[0])
        case ("replace", _): return .replace(end, names)
        case ("set", 0...1): return .set(end, names.first)
        case ("delete", 0): return .delete(words[1])
        case ("refused", _): return .refused(try step(Array(words.dropFirst())))
        case ("stored", _): return .stored([words[1]] + names)
        case ("gone", _): return .gone([words[1]] + names)
        case ("links", _): return .links(end, names)
        default: throw Malformed(line: words)
        }
    }
}
