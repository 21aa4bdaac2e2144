import Foundation
import ParseSwift

/// The types that the models of the schema SchemaName share.
public nonisolated enum SchemaStore {
    /// A class of the schema.
    ///
    /// Its async `save()`, `delete()` and `fetch()` take the place of the SDK's, and keep the schema's rules.
    public nonisolated protocol Object: ParseSwift.ParseObject
    where SavingType == Self, FetchingType == Self, DeletingType == Swift.Void {
        associatedtype Fields

        /// The typed keys. `fields.title.key` is the name for those of the SDK's functions that take a string.
        static var fields: Fields { get }
        static var _properties: [_Property<Self>] { get }
        static var _uniqueKeys: [[Swift.String]] { get }
        var _edits: _Edits { get set }
        #if CONSTRAINTS
            static var _constrainedNames: [Swift.String] { get }
            static func _validate(_ object: Self, where isChecked: (Swift.String) -> Swift.Bool) throws
        #endif
    }

    /// Why something was refused. Other failures arrive as the SDK's `ParseError`.
    public nonisolated struct Error: Foundation.LocalizedError, Swift.Hashable, Swift.CustomStringConvertible {
        /// The kind of failure. It is no enum, so that a new kind breaks no `switch`.
        public nonisolated struct Code: Swift.Hashable, Swift.Sendable, Swift.CustomStringConvertible {
            /// The name of the code.
            public let description: Swift.String

            /// Another object has the same unique key.
            public static let uniqueViolation: Code = .init(description: "uniqueViolation")
            /// An object is not on the server, or this user may not read or change it.
            public static let notFound: Code = .init(description: "notFound")
            /// An object has not been saved.
            public static let unsaved: Code = .init(description: "unsaved")
            /// A `deny` rule, or a required link of a surviving object, stands in the way of a delete.
            public static let deleteDenied: Code = .init(description: "deleteDenied")
            /// A required link would be absent.
            public static let requiredLink: Code = .init(description: "requiredLink")
            /// A required attribute is nil.
            public static let missingValue: Code = .init(description: "missingValue")
            /// The server cannot hold a value, such as NaN, without changing it.
            public static let unstorableValue: Code = .init(description: "unstorableValue")
            /// A mistake in the calling code, such as an index that is out of range.
            public static let misuse: Code = .init(description: "misuse")

            /// Allows `catch SchemaStore.Error.Code.deleteDenied`.
            public static func ~= (code: Code, error: any Swift.Error) -> Swift.Bool {
                (error as? SchemaStore.Error)?.code == code
            }
        }

        /// What kind of failure it is.
        public let code: Code
        /// What went wrong, in a sentence.
        public let description: Swift.String

        /// The description, for `localizedDescription`.
        public var errorDescription: Swift.String? { description }

        init(_ code: Code, _ description: Swift.String) {
            self.code = code
            self.description = description
        }
    }
}
