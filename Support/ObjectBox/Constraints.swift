import ObjectBox

nonisolated extension SchemaStore.Error.Code {
    /// A value breaks a constraint of the schema.
    public static let invalidValue: Self = .init(description: "invalidValue")
}

nonisolated extension SchemaStore.Violation {
    fileprivate var error: SchemaStore.Error {
        .init(.invalidValue, description, className: className, properties: [propertyName])
    }
}

nonisolated extension SchemaStore.Error {
    fileprivate init(_ code: Code, _ description: Swift.String, className: Swift.String?, properties: [Swift.String]) {
        (self.code, self.description, self.className, propertyNames) = (code, description, className, properties)
    }
}

nonisolated extension SchemaStore.Object {
    /// For the store: does nothing, for a class that has no constraints.
    public static func _validate(_ object: Self, where isChecked: (Swift.String) -> Swift.Bool) throws {}
    /// For the store: none, for a class whose constraints have not been tightened.
    public static var _checkedIn: [Swift.String: Swift.Int] { [:] }

    func _validateForSaving() throws {
        try Self._validate(self) { name in
            #if STEPS
                // The upgrade checks these at its end, when every step has had its turn.
                if let run = SchemaStore._StepRun.current, Self._checkedIn[name, default: 0] > run.version {
                    return false
                }
            #endif
            return true
        }
    }

    /// Holds a stored row against the constraints that have been tightened since `version`.
    static func _validate(_ row: SchemaStore._Row, of id: ObjectBox.Id, after version: Swift.Int) throws {
        let checkedIn = _checkedIn
        guard checkedIn.values.contains(where: { $0 > version }) else { return }
        do {
            try _validate(Self(_row: row)) { checkedIn[$0, default: 0] > version }
        } catch let error as SchemaStore.Error {
            throw SchemaStore.Error(
                error.code, "in \(_table.name) \(id), \(error)", in: _table, properties: error.propertyNames)
        }
    }
}
