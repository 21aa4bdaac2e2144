extension UInt8 {
    package static var lineFeed: UInt8 { 0x0A }
    package static var carriageReturn: UInt8 { 0x0D }
}

extension [UInt8] {
    package var withUnixLineEnds: [UInt8] {
        guard contains(.carriageReturn) else { return self }
        var result: [UInt8] = []
        result.reserveCapacity(count)
        for byte in self {
            if byte == .lineFeed, result.last == .carriageReturn { result.removeLast() }
            result.append(byte)
        }
        return result
    }

    package var withoutByteOrderMark: [UInt8] {
        starts(with: [0xEF, 0xBB, 0xBF]) ? Array(dropFirst(3)) : self
    }
}
