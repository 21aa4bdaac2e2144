/// Makes a field one reference, so that the compiler emits less for each one that generated code returns.
private final class FieldStorage: Sendable {
    let path: _FieldPath
    let property: String
    let folding: Folding
    let stored: Expression

    init(path: _FieldPath, property: String, folding: Folding, stored: Expression) {
        self.path = path
        self.property = property
        self.folding = folding
        self.stored = stored
    }
}

/// A property in a query's closure: the `$0.name` of `Student.where { $0.name == "Ada" }`.
///
/// Conditions mean what they would in Swift: nil is unequal to every value, and is neither above nor below one.
@dynamicMemberLookup
public struct Field<Value: StoredValue>: Sendable {
    private let storage: FieldStorage

    var path: _FieldPath { storage.path }
    /// What messages call it.
    var property: String { storage.property }
    var folding: Folding { storage.folding }
    /// The value as it is stored.
    var stored: Expression { storage.stored }
    /// The value as it is tested for equality.
    var compared: Expression { stored.folded(by: folding) }
    /// The value as it is ordered.
    var ordered: Expression {
        Value._Wrapped.isCollated ? .collated(stored, by: Connection.decimalCollation) : compared
    }
    /// The value as `min` and `max` take it, which give a text back as it is stored.
    var ranked: Expression { folding.isEmpty ? ordered : .collated(stored, by: folding.sqlName) }

    /// For generated code: the property `name` of the object at `path`.
    public init(_ path: _FieldPath, _ name: String) {
        self.init(path, property: name, stored: .property(name, of: path))
    }

    init(_ path: _FieldPath, property: String, folding: Folding = [], stored: Expression) {
        storage = FieldStorage(path: path, property: property, folding: folding, stored: stored)
    }

    /// The same stored value as another Swift type.
    func retyped<Other>() -> Field<Other> {
        Field<Other>(path, property: property, folding: folding, stored: stored)
    }

    /// What is worked out from this value.
    func derived<Other>(_ expression: Expression) -> Field<Other> {
        guard expression.size > Expression.maximumSize else {
            return Field<Other>(path, property: property, stored: expression)
        }
        let error = StoreError(
            .misuse, "the calculation on '\(property)' has more than \(Expression.maximumSize) terms")
        return Field<Other>(path, property: property, stored: .refused(error))
    }

    /// A field of a struct: `$0.enclosure.mime`.
    public subscript<Member>(dynamicMember keyPath: KeyPath<Value._RelataFields, _StructField<Member>>) -> Field<Member>
    where Value: _QueryableStruct {
        Value._relataFields[keyPath: keyPath].inside(self)
    }

    /// A field of an optional struct, which is nil where that is.
    public subscript<Member>(dynamicMember keyPath: KeyPath<Value._Wrapped._RelataFields, _StructField<Member>>)
        -> Field<Member._Wrapped?> where Value: ExpressibleByNilLiteral, Value._Wrapped: _QueryableStruct
    {
        Value._Wrapped._relataFields[keyPath: keyPath].inside(self).retyped()
    }
}

extension Field where Value: StoredRawValue {
    /// What is stored, for comparing and adding up: `$0.speed.rawValue > 1.5`.
    public var rawValue: Field<Value.RawValue> { retyped() }
}

extension Field where Value._Wrapped: StoredRawValue {
    /// What is stored, or nil, for comparing and adding up.
    @_disfavoredOverload
    public var rawValue: Field<Value._Wrapped.RawValue?> { retyped() }
}
