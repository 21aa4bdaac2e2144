import SwiftData

nonisolated extension SchemaStoreError.Code {
    /// A value breaks a constraint of the schema.
    public static let invalidValue: Self = .init(description: "invalidValue")
}

nonisolated extension SchemaStore.Violation {
    fileprivate var error: SchemaStoreError {
        .init(.invalidValue, description, className: className, propertyNames: [propertyName])
    }
}

nonisolated extension SchemaStore._Check {
    func requireNoneInMigration() throws {
        guard let violation = violations.first else { return }
        throw SchemaStoreError(
            .migrationFailed, "cannot migrate: in some \(violation.className), \(violation)",
            className: violation.className, propertyNames: [violation.propertyName])
    }
}

nonisolated extension SchemaStoreModel {
    /// For the store: does nothing, for a class that has no constraints.
    public static func _validate(_ object: Self, where isChecked: (Swift.String) -> Swift.Bool) throws {}

    func _validateForSaving() throws {
        try Self._validate(self) { _ in true }
    }
}
