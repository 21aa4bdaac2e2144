/// The order of a list of files: without regard to case or diacritics, and with each run of digits as a number.
enum NaturalOrder {
    /// Bytes that sort as `text` should.
    static func key(of text: String) -> [UInt8] {
        let digits = UInt8(ascii: "0")...UInt8(ascii: "9")
        let letters = UInt8(ascii: "a")...UInt8(ascii: "z")
        var rest = Array(Folding.all.applied(to: text).utf8)[...]
        var key: [UInt8] = []
        key.reserveCapacity(3 * rest.count)
        while let byte = rest.first {
            guard digits.contains(byte) else {
                // Spaces and punctuation come before digits and letters.
                if byte < 0x80, !letters.contains(byte) { key.append(1) }
                key.append(rest.removeFirst())
                continue
            }
            let run = rest.prefix(while: digits.contains)
            rest = rest.dropFirst(run.count)
            // A number with more digits is the greater one.
            let number = run.drop { $0 == digits.lowerBound }
            key.append(digits.lowerBound)
            withUnsafeBytes(of: UInt32(clamping: number.count).bigEndian) { key += $0 }
            key += number
        }
        // Texts that differ only in what is left out still have a fixed order.
        key.append(0)
        key += text.utf8
        return key
    }
}
