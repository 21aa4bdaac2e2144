import Foundation

/// Why ``SchemaStore`` refused to do something.
public nonisolated struct SchemaStoreError: Foundation.LocalizedError, Swift.Hashable, Swift.CustomStringConvertible {
    /// The kind of failure. It is no enum, so that a new kind breaks no `switch`.
    public nonisolated struct Code: Swift.Hashable, Swift.Sendable, Swift.CustomStringConvertible {
        /// The name of the code.
        public let description: Swift.String

        /// Another object has the same unique key, or already holds the one-to-one link.
        public static let uniqueViolation: Code = .init(description: "uniqueViolation")
        /// An object has been deleted, or is not in the relation.
        public static let notFound: Code = .init(description: "notFound")
        /// An object has not been inserted.
        public static let unsaved: Code = .init(description: "unsaved")
        /// A `deny` rule, or a required link of a surviving object, stands in the way of a delete.
        public static let deleteDenied: Code = .init(description: "deleteDenied")
        /// An object would be without a link that it requires.
        public static let requiredLink: Code = .init(description: "requiredLink")
        /// A value cannot be stored without changing it.
        public static let unstorableValue: Code = .init(description: "unstorableValue")
        /// The stored data does not fit the next version.
        public static let migrationFailed: Code = .init(description: "migrationFailed")
        /// A mistake in the calling code, such as using an object of another context.
        public static let misuse: Code = .init(description: "misuse")

        /// Allows `catch SchemaStoreError.Code.deleteDenied`.
        public static func ~= (code: Code, error: any Swift.Error) -> Swift.Bool {
            (error as? SchemaStoreError)?.code == code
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

    init(_ code: Code, _ description: Swift.String, className: Swift.String? = nil, propertyNames: [Swift.String] = [])
    {
        self.code = code
        self.description = description
        self.className = className
        self.propertyNames = propertyNames
    }
}
