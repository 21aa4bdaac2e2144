nonisolated extension SchemaStore {
    /// For generated code: the value of a raw type that the schema gives as a default.
    public static func _default<Value: Swift.RawRepresentable>(_: Value.Type, _ rawValue: Value.RawValue) -> Value {
        guard let value = Value(rawValue: rawValue) else {
            Swift.preconditionFailure("the schema gives \(Value.self) the default \(rawValue), which that type refuses")
        }
        return value
    }

    /// It is optional whether or not the type's own initialiser can fail.
    static func _value<Value: Swift.RawRepresentable>(_: Value.Type, _ rawValue: Value.RawValue) -> Value? {
        Value(rawValue: rawValue)
    }
}
