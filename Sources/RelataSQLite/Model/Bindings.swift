import CRelataSQLite

/// Takes a model's properties one after another, for a statement, an encoder or a comparison. For generated code alone.
public struct _Bindings {
    @usableFromInline
    enum Destination: BitwiseCopyable {
        case statement(OpaquePointer)
        case encoder(Unmanaged<PropertyEncoder>)
        case comparison(OpaquePointer, Unmanaged<RowChanges>)
        /// A stored value for each property that is taken, and for every property whether it should differ.
        case check(UnsafePointer<OpaquePointer?>, differing: UnsafePointer<Bool>)
    }

    @usableFromInline var destination: Destination
    /// For each property, unless all are taken.
    @usableFromInline let isTaken: UnsafePointer<Bool>?
    @usableFromInline var space: BindingSpace
    @usableFromInline var boundCount: Int32 = 0
    /// Whether a check has found a difference where it expected none, or the reverse.
    @usableFromInline var isSurprised: Bool = false
    /// Kept instead of thrown, because a `try` for every property makes generated code slower to compile.
    @usableFromInline var failure: (error: any Error, place: Int32)?

    @inlinable
    init(to destination: Destination, taking isTaken: UnsafePointer<Bool>? = nil, in space: BindingSpace = .none) {
        self.destination = destination
        self.isTaken = isTaken
        self.space = space
    }

    /// For generated code: sets the next parameter.
    @inlinable @inline(__always)
    public mutating func bind(_ value: some StoredValue) {
        boundCount &+= 1
        if let isTaken, !isTaken[Int(boundCount &- 1)] { return }
        if case .statement(let statement) = destination { bind(value, to: statement) } else { inspect(value) }
    }

    @inlinable
    mutating func bind(_ value: some StoredValue, to statement: OpaquePointer) {
        do {
            try space.bind(value._encode(), to: statement, at: boundCount)
        } catch {
            keep(error)
        }
    }

    /// Apart from binding, which is far more common and would be slower in one large function.
    @inlinable @inline(never)
    mutating func inspect(_ value: some StoredValue) {
        let place = boundCount &- 1
        do {
            switch destination {
            case .statement: break
            case .encoder(let encoder): try encoder.takeUnretainedValue().encode(value, at: place)
            case .comparison(let row, let changes):
                let datum = try value._encode().asColumn()
                if !datum.isStored(as: sqlite3_column_value(row, boundCount)) {
                    changes.takeUnretainedValue().add(datum, at: place)
                }
            case .check(let stored, let differing):
                destination = .check(stored + 1, differing: differing)
                if try value._encode().asColumn().isStored(as: stored.pointee) == differing[Int(place)] {
                    isSurprised = true
                }
            }
        } catch {
            keep(error)
        }
    }

    @usableFromInline
    mutating func keep(_ error: any Error) {
        failure = failure ?? (error, boundCount - 1)
    }
}
