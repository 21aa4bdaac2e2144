extension String {
    /// SQL ignores the case of ASCII letters in names.
    func isSameName(as other: String) -> Bool {
        func folded(_ byte: UInt8) -> UInt8 { (0x41...0x5A).contains(byte) ? byte + 0x20 : byte }
        return utf8.elementsEqual(other.utf8) { folded($0) == folded($1) }
    }

    /// How often this SQL has `word` apart from other letters, in any case.
    func count(ofWord word: String) -> Int {
        let (text, word) = (Array(lowercased().utf8), Array(word.lowercased().utf8))
        func isInWord(_ position: Int) -> Bool {
            guard text.indices.contains(position) else { return false }
            let character = Character(Unicode.Scalar(text[position]))
            return character.isLetter || character.isNumber || character == "_"
        }
        return text.indices.count { text[$0...].starts(with: word) && !isInWord($0 - 1) && !isInWord($0 + word.count) }
    }
}
