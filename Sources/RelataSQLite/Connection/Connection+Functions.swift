import CRelataSQLite

/// Works out one aggregate for one group of rows.
protocol Accumulator: AnyObject {
    func add(_ value: _Datum) throws
    func result() throws -> _Datum
}

/// What SQLite holds for a function or collation that is written in Swift.
private final class Registered<Body> {
    unowned let connection: Connection
    let body: Body

    init(_ body: Body, on connection: Connection) {
        self.body = body
        self.connection = connection
    }

    var retained: UnsafeMutableRawPointer { Unmanaged.passRetained(self).toOpaque() }

    static func at(_ pointer: UnsafeMutableRawPointer) -> Registered {
        Unmanaged<Registered>.fromOpaque(pointer).takeUnretainedValue()
    }

    /// Gives SQLite the result. An error other than a ``ValueError`` reaches the statement's caller as it is.
    func answer(_ context: OpaquePointer?, _ result: (Body) throws -> _Datum?) {
        do {
            try result(body)?.deliver(to: context)
        } catch {
            if !(error is ValueError) { connection.functionError = error }
            sqlite3_result_error(context, (error as? ValueError)?.reason ?? "\(error)", -1)
        }
    }
}

extension Connection {
    typealias Function = ([_Datum]) throws -> _Datum
    typealias RawFunction = (UnsafeBufferPointer<OpaquePointer?>) throws -> _Datum
    typealias Collation = (UnsafeRawBufferPointer, UnsafeRawBufferPointer) -> Int32
    private typealias AccumulatorMaker = () -> any Accumulator

    /// Adds `function`, or replaces the one of that name.
    ///
    /// - Parameter isForTables: Whether a table may use it for a while, even where SQLite distrusts the schema.
    func addFunction(_ name: String, arity: Int32, isForTables: Bool = false, _ function: @escaping Function) throws {
        try addRawFunction(name, arity: arity, flags: isForTables ? SQLITE_INNOCUOUS : 0) {
            try function($0.map(_Datum.init))
        }
    }

    func addRawFunction(_ name: String, arity: Int32, flags: Int32 = 0, _ function: @escaping RawFunction) throws {
        try check(
            sqlite3_create_function_v2(
                handle, name, arity, SQLITE_UTF8 | flags, Registered(function, on: self).retained,
                { context, count, values in
                    Registered<RawFunction>.at(sqlite3_user_data(context)).answer(context) {
                        try $0(UnsafeBufferPointer(start: values, count: Int(count)))
                    }
                }, nil, nil, releaseObject))
    }

    func addAggregate(_ name: String, _ makeAccumulator: @escaping () -> any Accumulator) throws {
        try check(
            sqlite3_create_function_v2(
                handle, name, 1, SQLITE_UTF8, Registered(makeAccumulator, on: self).retained, nil,
                { context, _, values in
                    Registered<AccumulatorMaker>.at(sqlite3_user_data(context)).answer(context) { make in
                        guard let slot = accumulatorSlot(of: context) else { throw ValueError("out of memory") }
                        let held = slot.pointee ?? .passRetained(make())
                        slot.pointee = held
                        try (held.takeUnretainedValue() as? any Accumulator)?.add(_Datum(values?[0]))
                        return nil
                    }
                },
                { context in
                    Registered<AccumulatorMaker>.at(sqlite3_user_data(context)).answer(context) { make in
                        let held = accumulatorSlot(of: context)?.pointee?.takeRetainedValue()
                        return try (held as? any Accumulator ?? make()).result()
                    }
                }, releaseObject))
    }

    /// - Parameter compare: Negative, zero or positive as the left text is below, equal to or above the right one.
    func addCollation(_ name: String, _ compare: @escaping Collation) throws {
        try check(
            sqlite3_create_collation_v2(
                handle, name, SQLITE_UTF8, Registered(compare, on: self).retained,
                { pointer, leftCount, left, rightCount, right in
                    guard let pointer else { return 0 }
                    return Registered<Collation>.at(pointer).body(
                        UnsafeRawBufferPointer(start: left, count: Int(leftCount)),
                        UnsafeRawBufferPointer(start: right, count: Int(rightCount)))
                }, releaseObject))
    }

    func addCollation(_ name: String, precedes: @escaping (String, String) -> Bool) throws {
        try addCollation(name) { (left: UnsafeRawBufferPointer, right) -> Int32 in
            let (left, right) = (String(decoding: left, as: UTF8.self), String(decoding: right, as: UTF8.self))
            return precedes(left, right) ? -1 : precedes(right, left) ? 1 : 0
        }
    }
}

/// Memory that SQLite zeroes for each group.
private func accumulatorSlot(of context: OpaquePointer?) -> UnsafeMutablePointer<Unmanaged<AnyObject>?>? {
    sqlite3_aggregate_context(context, Int32(MemoryLayout<Unmanaged<AnyObject>?>.size))?
        .assumingMemoryBound(to: Unmanaged<AnyObject>?.self)
}

func releaseObject(_ pointer: UnsafeMutableRawPointer?) {
    if let pointer { Unmanaged<AnyObject>.fromOpaque(pointer).release() }
}
