/// What a comparison of texts leaves out of account.
struct Folding: OptionSet, Sendable {
    let rawValue: UInt8

    static let letterCase: Folding = Folding(rawValue: 1)
    static let diacritics: Folding = Folding(rawValue: 2)
    static let all: Folding = [.letterCase, .diacritics]

    /// The name of the SQL function that folds so, and of the collation that compares so.
    var sqlName: String {
        self == .all ? "relata_fold" : self == .letterCase ? "relata_case_fold" : "relata_diacritic_fold"
    }

    func applied(to text: String) -> String {
        let text = contains(.letterCase) ? text.caseFolded : text
        return contains(.diacritics) ? Diacritics.removed(from: text) : text
    }
}

extension String {
    var isASCII: Bool { utf8.allSatisfy { $0 < 0x80 } }

    /// Equal for texts that Unicode's full case folding makes equal, such as "STRASSE" and "straße".
    var caseFolded: String {
        guard !isASCII else {
            // `lowercased()` looks each letter up in Unicode's tables.
            return String(decoding: utf8.map { (0x41...0x5A).contains($0) ? $0 + 0x20 : $0 }, as: UTF8.self)
        }
        var folded = ""
        for scalar in unicodeScalars {
            // Swift has no folding, but the way through upper case comes to the same, save for Turkish's dotless i.
            if scalar == "ı" || !scalar.properties.changesWhenCaseMapped {
                folded.unicodeScalars.append(scalar)
            } else {
                folded += scalar.properties.lowercaseMapping.uppercased().lowercased()
            }
        }
        return folded
    }
}
