#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// Why a store refused or failed to do something.
///
/// ```swift
/// do {
///     try store.write { try $0.insert(School(name: "Northside")) }
/// } catch let error as StoreError where error.code == .uniqueViolation {
///     print(error.propertyNames)  // ["name"]
/// }
/// ```
public struct StoreError: Error, Hashable, CustomStringConvertible, LocalizedError {
    /// The kind of failure. It is no enum, so that a new kind breaks no `switch`.
    public struct Code: Hashable, Sendable, CustomStringConvertible {
        /// The name of the code.
        public let description: String

        /// Another object has the same unique key, or already holds the one-to-one link.
        public static let uniqueViolation: Code = Code(description: "uniqueViolation")
        /// An object, or the target of one of its keys, is no longer stored.
        public static let notFound: Code = Code(description: "notFound")
        /// An object, or the target of one of its keys, has not been inserted.
        public static let unsaved: Code = Code(description: "unsaved")
        /// An identity is that of an object of another class of the hierarchy. No object can change its class.
        public static let wrongClass: Code = Code(description: "wrongClass")
        /// A `deny` rule, or a required link of a surviving object, stands in the way of a delete.
        public static let deleteDenied: Code = Code(description: "deleteDenied")
        /// An object cannot be unlinked, because its link is required.
        public static let requiredLink: Code = Code(description: "requiredLink")
        /// A value breaks a constraint of the schema.
        public static let invalidValue: Code = Code(description: "invalidValue")
        /// SQLite cannot hold a value, such as NaN, without changing it.
        public static let unstorableValue: Code = Code(description: "unstorableValue")
        /// What is stored is not a value of the property's type.
        public static let undecodableValue: Code = Code(description: "undecodableValue")
        /// The disk has no room.
        public static let diskFull: Code = Code(description: "diskFull")
        /// The system refused to read or write the file, as it does while a device is locked. Try again later.
        public static let ioError: Code = Code(description: "ioError")
        /// The file is damaged, or is no SQLite database.
        public static let corruptFile: Code = Code(description: "corruptFile")
        /// The store or its file is read-only.
        public static let readOnly: Code = Code(description: "readOnly")
        /// Another store or process held the file for longer than ``StoreOptions/busyTimeout``.
        public static let busy: Code = Code(description: "busy")
        /// The store is suspended, so the write was refused or rolled back. Try again after ``Store/resume()``.
        public static let suspended: Code = Code(description: "suspended")
        /// The path leads to no file that can be opened or created.
        public static let cannotOpen: Code = Code(description: "cannotOpen")
        /// The file is a database of something else.
        public static let foreignFile: Code = Code(description: "foreignFile")
        /// The file was written, or has been migrated meanwhile, with a later version of the schema or of Relata.
        public static let newerVersion: Code = Code(description: "newerVersion")
        /// The file was written with a shape of the schema that was never locked.
        public static let schemaMismatch: Code = Code(description: "schemaMismatch")
        /// The data does not fit the next version. The file is as it was.
        public static let migrationFailed: Code = Code(description: "migrationFailed")
        /// An old database cannot be read, or its data does not fit. Both files are as they were.
        public static let importFailed: Code = Code(description: "importFailed")
        /// A mistake in the calling code, such as a nested `write`.
        public static let misuse: Code = Code(description: "misuse")
        /// Any other failure that SQLite reports; see ``StoreError/sqliteCode``.
        public static let sqlite: Code = Code(description: "sqlite")

        /// Allows `catch StoreError.Code.deleteDenied`.
        public static func ~= (code: Code, error: any Error) -> Bool {
            (error as? StoreError)?.code == code
        }
    }

    /// What kind of failure it is.
    public let code: Code
    /// What went wrong, in a sentence.
    public let description: String
    /// The class concerned, if there is one.
    public let className: String?
    /// The attributes, keys or relation of that class that are concerned.
    public let propertyNames: [String]
    /// SQLite's extended result code, if the failure came from SQLite.
    public let sqliteCode: Int32?

    /// The description, for `localizedDescription`.
    public var errorDescription: String? { description }

    init(
        _ code: Code, _ description: String, className: String? = nil, properties: [String] = [],
        sqliteCode: Int32? = nil
    ) {
        self.code = code
        self.description = description
        self.className = className
        self.propertyNames = properties
        self.sqliteCode = sqliteCode
    }

    /// For generated code: the error for a broken constraint.
    public static func _invalidValue(_ description: String, className: String, propertyName: String) -> StoreError {
        StoreError(.invalidValue, description, className: className, properties: [propertyName])
    }

    @usableFromInline
    static func unsaved(_ className: String) -> StoreError {
        StoreError(
            .unsaved, "this \(className) has not been inserted; use the value that insert returns",
            className: className)
    }

    static let suspended: StoreError = StoreError(
        .suspended, "the store is suspended; try again once it has been resumed")

    static func notFound(_ className: String, _ rowID: Int64) -> StoreError {
        StoreError(.notFound, "\(className) \(rowID) is not in the store", className: className)
    }
}
