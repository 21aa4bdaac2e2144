import RelataEditing
import RelataGenerator

/// A document's text as an editor counts it: in UTF-16 units, with lines that only CR and LF end.
///
/// Offsets are those of a `SourceText`, which counts scalars, breaks more lines, and has no byte order mark.
struct EditorText {
    let bytes: [UInt8]
    private let scalars: [Unicode.Scalar]
    private var lines: [Range<Int>] = []

    init(_ text: String) {
        bytes = Array(text.utf8)
        scalars = Array(text.unicodeScalars)
        var start = 0
        for (index, scalar) in scalars.enumerated() where scalar == "\n" || scalar == "\r" {
            if scalar == "\r" || index == 0 || scalars[index - 1] != "\r" { lines.append(start..<index) }
            start = index + 1
        }
        lines.append(start..<scalars.count)
    }

    private var markLength: Int { scalars.first == "\u{FEFF}" ? 1 : 0 }

    func offset(of position: JSON) throws(RequestError) -> Int {
        max(0, try index(of: position) - markLength)
    }

    func range(_ offsets: Range<Int>) -> JSON {
        ["start": position(offsets.lowerBound), "end": position(offsets.upperBound)]
    }

    func json(_ edit: TextEdit) -> JSON {
        ["range": range(edit.range), "newText": .string(edit.text)]
    }

    /// - Parameter change: New text for a range, or without one for the whole document.
    func applying(_ change: JSON) throws(RequestError) -> EditorText {
        guard let text = change["text"].string else { throw RequestError(.invalidParams, "a change has no 'text'") }
        if case .null = change["range"] { return EditorText(text) }
        let (start, end) = (try index(of: change["range"]["start"]), try index(of: change["range"]["end"]))
        guard start <= end else { throw RequestError(.invalidParams, "a range ends before it begins") }
        let (head, tail) = (byteCount(scalars[..<start]), byteCount(scalars[end...]))
        return EditorText(String(decoding: bytes.prefix(head) + text.utf8 + bytes.suffix(tail), as: UTF8.self))
    }

    private func byteCount(_ scalars: ArraySlice<Unicode.Scalar>) -> Int {
        scalars.reduce(0) { $0 + UTF8.width($1) }
    }

    /// A position past the end of its line means that end, as the protocol says.
    private func index(of position: JSON) throws(RequestError) -> Int {
        guard let number = position["line"].integer, var units = position["character"].integer, number >= 0, units >= 0
        else { throw RequestError(.invalidParams, "a position needs a 'line' and a 'character' of 0 or more") }
        guard number < lines.count else { return scalars.count }
        for index in lines[number] {
            units -= UTF16.width(scalars[index])
            if units < 0 { return index }
        }
        return lines[number].upperBound
    }

    private func position(_ offset: Int) -> JSON {
        let index = min(offset + markLength, scalars.count)
        let number = lines.lastIndex(startingBy: index)
        let units = scalars[lines[number].lowerBound..<index].reduce(0) { $0 + UTF16.width($1) }
        return ["line": .integer(number), "character": .integer(units)]
    }
}
