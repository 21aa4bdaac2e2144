/// Finds comments that look like text, as `#888888` does: one space before the `#`, and none after it.
struct TightComments {
    /// Nil if the file has nothing of the kind, which spares most files from being decoded.
    private let source: SourceText?

    init(in text: [UInt8]) {
        let hash = UInt8(ascii: "#")
        let mayHaveOne = text.withUnsafeBufferPointer { bytes in
            bytes.indices.dropFirst().contains { index in
                bytes[index] == hash && (bytes[index - 1] == 0x20 || bytes[index - 1] == 0x09)
                    && (index + 1 == bytes.count || bytes[index + 1] != 0x20)
            }
        }
        source = mayHaveOne ? SourceText(text) : nil
    }

    /// Whether one follows an unquoted value that ends before `end`. After no value at all, more spaces count too.
    func followsValue(endingAt end: SourceSpan, isBlank: Bool) -> Bool {
        guard let rest = source?.line(end.line).dropFirst(end.column - 1) else { return false }
        let comment = rest.drop { $0 == " " || $0 == "\t" }
        guard comment.first == "#", isBlank || rest.count - comment.count == 1 else { return false }
        return comment.drop { $0 == "#" }.first?.properties.isWhitespace != true
    }
}
