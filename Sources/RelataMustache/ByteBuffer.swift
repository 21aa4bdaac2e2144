/// Collects text from many small pieces. An array spends more on checking each append than on copying it.
package final class ByteBuffer {
    @exclusivity(unchecked) private var storage = UnsafeMutableRawBufferPointer.allocate(byteCount: 256, alignment: 1)
    @exclusivity(unchecked) private var count = 0

    package init() {}

    deinit {
        storage.deallocate()
    }

    /// Valid until the next change.
    package var bytes: UnsafeRawBufferPointer { UnsafeRawBufferPointer(rebasing: storage[..<count]) }

    package func removeAll() {
        count = 0
    }

    package func append(_ text: String) {
        var text = text
        text.withUTF8 { append(UnsafeRawBufferPointer($0)) }
    }

    /// Without leading zeros.
    package func append(hexadecimal number: UInt64) {
        let digitCount = max(1, (67 - number.leadingZeroBitCount) / 4)
        if count + digitCount > storage.count { grow(by: digitCount) }
        for place in 0..<digitCount {
            let digit = UInt8(number >> UInt64(4 * (digitCount - 1 - place)) & 0xF)
            storage[count + place] = digit + (digit < 10 ? UInt8(ascii: "0") : UInt8(ascii: "a") - 10)
        }
        count += digitCount
    }

    func append(_ piece: UnsafeRawBufferPointer) {
        if count + piece.count > storage.count { grow(by: piece.count) }
        UnsafeMutableRawBufferPointer(rebasing: storage[count...]).copyMemory(from: piece)
        count += piece.count
    }

    private func grow(by extra: Int) {
        let larger = UnsafeMutableRawBufferPointer.allocate(byteCount: 2 * (count + extra), alignment: 1)
        larger.copyMemory(from: bytes)
        storage.deallocate()
        storage = larger
    }
}
