/// UTF-8 that is written a few bytes at a time.
///
/// Appending to an array costs several times as much as the copy, so pieces are gathered before they go there.
package struct TextBuffer: ~Copyable {
    private static var room: Int { 2048 }

    private var bytes: [UInt8] = []
    /// What comes after ``bytes``.
    private let gathered: UnsafeMutablePointer<UInt8> = .allocate(capacity: room)
    private var gatheredCount: Int = 0

    package init(capacity: Int = 0) {
        bytes.reserveCapacity(capacity)
    }

    deinit {
        gathered.deallocate()
    }

    var count: Int { bytes.count + gatheredCount }

    /// Hands the bytes over, and is empty afterwards.
    package mutating func takeBytes() -> [UInt8] {
        flush()
        defer { bytes = [] }
        return bytes
    }

    /// The same as a string.
    package mutating func takeText() -> String {
        guard bytes.isEmpty else { return String(decoding: takeBytes(), as: UTF8.self) }
        defer { gatheredCount = 0 }
        return String(decoding: UnsafeBufferPointer(start: gathered, count: gatheredCount), as: UTF8.self)
    }

    @inline(never)
    package mutating func append(_ text: String) {
        if text.utf8.withContiguousStorageIfAvailable({ append($0) }) == nil {
            flush()
            bytes += text.utf8
        }
    }

    package mutating func append(literal: StaticString) {
        append(UnsafeBufferPointer(start: literal.utf8Start, count: literal.utf8CodeUnitCount))
    }

    package mutating func append(spaces count: Int) {
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: count) { spaces in
            spaces.initialize(repeating: UInt8(ascii: " "))
            append(UnsafeBufferPointer(spaces))
        }
    }

    /// In lower case, with no leading zeros.
    package mutating func append(hexadecimal number: UInt64) {
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 16) { digits in
            for place in 0..<16 {
                let digit = UInt8(truncatingIfNeeded: number &>> (60 &- 4 &* place)) & 0xF
                digits[place] = digit &+ (digit < 10 ? UInt8(ascii: "0") : UInt8(ascii: "a") - 10)
            }
            append(UnsafeBufferPointer(rebasing: digits[min(number.leadingZeroBitCount / 4, 15)..<16]))
        }
    }

    @inline(__always)
    mutating func append(_ piece: UnsafeBufferPointer<UInt8>) {
        guard piece.count <= Self.room &- gatheredCount else { return flush(then: piece) }
        guard let start = piece.baseAddress else { return }
        (gathered + gatheredCount).update(from: start, count: piece.count)
        gatheredCount &+= piece.count
    }

    mutating func removeFinalLineFeeds(after start: Int) {
        flush()
        while bytes.count > start, bytes.last == .lineFeed { bytes.removeLast() }
    }

    @inline(never)
    private mutating func flush(then piece: UnsafeBufferPointer<UInt8> = UnsafeBufferPointer(start: nil, count: 0)) {
        bytes += UnsafeBufferPointer(start: gathered, count: gatheredCount)
        bytes += piece
        gatheredCount = 0
    }
}
