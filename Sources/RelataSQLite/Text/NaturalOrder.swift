/// The order of a list of files: without regard to case or diacritics, and with each run of digits as a number.
enum NaturalOrder {
    /// Bytes that sort as `text` should.
    static func key(of text: String) -> [UInt8] {
        let digits = UInt8(ascii: "0")...UInt8(ascii: "9")
        var rest = Array(Folding.all.applied(to: text).utf8)[...]
        var key: [UInt8] = []
        while let byte = rest.first {
            let run = rest.prefix(while: digits.contains)
            rest = rest.dropFirst(max(run.count, 1))
            guard !run.isEmpty else {
                // Spaces and punctuation come before digits and letters.
                let isPunctuation = byte < 0x80 && !Character(Unicode.Scalar(byte)).isLetter
                key += isPunctuation ? [1, byte] : [byte]
                continue
            }
            // A number with more digits is the greater one.
            let number = run.drop { $0 == digits.lowerBound }
            key.append(digits.lowerBound)
            withUnsafeBytes(of: UInt32(clamping: number.count).bigEndian) { key += $0 }
            key += number
        }
        // Texts that differ only in what is left out still have a fixed order.
        return key + [0] + text.utf8
    }
}
