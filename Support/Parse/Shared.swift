import Foundation
import ParseSwift

// What several parts need, and an override of any one of them must not take away.

nonisolated extension SchemaStore.Error.Code {
    /// The server does not allow this user, or a client that is signed out, to do that.
    public static let permissionDenied: Self = .init(description: "permissionDenied")
}

nonisolated extension SchemaStore {
    /// A value inside a struct or a collection. The server mangles Bytes there, so `Data` is base64 text.
    nonisolated struct _Inner<Value: Swift.Codable>: Swift.Codable {
        let value: Value

        init(_ value: Value) {
            self.value = value
        }

        init(from decoder: any Swift.Decoder) throws {
            value = try Stored<Value>(from: decoder).value
        }

        func encode(to encoder: any Swift.Encoder) throws {
            guard let data = value as? Foundation.Data else { return try Stored(value).encode(to: encoder) }
            try data.base64EncodedString().encode(to: encoder)
        }
    }

    /// The arguments that the caller of a model's initialiser has left to their defaults.
    ///
    /// Swift evaluates defaults last, so nothing comes between them and the initialiser on its thread.
    nonisolated enum _Omissions {
        private static let key: Swift.String = "SchemaStore.omissions"

        static func add(_ field: Swift.String) {
            Foundation.Thread.current.threadDictionary[key] = take() + [field]
        }

        static func take() -> [Swift.String] {
            let values = Foundation.Thread.current.threadDictionary
            defer { values[key] = nil }
            return values[key] as? [Swift.String] ?? []
        }
    }
}

nonisolated extension SchemaStore._Inner: Swift.Sendable where Value: Swift.Sendable {}

nonisolated extension SchemaStore.Object {
    /// For generated code: a default argument, which must not replace what a stored object has.
    public static func _omitted<Value>(_ key: Swift.String, _ value: Value) -> Value {
        SchemaStore._Omissions.add(key)
        return value
    }

    /// Takes the attributes that have defaults for edits, if the initialiser was given them.
    mutating func _noteGiven(_ keys: Swift.String...) {
        let omitted = SchemaStore._Omissions.take()
        for key in keys where !omitted.contains(key) { _edits.note(key) }
    }
}

nonisolated extension SchemaStore.Error {
    /// Nil unless `error` is one of the server's ways to say that a permission is missing.
    fileprivate init?(refusing action: Swift.String, _ error: ParseSwift.ParseError) {
        let isSignedOut = error.message.contains("needs to be authenticated") || error.message.contains("by public")
        let isForbidden = error.message.hasPrefix("Permission denied") || error.message.hasPrefix("File upload by")
        guard isForbidden, [.objectNotFound, .operationForbidden, .fileSaveFailure].contains(error.code) else {
            return nil
        }
        let need = isSignedOut ? "a user must be signed in" : "the server does not allow it"
        self.init(.permissionDenied, "cannot \(action): \(need) (\(error.message))")
    }
}
