import CRelataSQLite

/// A Swift object that reaches an SQL function through a parameter.
protocol BoundObject: AnyObject {
    /// SQLite keeps this pointer, so it must outlive every statement.
    static var pointerType: StaticString { get }
}

extension BoundObject {
    private static var tag: UnsafePointer<CChar> {
        UnsafeRawPointer(pointerType.utf8Start).assumingMemoryBound(to: CChar.self)
    }

    func bind(to statement: OpaquePointer, at index: Int32) {
        sqlite3_bind_pointer(statement, index, Unmanaged.passRetained(self).toOpaque(), Self.tag, releaseObject)
    }

    fileprivate static func bound(as value: OpaquePointer?) -> Self? {
        sqlite3_value_pointer(value, tag).map { Unmanaged<Self>.fromOpaque($0).takeUnretainedValue() }
    }
}

/// Values that reach SQL through one parameter, so that SQLite's limit on parameters is no limit on a list.
final class BoundList: BoundObject {
    static let pointerType: StaticString = "relata_list"
    fileprivate static let function = "relata_element"

    fileprivate let elements: [_Datum]

    init(_ elements: [_Datum]) {
        self.elements = elements
    }

    /// A SELECT of the elements of a list that is not empty, given the parameters of the list and of its count.
    static func select(list: String, count: String) -> String {
        "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < \(count)) "
            + "SELECT \(function)(\(list), i) FROM n"
    }
}

/// A function of one value that belongs to one query, as it holds a calendar or the terms of a search.
@usableFromInline
final class Transform: BoundObject, Sendable {
    static let pointerType: StaticString = "relata_transform"
    /// The SQL function that takes a transform and a value.
    static let function: String = "relata_apply"

    fileprivate let body: @Sendable (_Datum) throws -> _Datum

    init(_ body: @escaping @Sendable (_Datum) throws -> _Datum) {
        self.body = body
    }
}

extension Connection {
    func addBoundObjectFunctions() throws {
        try addRawFunction(BoundList.function, arity: 2) { values in
            let index = Int(truncatingIfNeeded: sqlite3_value_int64(values[1]))
            guard let list = BoundList.bound(as: values[0]), list.elements.indices.contains(index) else { return .null }
            return list.elements[index]
        }
        try addRawFunction(Transform.function, arity: 2) { values in
            try Transform.bound(as: values[0])?.body(_Datum(values[1])) ?? .null
        }
    }
}
