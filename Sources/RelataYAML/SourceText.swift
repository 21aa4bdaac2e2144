/// The lines of a file, for showing a position in it. Nothing is decoded until a line is asked for.
package final class SourceText {
    package let bytes: [UInt8]
    /// Without a byte order mark.
    package private(set) lazy var scalars: [Unicode.Scalar] = Array(
        String(decoding: TextDecoding.utf8(Array(bytes.prefix(YAMLLimits.bytes))), as: UTF8.self).unicodeScalars)
    /// Where each line is among ``scalars``, without its line break.
    package private(set) lazy var lines: [Range<Int>] = Self.lines(in: scalars)

    package init(_ bytes: [UInt8]) {
        self.bytes = bytes
    }

    /// Counts the empty line after a final line break.
    package var lineCount: Int { lines.count }

    /// The line `number`, counted from 1, without its line break. It is empty if there is no such line.
    package func line(_ number: Int) -> ArraySlice<Unicode.Scalar> {
        lines.indices.contains(number - 1) ? scalars[lines[number - 1]] : []
    }

    /// Breaks lines wherever libyaml does.
    private static func lines(in scalars: [Unicode.Scalar]) -> [Range<Int>] {
        var lines: [Range<Int>] = []
        var start = 0
        var index = 0
        while index < scalars.count {
            let value = scalars[index].value
            if value == 0x0A || value == 0x0D || value == 0x85 || value == 0x2028 || value == 0x2029 {
                lines.append(start..<index)
                if value == 0x0D, index + 1 < scalars.count, scalars[index + 1] == "\n" { index += 1 }
                start = index + 1
            }
            index += 1
        }
        return lines + [start..<scalars.count]
    }
}
