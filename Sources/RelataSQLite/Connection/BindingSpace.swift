import CRelataSQLite

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// Room for the text and bytes that are bound to the next statement, which spares SQLite an allocation for each value.
///
/// All statements of a connection share it. So one must have all of its parameters bound, and run, before the next.
@usableFromInline
struct BindingSpace {
    @usableFromInline var free: UnsafeMutableRawBufferPointer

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
        if case .blob(let data) = datum, bindInPlace(data, to: statement, at: index) { return }
        try datum.bind(to: statement, at: index)
    }

    /// Returns whether there was room.
    @usableFromInline
    mutating func bindInPlace(_ text: String, to statement: OpaquePointer, at index: Int32) -> Bool {
        var text = text
        return text.withUTF8 { bytes in
            guard let copy = copy(UnsafeRawBufferPointer(bytes)) else { return false }
            return sqlite3_bind_text(
                statement, index, copy.assumingMemoryBound(to: CChar.self), Int32(bytes.count), nil) == SQLITE_OK
        }
    }

    @usableFromInline
    mutating func bindInPlace(_ data: Data, to statement: OpaquePointer, at index: Int32) -> Bool {
        data.withUnsafeBytes { bytes in
            guard let copy = copy(bytes) else { return false }
            return sqlite3_bind_blob(statement, index, copy, Int32(bytes.count), nil) == SQLITE_OK
        }
    }

    /// Nil if there is no room. Even no bytes get an address, as SQLite takes none for NULL.
    @inline(__always)
    private mutating func copy(_ bytes: UnsafeRawBufferPointer) -> UnsafeRawPointer? {
        guard bytes.count < free.count, let start = free.baseAddress else { return nil }
        free.copyMemory(from: bytes)
        free = UnsafeMutableRawBufferPointer(rebasing: free[bytes.count...])
        return UnsafeRawPointer(start)
    }
}
