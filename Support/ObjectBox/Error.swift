import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// Why the store refused to do something. ObjectBox's own failures arrive as `ObjectBoxError`.
    public nonisolated struct Error: Foundation.LocalizedError, Swift.Hashable, Swift.CustomStringConvertible {
        /// The kind of failure. It is no enum, so that a new kind breaks no `switch`.
        public nonisolated struct Code: Swift.Hashable, Swift.Sendable, Swift.CustomStringConvertible {
            /// The name of the code.
            public let description: Swift.String

            /// Another object has the same unique key.
            public static let uniqueViolation: Code = Code(description: "uniqueViolation")
            /// An object is no longer stored.
            public static let notFound: Code = Code(description: "notFound")
            /// An object has not been saved.
            public static let unsaved: Code = Code(description: "unsaved")
            /// A `deny` rule, or a required link of a surviving object, stands in the way of a delete.
            public static let deleteDenied: Code = Code(description: "deleteDenied")
            /// An object would be left without a link that is required.
            public static let requiredLink: Code = Code(description: "requiredLink")
            /// ObjectBox cannot hold a value without changing it.
            public static let unstorableValue: Code = Code(description: "unstorableValue")
            /// The database was written with a version of the schema that this code does not know.
            public static let schemaMismatch: Code = Code(description: "schemaMismatch")
            /// The data does not fit this version of the schema.
            public static let migrationFailed: Code = Code(description: "migrationFailed")
            /// A failure inside `write` was caught, but ObjectBox can only undo the whole transaction.
            public static let rolledBack: Code = Code(description: "rolledBack")
            /// A mistake in the calling code, such as an object of another store.
            public static let misuse: Code = Code(description: "misuse")

            /// Allows `catch SchemaStore.Error.Code.deleteDenied`.
            public static func ~= (code: Code, error: any Swift.Error) -> Swift.Bool {
                (error as? Error)?.code == code
            }
        }

        /// What kind of failure it is.
        public let code: Code
        /// What went wrong, in a sentence.
        public let description: Swift.String
        /// The class concerned, if there is one.
        public let className: Swift.String?
        /// The attributes or relations of that class that are concerned.
        public let propertyNames: [Swift.String]

        /// The description, for `localizedDescription`.
        public var errorDescription: Swift.String? { description }

        init(_ code: Code, _ description: Swift.String, in table: _Table? = nil, properties: [Swift.String] = []) {
            self.code = code
            self.description = description
            className = table?.name
            propertyNames = properties
        }
    }
}
