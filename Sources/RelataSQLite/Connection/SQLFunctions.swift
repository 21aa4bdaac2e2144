import CRelataSQLite

// Only statements use these functions. No committed table or index does, so any SQLite tool can open and change the file.

extension Connection {
    typealias Function = ([_Datum]) throws -> _Datum

    /// The collation that orders stored decimals by value.
    static let decimalCollation: String = "relata_decimal"
    static let caseFoldFunction: String = "relata_case_fold"
    static let unsignedZerosFunction: String = "relata_unsigned_zeros"
    /// Whether one JSON array has every element of another.
    static let containsAllFunction: String = "relata_contains_all"

    func addQueryFunctions() throws {
        try check(
            sqlite3_create_collation_v2(
                handle, Self.decimalCollation, SQLITE_UTF8, nil,
                { _, leftCount, left, rightCount, right in
                    DecimalText.compare(
                        UnsafeRawBufferPointer(start: left, count: Int(leftCount)),
                        UnsafeRawBufferPointer(start: right, count: Int(rightCount)))
                }, nil))
        // SQLite's own `lower` knows ASCII alone.
        try addFunction(Self.caseFoldFunction, arity: 1) { arguments in
            if case .text(let text) = arguments[0] { .text(text.caseFolded) } else { .null }
        }
        try addFunction(Self.unsignedZerosFunction, arity: 1) { arguments in
            guard case .text(let json) = arguments[0], json.utf8.contains(UInt8(ascii: "-")) else {
                return arguments[0]
            }
            return try JSONParser.parse(json).withUnsignedZeros
        }
        try addFunction(Self.containsAllFunction, arity: 2) { arguments in
            guard arguments[0] != .null else { return .null }
            let elements = try arguments[0].elements()
            return .bool(try arguments[1].elements().allSatisfy { elements.contains(where: $0.isEqualInQueries) })
        }
        try BoundList.addFunction(to: self)
    }

    /// Adds `function`, or replaces the one of that name.
    ///
    /// - Parameter isForTables: Whether a table may use it for a while, even where SQLite distrusts the schema.
    func addFunction(_ name: String, arity: Int32, isForTables: Bool = false, _ function: @escaping Function) throws {
        final class Box {
            let function: Function
            init(_ function: @escaping Function) { self.function = function }
        }
        try check(
            sqlite3_create_function_v2(
                handle, name, arity, SQLITE_UTF8 | (isForTables ? SQLITE_INNOCUOUS : 0),
                Unmanaged.passRetained(Box(function)).toOpaque(),
                { context, count, values in
                    let box = Unmanaged<Box>.fromOpaque(sqlite3_user_data(context)).takeUnretainedValue()
                    answer(context) {
                        try box.function(UnsafeBufferPointer(start: values, count: Int(count)).map(_Datum.init))
                    }
                }, nil, nil, releaseObject))
    }
}

/// Values that reach SQL through one parameter, so that SQLite's limit on parameters is no limit on a list.
final class BoundList {
    private let elements: [_Datum]

    /// SQLite keeps this pointer, so it must outlive every statement.
    private static var pointerType: UnsafePointer<CChar> {
        let name: StaticString = "relata_list"
        return UnsafeRawPointer(name.utf8Start).assumingMemoryBound(to: CChar.self)
    }

    init(_ elements: [_Datum]) {
        self.elements = elements
    }

    /// A SELECT of the elements of a list that is not empty, given the parameters of the list and of its count.
    static func select(list: String, count: String) -> String {
        "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < \(count)) "
            + "SELECT relata_element(\(list), i) FROM n"
    }

    func bind(to statement: OpaquePointer, at index: Int32) {
        sqlite3_bind_pointer(statement, index, Unmanaged.passRetained(self).toOpaque(), Self.pointerType, releaseObject)
    }

    fileprivate static func addFunction(to connection: Connection) throws {
        try connection.check(
            sqlite3_create_function_v2(
                connection.handle, "relata_element", 2, SQLITE_UTF8, nil,
                { context, _, values in
                    guard let pointer = sqlite3_value_pointer(values?[0], BoundList.pointerType) else { return }
                    let elements = Unmanaged<BoundList>.fromOpaque(pointer).takeUnretainedValue().elements
                    let index = Int(truncatingIfNeeded: sqlite3_value_int64(values?[1]))
                    answer(context) { elements.indices.contains(index) ? elements[index] : .null }
                }, nil, nil, nil))
    }
}

private func answer(_ context: OpaquePointer?, _ result: () throws -> _Datum) {
    do {
        try result().deliver(to: context)
    } catch {
        sqlite3_result_error(context, (error as? ValueError)?.reason ?? "\(error)", -1)
    }
}

private func releaseObject(_ pointer: UnsafeMutableRawPointer?) {
    if let pointer { Unmanaged<AnyObject>.fromOpaque(pointer).release() }
}
