import RelataYAML

/// The lines around a lock file's versions, which show that it is whole: its format, checksums and last line.
///
/// A checksum covers every line above it, so a lost, added or changed line is noticed. Line ends do not count,
/// and nor does the format's number, which rises when a version first requires a feature.
struct LockEnvelope: Sendable {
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
        let lines = Self.lines(of: file)
        try Self.checkForConflict(in: lines)
        let headerCount = try Self.checkHeader(of: lines)
        bytes.reserveCapacity(file.count)
        for line in lines[..<(headerCount - 2)] {
            add(line: line)
        }
        add(line: "\(Self.formatKey)1".utf8)
        add(line: Self.versionsLine.utf8)

        var start = (offset: bytes.count, line: headerCount + 1)
        for (index, line) in zip(headerCount..., lines[headerCount...]) {
            let isChecksum = line.starts(with: Self.checksumKey.utf8)
            if isChecksum {
                guard line.elementsEqual(checksumLine.utf8) else {
                    throw LockError(
                        "version \(sections.count + 1) of the lock file does not match its checksum: "
                            + "it was edited or damaged", at: Self.span(of: index, in: lines))
                }
                sections.append(Section(range: start.offset..<bytes.count, line: start.line))
            } else if line.starts(with: Self.latestKey.utf8) {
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
        var lines = Self.lines(of: longer.bytes)
        if Self.requiresFeatures(lines), let index = lines.firstIndex(where: { $0.starts(with: Self.formatKey.utf8) }) {
            lines[index] = ArraySlice("\(Self.formatKey)\(Self.formatWithFeatures)".utf8)
        }
        return String(decoding: Array(lines.joined(separator: [UInt8(ascii: "\n")])), as: UTF8.self) + "\n"
    }

    private var checksumLine: String { Self.checksumKey + LockSpelling.hexadecimal(hash.value) }
    private var latestLine: String { "\(Self.latestKey)\(sections.count)" }

    private mutating func add(line: some Sequence<UInt8>) {
        let start = bytes.count
        bytes += line
        bytes.append(UInt8(ascii: "\n"))
        hash.add(bytes[start...])
    }

    /// Leaves out what editors and version control add: a byte order mark, carriage returns and final blank lines.
    private static func lines(of file: [UInt8]) -> [ArraySlice<UInt8>] {
        var lines = file.dropFirst(file.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0)
            .split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
            .map { $0.last == UInt8(ascii: "\r") ? $0.dropLast() : $0 }
        while lines.last?.isEmpty == true {
            lines.removeLast()
        }
        return lines
    }

    private static func checkForConflict(in lines: [ArraySlice<UInt8>]) throws(LockError) {
        let markers = ["<<<<<<<", "=======", ">>>>>>>"].map { Array($0.utf8) }
        guard let index = lines.firstIndex(where: { line in markers.contains { line.starts(with: $0) } }) else {
            return
        }
        throw LockError(
            "the lock file has a merge conflict", at: span(of: index, in: lines),
            help: "take the whole file from the branch that has shipped, then run 'relata lock' on the merged schema")
    }

    /// Returns the number of lines before the first version.
    private static func checkHeader(of lines: [ArraySlice<UInt8>]) throws(LockError) -> Int {
        guard let index = lines.firstIndex(where: { !$0.isEmpty && $0.first != UInt8(ascii: "#") }) else {
            throw LockError("the lock file is empty", at: .startOfFile)
        }
        let line = lines[index]
        guard line.starts(with: formatKey.utf8),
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

    private static func requiresFeatures(_ lines: [ArraySlice<UInt8>]) -> Bool {
        lines.contains { $0.starts(with: requiresKey.utf8) }
    }

    private static func span(of index: Int, in lines: [ArraySlice<UInt8>]) -> SourceSpan {
        SourceSpan(
            line: index + 1, column: 1, length: String(decoding: lines[index], as: UTF8.self).unicodeScalars.count)
    }
}
