import RelataSchema

/// Names of which no two may differ in letter case alone.
struct NameSpace {
    private var taken: Set<String>

    init(_ names: [String] = []) {
        taken = Set(names.map { $0.lowercased() })
    }

    mutating func claim(_ wanted: String) -> String {
        var (name, number) = (wanted, 1)
        while !taken.insert(name.lowercased()).inserted {
            number += 1
            name = wanted + String(number)
        }
        return name
    }
}

/// Turns the names of other programs into those that a Swift programmer would choose.
enum SwiftNames {
    private static let acronyms: Set<String> = ["id", "url", "uuid", "json", "html"]
    private static let longest = 100
    private static let irregular: KeyValuePairs<String, String> = [
        "person": "people", "child": "children", "index": "indices",
    ]
    private static let uncountable: Set<String> = [
        "news", "series", "species", "staff", "data", "media", "settings", "metadata",
    ]
    /// Plurals that only look as if they ended in "ies" or "es".
    private static let regular: Set<String> = [
        "movies", "cookies", "caches", "niches", "calories", "houses", "warehouses", "causes",
    ]

    /// `order_details`, `OrderDetails` and `ORDER DETAILS` all give "order" and "details".
    static func words(in name: String) -> [String] {
        var words: [String] = []
        let scalars = Array(name.unicodeScalars.prefix(longest))
        var startsWord = true
        for (place, scalar) in scalars.enumerated() {
            guard SwiftIdentifier.canContinue(scalar), scalar != "_", scalar != "$",
                scalar.properties.generalCategory != .format
            else {
                startsWord = true
                continue
            }
            let followsLowercase = place > 0 && !scalars[place - 1].properties.isUppercase
            let endsAcronym = place + 1 < scalars.count && scalars[place + 1].properties.isLowercase
            if startsWord || (scalar.properties.isUppercase && (followsLowercase || endsAcronym)) { words.append("") }
            words[words.count - 1] += String(scalar).lowercased()
            startsWord = false
        }
        return words
    }

    static func property(_ words: [String]) -> String {
        identifier((words.first ?? "") + words.dropFirst().map(capitalized).joined(), or: "value")
    }

    static func type(_ words: [String]) -> String {
        identifier(words.map(capitalized).joined(), or: "Item")
    }

    /// A name that is good Swift already stays as it is.
    static func keeping(_ name: String, else made: ([String]) -> String) -> String {
        SwiftIdentifier.isWellFormed(name) && name.utf8.count <= longest ? name : made(words(in: name))
    }

    static func singular(_ words: [String]) -> [String] {
        guard let word = words.last, !uncountable.contains(word) else { return words }
        func without(_ count: Int) -> String { String(word.dropLast(count)) }
        let single =
            if let known = irregular.first(where: { $0.value == word }) {
                known.key
            } else if regular.contains(word) {
                without(1)
            } else if word.hasSuffix("ies"), word.count > 4 {
                without(3) + "y"
            } else if ["sses", "xes", "ches", "shes", "uses"].contains(where: word.hasSuffix) {
                without(2)
            } else {
                word.hasSuffix("s") && word.count > 2 && !["ss", "us", "is"].contains(where: word.hasSuffix)
                    ? without(1) : word
            }
        return words.dropLast() + [single]
    }

    static func plural(_ words: [String]) -> [String] {
        guard let word = words.last, !uncountable.contains(word) else { return words }
        let many: String =
            if let known = irregular.first(where: { $0.key == word }) {
                known.value
            } else if word.hasSuffix("y"), !["ay", "ey", "oy", "uy"].contains(where: word.hasSuffix) {
                "\(word.dropLast())ies"
            } else {
                word + (["s", "x", "ch", "sh"].contains(where: word.hasSuffix) ? "es" : "s")
            }
        return words.dropLast() + [many]
    }

    private static func capitalized(_ word: String) -> String {
        acronyms.contains(word) ? word.uppercased() : SwiftIdentifier.capitalized(word)
    }

    private static func identifier(_ name: String, or stem: String) -> String {
        SwiftIdentifier.isWellFormed(name) ? name : stem + name
    }
}
