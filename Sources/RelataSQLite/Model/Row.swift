import CRelataSQLite

/// Gives a model's properties one after another, from a result row or a decoder. For generated code alone.
public struct _Row {
    @usableFromInline let statement: OpaquePointer?
    /// Where each property is in the result, if that is not simply its position.
    @usableFromInline var columns: UnsafePointer<Int32>?
    /// How many columns of the result come before the object's.
    @usableFromInline var offset: Int32 = 0
    @usableFromInline let decoder: PropertyDecoder?
    @usableFromInline var readCount: Int32 = 0
    /// Its plan keeps it alive.
    @usableFromInline var family: Unmanaged<FamilyColumns>?
    /// What ``readCase()`` has found.
    @usableFromInline var familyCase: Int?

    @inlinable
    init(statement: OpaquePointer, columns: UnsafePointer<Int32>?) {
        self.statement = statement
        self.columns = columns
        self.decoder = nil
    }

    init(decoding decoder: PropertyDecoder) {
        self.statement = nil
        self.columns = nil
        self.decoder = decoder
    }

    /// For generated code: which case of a family the row has, or nil if none. That case's struct is read next.
    @inlinable
    public mutating func readCase() -> Int? {
        guard let family = family?.takeUnretainedValue(), let place = family.findCase(in: statement, offset: offset)
        else { return nil }
        (familyCase, columns) = (place, family.cases[place].columns)
        return place
    }

    /// For generated code: what to throw if the row has no case.
    public var unknownClass: any Error { ValueError("the stored class is none of this family") }

    /// For generated code: the value of the next column.
    @inlinable @inline(__always)
    public mutating func read<Value: StoredValue>() throws -> Value {
        let place = readCount
        readCount &+= 1
        guard let statement else { return try decode(at: place) }
        return try Value._decode(
            column: _ResultValue(sqlite3_column_value(statement, offset &+ (columns?[Int(place)] ?? place))))
    }

    @usableFromInline
    func decode<Value: StoredValue>(at place: Int32) throws -> Value {
        guard let decoder else { return try Value._decode(.null) }
        return try decoder.decode(at: place)
    }
}
