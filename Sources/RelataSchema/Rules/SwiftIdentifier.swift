/// Swift's grammar of identifiers, without the raw identifiers that only Swift 6.2 and later accept.
package enum SwiftIdentifier {
    /// Keywords pass: backticks make them identifiers.
    package static func isWellFormed(_ name: String) -> Bool {
        if name.utf8.first?.isASCIILetter == true, name.allBytes({ $0.isASCIILetter || $0.isASCIIDigit }) {
            return true
        }
        guard let first = name.unicodeScalars.first else { return false }
        return canBegin(first) && name.unicodeScalars.allSatisfy(canContinue)
    }

    /// An identifier made of the words in `text`, if it has any: `my-app` gives `myApp`.
    static func camelCased(_ text: String) -> String? {
        let words = text.unicodeScalars.split { !canContinue($0) || $0 == "$" }.map { String($0) }
        guard let first = words.first else { return nil }
        return first + words.dropFirst().map(capitalized).joined()
    }

    package static func capitalized(_ word: String) -> String {
        word.prefix(1).uppercased() + word.dropFirst()
    }

    private static func canBegin(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar.value {
        case 0x24, 0x30...0x39, 0x300...0x36F, 0x1DC0...0x1DFF, 0x20D0...0x20FF, 0xFE20...0xFE2F: false
        default: canContinue(scalar)
        }
    }

    package static func canContinue(_ scalar: Unicode.Scalar) -> Bool {
        if scalar.isASCII {
            let byte = UInt8(ascii: scalar)
            return byte.isASCIILetter || byte.isASCIIDigit || scalar == "_" || scalar == "$"
        }
        switch scalar.value {
        case 0xA8, 0xAA, 0xAD, 0xAF, 0xB2...0xB5, 0xB7...0xBA, 0xBC...0xBE, 0xC0...0xD6, 0xD8...0xF6, 0xF8...0x167F,
            0x1681...0x180D, 0x180F...0x1FFF, 0x200B...0x200D, 0x202A...0x202E, 0x203F...0x2040, 0x2054,
            0x2060...0x218F, 0x2460...0x24FF, 0x2776...0x2793, 0x2C00...0x2DFF, 0x2E80...0x2FFF, 0x3004...0x3007,
            0x3021...0x302F, 0x3031...0xD7FF, 0xF900...0xFD3D, 0xFD40...0xFDCF, 0xFDF0...0xFE44, 0xFE47...0xFFF8:
            return true
        default:
            return (0x10000...0xEFFFD).contains(scalar.value) && scalar.value & 0xFFFF <= 0xFFFD
        }
    }
}
