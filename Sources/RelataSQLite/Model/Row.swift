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

/// Takes a model's properties one after another, for a statement, an encoder or a comparison. For generated code alone.
public struct _Bindings {
    @usableFromInline
    enum Destination {
        case statement(OpaquePointer)
        /// A statement that takes only some of the properties.
        case partial(OpaquePointer, takes: UnsafePointer<Bool>)
        case encoder(PropertyEncoder)
        case comparison(OpaquePointer, Unmanaged<RowChanges>)
        /// A row's identity and properties, and how each of those should stand to the object's.
        case check(UnsafePointer<OpaquePointer?>, against: UnsafePointer<GuardedUpdate.Expectation>)
    }

    @usableFromInline let destination: Destination
    @usableFromInline var space: BindingSpace
    @usableFromInline var boundCount: Int32 = 0
    /// Whether a property has belied an expectation.
    @usableFromInline var isSurprised: Bool = false
    /// Kept instead of thrown, because a `try` for every property makes generated code slower to compile.
    @usableFromInline var failure: (error: any Error, place: Int32)?

    @inlinable
    init(to destination: Destination, in space: BindingSpace = .none) {
        self.space = space
        self.destination = destination
    }

    /// For generated code: sets the next parameter.
    @inlinable @inline(__always)
    public mutating func bind(_ value: some StoredValue) {
        boundCount &+= 1
        switch destination {
        case .partial(_, let takes) where !takes[Int(boundCount &- 1)]: return
        case .check(_, let expectations) where expectations[Int(boundCount &- 1)] == .unimportant: return
        default: break
        }
        send(value, at: boundCount &- 1)
    }

    @inlinable
    mutating func send(_ value: some StoredValue, at place: Int32) {
        do {
            switch destination {
            case .statement(let statement), .partial(let statement, _):
                try space.bind(value._encode(), to: statement, at: boundCount)
            case .encoder(let encoder): try encoder.encode(value, at: place)
            case .comparison(let row, let changes):
                let datum = try value._encode().asColumn()
                if !datum.isStored(as: sqlite3_column_value(row, boundCount)) {
                    changes.takeUnretainedValue().add(datum, at: place)
                }
            case .check(let row, let expectations):
                let isSame = try value._encode().asColumn().isStored(as: row[Int(boundCount)])
                if isSame != (expectations[Int(place)] == .same) { isSurprised = true }
            }
        } catch {
            failure = failure ?? (error, place)
        }
    }
}
