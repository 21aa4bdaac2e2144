import ParseSwift

nonisolated extension SchemaStore.Error.Code {
    /// A value breaks a constraint of the schema.
    public static let invalidValue: Self = .init(description: "invalidValue")
}

nonisolated extension SchemaStore.Violation {
    fileprivate var error: SchemaStore.Error { .init(.invalidValue, description) }
}

// The Cloud Code's refusal is only text, so both begin with the same `'Class.attribute`.
nonisolated extension SchemaStore.Error {
    /// For ``Code/invalidValue``, the class concerned.
    public var className: Swift.String? { brokenPath.first }
    /// For ``Code/invalidValue``, the attribute of that class that is concerned.
    public var propertyNames: [Swift.String] { .init(brokenPath.dropFirst().prefix(1)) }

    private var brokenPath: [Swift.String] {
        guard code == .invalidValue else { return [] }
        return description.utf8.dropFirst().prefix { $0 != 0x27 }.split(separator: 0x2E).map {
            Swift.String(decoding: $0, as: Swift.UTF8.self)
        }
    }
}

nonisolated extension SchemaStore.Object {
    /// For the store: does nothing, for a class that has no constraints.
    public static func _validate(_ object: Self, where isChecked: (Swift.String) -> Swift.Bool) throws {}
    /// For the store: none, for such a class.
    public static var _constrainedNames: [Swift.String] { [] }
}
