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
            #if OWN_VALUES
                if let value = value as? any RawRecoded { return try value.storeInside(encoder) }
            #endif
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

nonisolated extension SchemaStore {
    /// Gives the server's and the Cloud Code's refusals the codes of the client's own.
    fileprivate static func translated(_ error: ParseSwift.ParseError, doing action: Swift.String) -> any Swift.Error {
        if let refusal = Error(refusing: action, error) { return refusal }
        return switch error.code {
        case .objectNotFound: Error(.notFound, "cannot \(action): it is not on the server, or this user may not")
        case .userCannotBeAlteredWithoutSession:
            Error(.permissionDenied, "cannot \(action): only that user may (\(error.message))")
        case .duplicateValue: Error(.uniqueViolation, error.message)
        case .validationFailed where error.message.hasPrefix("cannot delete "): Error(.deleteDenied, error.message)
        #if CONSTRAINTS
            case .validationFailed where error.message.hasPrefix("'") && error.message.contains("' must "):
                Error(.invalidValue, error.message)
        #endif
        default: error
        }
    }

    fileprivate static func translating<Value>(_ action: Swift.String, _ body: () async throws -> Value) async throws
        -> Value
    {
        do {
            return try await body()
        } catch let error as ParseSwift.ParseError {
            throw translated(error, doing: action)
        }
    }

    /// Nil if the user may not search the class. The right to write needs none to read, so a check is then left out.
    fileprivate static func unlessHidden<Value>(_ search: () async throws -> Value) async throws -> Value? {
        do {
            return try await search()
        } catch Error.Code.permissionDenied {
            return nil
        }
    }

    /// The objects that this program has deleted, by their hashes: a wrong answer costs only a needless check.
    fileprivate nonisolated final class Tombstones: @unchecked Swift.Sendable {
        static let shared: Tombstones = .init()

        private let lock: Foundation.NSLock = .init()
        private var hashes: Swift.Set<Swift.Int> = []

        func add(_ ids: [Swift.String]) {
            lock.withLock { hashes.formUnion(ids.map(\.hashValue)) }
        }

        func contains(_ id: Swift.String) -> Swift.Bool {
            lock.withLock { hashes.contains(id.hashValue) }
        }
    }
}
