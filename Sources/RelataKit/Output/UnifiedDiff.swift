import RelataGenerator

/// The difference between two files, as `diff -u` writes it and `patch -p0` reads it.
enum UnifiedDiff {
    private static let context: Int = 3

    private struct Line {
        var edit: LineEdit
        var text: ArraySlice<UInt8>
        /// How many lines of each file come before this one.
        var oldPosition: Int
        var newPosition: Int
    }

    /// Nil stands for a file that does not exist.
    static func text(from old: [UInt8]?, to new: [UInt8]?, path: String) -> String {
        let lines = aligned(split(old ?? []), split(new ?? []))
        // A tab tells `patch` where a name with spaces ends.
        let label = path.utf8.contains(UInt8(ascii: " ")) ? path + "\t" : path
        var output = Array("--- \(old == nil ? "/dev/null" : label)\n+++ \(new == nil ? "/dev/null" : label)\n".utf8)
        for hunk in hunks(in: lines) {
            let first = lines[hunk.lowerBound]
            let oldRange = range(after: first.oldPosition, count: lines[hunk].count { $0.edit != .insert })
            let newRange = range(after: first.newPosition, count: lines[hunk].count { $0.edit != .remove })
            output += "@@ -\(oldRange) +\(newRange) @@\n".utf8
            for line in lines[hunk] {
                output.append(UInt8(ascii: line.edit == .keep ? " " : line.edit == .remove ? "-" : "+"))
                output += line.text
                if line.text.last != .lineFeed { output += "\n\\ No newline at end of file\n".utf8 }
            }
        }
        return String(decoding: output, as: UTF8.self)
    }

    /// Each line keeps its end.
    private static func split(_ bytes: [UInt8]) -> [ArraySlice<UInt8>] {
        var lines: [ArraySlice<UInt8>] = []
        var rest = bytes[...]
        while !rest.isEmpty {
            let end = rest.firstIndex(of: .lineFeed).map { $0 + 1 } ?? rest.endIndex
            lines.append(rest[..<end])
            rest = rest[end...]
        }
        return lines
    }

    private static func aligned(_ old: [ArraySlice<UInt8>], _ new: [ArraySlice<UInt8>]) -> [Line] {
        var numbers: [ArraySlice<UInt8>: Int] = [:]
        func number(_ line: ArraySlice<UInt8>) -> Int {
            if let known = numbers[line] { return known }
            numbers[line] = numbers.count
            return numbers.count - 1
        }
        var (x, y) = (0, 0)
        return LineEdit.script(from: old.map(number), to: new.map(number)).map { edit in
            let line = Line(edit: edit, text: edit == .insert ? new[y] : old[x], oldPosition: x, newPosition: y)
            if edit != .insert { x += 1 }
            if edit != .remove { y += 1 }
            return line
        }
    }

    private static func hunks(in lines: [Line]) -> [Range<Int>] {
        var hunks: [Range<Int>] = []
        for index in lines.indices where lines[index].edit != .keep {
            let around = (index - context..<index + context + 1).clamped(to: lines.indices)
            if let last = hunks.last, last.upperBound >= around.lowerBound {
                hunks[hunks.count - 1] = last.lowerBound..<around.upperBound
            } else {
                hunks.append(around)
            }
        }
        return hunks
    }

    private static func range(after position: Int, count: Int) -> String {
        "\(count == 0 ? position : position + 1),\(count)"
    }
}
