#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// A value on its way to or from a column, a parameter or JSON. For generated code and the runtime alone.
public enum _Datum: Hashable, Sendable {
    case null
    case integer(Int64)
    case real(Double)
    case bool(Bool)
    case text(String)
    case blob(Data)
    case array([_Datum])
    case object([String: _Datum])
    /// JSON that must stay as it is: a codable value, or a number in one that no `Double` spells.
    case json(String)
}

extension _Datum {
    /// The elements of an array, whether it is still the JSON text of a column or was nested in one.
    @usableFromInline
    func elements() throws -> [_Datum] {
        guard case .array(let elements) = try parsed() else { throw mismatch("an array") }
        return elements
    }

    /// The members of an object, whether it is still the JSON text of a column or was nested in one.
    func members() throws -> [String: _Datum] {
        guard case .object(let members) = try parsed() else { throw mismatch("an object") }
        return members
    }

    private func parsed() throws -> _Datum {
        if case .text(let json) = self { try JSONParser.parse(json) } else { self }
    }

    @usableFromInline
    func mismatch(_ expected: String) -> ValueError {
        ValueError("expected \(expected), but found \(summary)")
    }

    private var summary: String {
        switch self {
        case .null: "NULL"
        case .integer(let value): "\(value)"
        case .real(let value): "\(value)"
        case .bool(let value): "\(value)"
        case .text(let value): (value.count > 40 ? value.prefix(40) + "…" : value).debugDescription
        case .blob(let value): "\(value.count) bytes"
        case .array: "an array"
        case .object: "an object"
        case .json: "JSON"
        }
    }
}

/// A value that cannot be stored or read. Whoever knows the class and property turns it into a ``StoreError``.
@usableFromInline
struct ValueError: Error {
    var reason: String

    @usableFromInline
    init(_ reason: String) {
        self.reason = reason
    }

    func storeError(_ code: StoreError.Code, className: String? = nil, property: String) -> StoreError {
        let verb = code == .undecodableValue ? "read" : "store"
        let subject = className.map { "'\($0).\(property)'" } ?? property
        return StoreError(
            code, "cannot \(verb) \(subject): \(reason)", className: className,
            properties: className == nil ? [] : [property])
    }
}
