/// The unit that a search matches: a word, or one character of a script that is written without spaces.
///
/// Search indexes hold these, so what this type does to text is part of the file format.
struct SearchToken {
    private enum Kind { case spaced, unspaced, mark, gap }

    /// Without case or diacritics. Its only ASCII characters are letters and digits.
    var text: String
    var range: Range<String.Index>
    var isUnspaced: Bool

    static func all(in text: String) -> [SearchToken] {
        let scalars = text.unicodeScalars
        var tokens: [SearchToken] = []
        var open: (start: String.Index, kind: Kind)?
        func close(at end: String.Index) {
            guard let (start, kind) = open.take() else { return }
            let folded = fold(String(scalars[start..<end]))
            tokens.append(SearchToken(text: folded, range: start..<end, isUnspaced: kind == .unspaced))
        }
        for index in scalars.indices {
            let kind = kind(of: scalars[index])
            if kind == .mark || (kind == .spaced && open?.kind == .spaced) { continue }
            close(at: index)
            if kind != .gap { open = (index, kind) }
        }
        close(at: scalars.endIndex)
        return tokens
    }

    /// What an index holds for `text`, for SQLite's `ascii` tokenizer to split again.
    static func indexed(_ text: String) -> String {
        // That tokenizer splits and folds ASCII just as this type does.
        guard !text.isASCII else { return text }
        var (result, previous): (String, SearchToken?) = ("", nil)
        for token in all(in: text) {
            // A token that no search has keeps a phrase from matching across a gap.
            if let previous {
                result += previous.isUnspaced && token.isUnspaced && !token.continues(previous) ? " · " : " "
            }
            result += token.text
            previous = token
        }
        return result
    }

    /// Whether it is the next character of the same run.
    func continues(_ previous: SearchToken) -> Bool {
        isUnspaced && previous.isUnspaced && previous.range.upperBound == range.lowerBound
    }

    private static func kind(of scalar: Unicode.Scalar) -> Kind {
        switch scalar.value {
        case 0x30...0x39, 0x41...0x5A, 0x61...0x7A: return .spaced
        case ..<0x80: return .gap
        // The soft hyphen, the joiners, and the vowels and final consonants of decomposed Hangul.
        case 0xAD, 0x200C, 0x200D, 0x1160...0x11FF: return .mark
        default: break
        }
        switch scalar.properties.generalCategory {
        case .nonspacingMark, .spacingMark, .enclosingMark:
            return .mark
        case .uppercaseLetter, .lowercaseLetter, .titlecaseLetter, .modifierLetter, .otherLetter, .decimalNumber,
            .letterNumber:
            return isUnspacedScript(scalar) ? .unspaced : .spaced
        default:
            return scalar.value >= 0x2600 && scalar.properties.isEmoji ? .unspaced : .gap
        }
    }

    private static func isUnspacedScript(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar.value {
        // Thai, Lao, Tibetan, Myanmar, Hangul's letters, and Khmer.
        case 0xE00...0x109F, 0x1100...0x115F, 0x1780...0x17FF: true
        // Kana, Han, Yi, and Hangul, whose compounds have no spaces.
        case 0x3000...0xA4CF, 0xAC00...0xD7A3, 0xF900...0xFAFF, 0xFF66...0xFF9F, 0x20000...0x3FFFF: true
        default: false
        }
    }

    private static func fold(_ word: String) -> String {
        guard !word.isASCII else { return word.caseFolded }
        var values: [UInt32] = []
        for scalar in Folding.all.applied(to: word).unicodeScalars {
            switch scalar.value {
            case 0xAD, 0x200C, 0x200D, 0xFE00...0xFE0F:
                break
            // Full-width letters and digits.
            case 0xFF10...0xFF19, 0xFF41...0xFF5A:
                values.append(scalar.value - 0xFEE0)
            // A Hangul syllable becomes its letters, so that one that is half typed is a prefix.
            case 0xAC00...0xD7A3:
                let place = scalar.value - 0xAC00
                values +=
                    [0x1100 + place / 588, 0x1161 + place % 588 / 28] + (place % 28 == 0 ? [] : [0x11A7 + place % 28])
            case 0x3099, 0x309A:
                if let voiced = values.last.flatMap({ kana($0, voicedBy: scalar) }) {
                    values[values.count - 1] = voiced
                } else {
                    values.append(scalar.value)
                }
            default:
                values.append(scalar.value)
            }
        }
        return String(String.UnicodeScalarView(values.compactMap(Unicode.Scalar.init)))
    }

    /// The one scalar that Unicode takes for the same as `base` and `mark`. It is near the base, or else it is "vu".
    private static func kana(_ base: UInt32, voicedBy mark: Unicode.Scalar) -> UInt32? {
        guard let pair = Unicode.Scalar(base).map({ String($0) + String(mark) }) else { return nil }
        return [base + 1, base + 2, 0x3094, 0x30F4].first { Unicode.Scalar($0).map(String.init) == pair }
    }
}
