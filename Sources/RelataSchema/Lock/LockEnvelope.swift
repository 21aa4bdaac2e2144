import RelataYAML

/// The lines around a lock file's versions, which show that it is whole: its format, checksums and last line.
///
/// A checksum covers every line above it, so a lost, added or changed line is noticed. Line ends do not count,
/// and nor does the format's number, which rises when a version first requires a feature.
struct LockEnvelope: Sendable {
    private typealias Line = UnsafeBufferPointer<UInt8>

    /// The text of one version, without its checksum.
    struct Section: Sendable {
        var range: Range<Int>
        var line: Int
    }

    /// The format of a file in which some version has `requires`. The first Relata knew only format 1, and no such key.
    private static let formatWithFeatures: Int = 2
    private static let requiresKey: String = "  requires: "
    private static let formatKey: String = "format: "
    private static let versionsLine: String = "versions:"
    private static let checksumKey: String = "  checksum: "
    private static let latestKey: String = "latest: "

    /// The file up to its last checksum, with line feeds, as format 1 would have it.
    private(set) var bytes: [UInt8] = []
    private(set) var sections: [Section] = []
    private var hash: StableHash = StableHash()

    /// A file with no version yet.
    init() {
        add(line: "# The shipped versions of a Relata schema, written by `relata lock`. Commit it; never edit it.".utf8)
        add(line: "\(Self.formatKey)1".utf8)
        add(line: Self.versionsLine.utf8)
    }

    init(parsing file: [UInt8]) throws(LockError) {
        bytes.reserveCapacity(file.count)
        try file.withUnsafeBufferPointer { file throws(LockError) in try read(Self.lines(of: file)) }
    }

    private mutating func read(_ lines: [Line]) throws(LockError) {
        try Self.checkForConflict(in: lines)
        let headerCount = try Self.checkHeader(of: lines)
        for line in lines[..<(headerCount - 2)] {
            add(line: line)
        }
        add(line: "\(Self.formatKey)1".utf8)
        add(line: Self.versionsLine.utf8)

        var start = (offset: bytes.count, line: headerCount + 1)
        for (index, line) in zip(headerCount..., lines[headerCount...]) {
            let isChecksum = line.begins(with: Self.checksumKey)
            if isChecksum {
                guard line.elementsEqual(checksumLine.utf8) else {
                    throw LockError(
                        "version \(sections.count + 1) of the lock file does not match its checksum: "
                            + "it was edited or damaged", at: Self.span(of: index, in: lines))
                }
                sections.append(Section(range: start.offset..<bytes.count, line: start.line))
            } else if line.begins(with: Self.latestKey) {
                guard index == lines.count - 1 else {
                    throw LockError("the lock file goes on after its end", at: Self.span(of: index + 1, in: lines))
                }
                guard !sections.isEmpty, start.offset == bytes.count, line.elementsEqual(latestLine.utf8) else {
                    throw LockError(
                        "the last line of the lock file does not match the versions above it: a part is missing",
                        at: Self.span(of: index, in: lines))
                }
                return
            }
            add(line: line)
            if isChecksum { start = (bytes.count, index + 2) }
        }
        throw LockError("the lock file is cut short", at: Self.span(of: lines.count - 1, in: lines))
    }

    /// The whole file with `version`, which ends in a line feed, added.
    func text(appending version: String) -> String {
        var longer = self
        longer.add(line: version.utf8.dropLast())
        longer.add(line: longer.checksumLine.utf8)
        longer.add(line: "\(Self.latestKey)\(sections.count + 1)".utf8)
        return longer.bytes.withUnsafeBufferPointer { file in
            let lines = Self.lines(of: file)
            var texts = lines.map { String(decoding: $0, as: UTF8.self) }
            if Self.requiresFeatures(lines), let index = lines.firstIndex(where: { $0.begins(with: Self.formatKey) }) {
                texts[index] = "\(Self.formatKey)\(Self.formatWithFeatures)"
            }
            return texts.joined(separator: "\n") + "\n"
        }
    }

    private var checksumLine: String { Self.checksumKey + LockSpelling.hexadecimal(hash.value) }
    private var latestLine: String { "\(Self.latestKey)\(sections.count)" }

    private mutating func add(line: some Collection<UInt8>) {
        bytes += line
        bytes.append(UInt8(ascii: "\n"))
        hash.add(line)
        hash.add(CollectionOfOne(UInt8(ascii: "\n")))
    }

    /// Leaves out what editors and version control add: a byte order mark, carriage returns and final blank lines.
    private static func lines(of file: UnsafeBufferPointer<UInt8>) -> [Line] {
        var lines: [Line] = []
        var start = file.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0
        while start < file.count {
            var end = start
            while end < file.count, file[end] != UInt8(ascii: "\n") { end &+= 1 }
            let hasReturn = end > start && file[end - 1] == UInt8(ascii: "\r")
            lines.append(Line(rebasing: file[start..<(hasReturn ? end - 1 : end)]))
            start = end + 1
        }
        while lines.last?.isEmpty == true {
            lines.removeLast()
        }
        return lines
    }

    private static func checkForConflict(in lines: [Line]) throws(LockError) {
        let markers = ["<<<<<<<", "=======", ">>>>>>>"]
        guard
            let index = lines.firstIndex(where: { line in
                line.first != UInt8(ascii: " ") && markers.contains(where: line.begins)
            })
        else {
            return
        }
        throw LockError(
            "the lock file has a merge conflict", at: span(of: index, in: lines),
            help: "take the whole file from the branch that has shipped, then run 'relata lock' on the merged schema")
    }

    /// Returns the number of lines before the first version.
    private static func checkHeader(of lines: [Line]) throws(LockError) -> Int {
        guard let index = lines.firstIndex(where: { !$0.isEmpty && $0.first != UInt8(ascii: "#") }) else {
            throw LockError("the lock file is empty", at: .startOfFile)
        }
        let line = lines[index]
        guard line.begins(with: formatKey),
            let number = Int(String(decoding: line.dropFirst(formatKey.utf8.count), as: UTF8.self)), number > 0
        else {
            throw LockError("the lock file does not begin with its format", at: span(of: index, in: lines))
        }
        guard number == 1 || (number == formatWithFeatures && requiresFeatures(lines)) else {
            throw LockError(newer: "it has format \(number)", at: span(of: index, in: lines))
        }
        guard lines.dropFirst(index + 1).first?.elementsEqual(versionsLine.utf8) == true else {
            throw LockError("the lock file has no '\(versionsLine)' after its format", at: span(of: index, in: lines))
        }
        return index + 2
    }

    private static func requiresFeatures(_ lines: [Line]) -> Bool {
        lines.contains { $0.begins(with: requiresKey) }
    }

    private static func span(of index: Int, in lines: [Line]) -> SourceSpan {
        SourceSpan(
            line: index + 1, column: 1, length: String(decoding: lines[index], as: UTF8.self).unicodeScalars.count)
    }
}

extension UnsafeBufferPointer<UInt8> {
    fileprivate func begins(with text: String) -> Bool {
        var text = text
        return text.withUTF8(starts)
    }
}
