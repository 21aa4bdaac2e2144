import CRelataSQLite

/// Room for the text that is bound to the next statement, which spares SQLite an allocation for each value.
///
/// All statements of a connection share it. So one must have all of its parameters bound, and run, before the next.
@usableFromInline
struct BindingSpace {
    @usableFromInline var free: UnsafeMutableRawBufferPointer
    /// Whether a real zero, of either sign, has been bound.
    @usableFromInline var hasBoundZero: Bool = false

    /// With no room, so that SQLite copies everything.
    @inlinable
    static var none: BindingSpace { BindingSpace(free: UnsafeMutableRawBufferPointer(start: nil, count: 0)) }

    @inlinable
    init(free: UnsafeMutableRawBufferPointer) {
        self.free = free
    }

    @inlinable @inline(__always)
    mutating func bind(_ datum: _Datum, to statement: OpaquePointer, at index: Int32) throws {
        if case .text(let text) = datum, bindInPlace(text, to: statement, at: index) { return }
        if case .real(let number) = datum, number == 0 { hasBoundZero = true }
        try datum.bind(to: statement, at: index)
    }

    /// Returns whether there was room.
    @usableFromInline
    mutating func bindInPlace(_ text: String, to statement: OpaquePointer, at index: Int32) -> Bool {
        let free = free
        var text = text
        let count = text.withUTF8 { bytes -> Int? in
            guard bytes.count < free.count, let start = free.baseAddress else { return nil }
            free.copyMemory(from: UnsafeRawBufferPointer(bytes))
            let status = sqlite3_bind_text(
                statement, index, start.assumingMemoryBound(to: CChar.self), Int32(bytes.count), nil)
            return status == SQLITE_OK ? bytes.count : nil
        }
        guard let count else { return false }
        self.free = UnsafeMutableRawBufferPointer(rebasing: free[count...])
        return true
    }
}
