import RelataYAML

/// New text for a stretch of a file.
package struct TextEdit: Hashable, Sendable {
    /// Among the scalars of a ``SourceText``.
    package var range: Range<Int>
    package var text: String

    package init(_ range: Range<Int>, _ text: String) {
        self.range = range
        self.text = text
    }

    init(inserting text: String, at offset: Int) {
        self.init(offset..<offset, text)
    }
}

extension [TextEdit] {
    /// In file order. Insertions at one place keep their order.
    var ordered: [TextEdit] {
        sorted { ($0.range.lowerBound, $0.range.upperBound) < ($1.range.lowerBound, $1.range.upperBound) }
    }
}

extension SourceText {
    package func range(of span: SourceSpan) -> Range<Int> {
        guard lines.indices.contains(span.line - 1) else { return scalars.count..<scalars.count }
        let line = lines[span.line - 1]
        let start = min(line.lowerBound + max(0, span.column - 1), line.upperBound)
        return start..<min(start + max(0, span.length), line.upperBound)
    }

    package func position(at offset: Int) -> SourceSpan {
        let index = lines.lastIndex(startingBy: offset)
        return SourceSpan(line: index + 1, column: offset - lines[index].lowerBound + 1, length: 0)
    }

    /// The file after `edits`, which must not overlap, in the encoding that it has now.
    package func applying(_ edits: [TextEdit]) -> [UInt8] {
        var result = String.UnicodeScalarView()
        var copied = 0
        for edit in edits.ordered {
            result += scalars[copied..<edit.range.lowerBound]
            result += edit.text.unicodeScalars
            copied = edit.range.upperBound
        }
        result += scalars[copied...]
        let text = String(result)
        if bytes.starts(with: [0xFF, 0xFE]) {
            return [0xFF, 0xFE] + text.utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] }
        }
        if bytes.starts(with: [0xFE, 0xFF]) {
            return [0xFE, 0xFF] + text.utf16.flatMap { [UInt8($0 >> 8), UInt8($0 & 0xFF)] }
        }
        return (bytes.starts(with: [0xEF, 0xBB, 0xBF]) ? [0xEF, 0xBB, 0xBF] : []) + Array(text.utf8)
    }

    package subscript(range: Range<Int>) -> String {
        String(String.UnicodeScalarView(scalars[range]))
    }

    /// The line that holds `offset`, without its line break.
    package func line(at offset: Int) -> Range<Int> {
        lines[lines.lastIndex(startingBy: offset)]
    }

    /// From the start of the first line of `range` to the start of the line after its last.
    func wholeLines(of range: Range<Int>) -> Range<Int> {
        let next = lines.lastIndex(startingBy: range.upperBound) + 1
        return line(at: range.lowerBound).lowerBound..<(next < lines.count ? lines[next].lowerBound : scalars.count)
    }

    /// What ends the first line.
    var lineBreak: String {
        let first = lines.count > 1 ? self[lines[0].upperBound..<lines[1].lowerBound] : ""
        return first == "\r\n" || first == "\r" ? first : "\n"
    }
}

extension [Range<Int>] {
    /// The last of these lines that begins at or before `offset`.
    package func lastIndex(startingBy offset: Int) -> Int {
        var (low, high) = (0, count - 1)
        while low < high {
            let middle = (low + high + 1) / 2
            if self[middle].lowerBound <= offset { low = middle } else { high = middle - 1 }
        }
        return low
    }
}
