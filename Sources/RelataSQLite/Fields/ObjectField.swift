/// What `$0` is in `select` and `group`, as is each to-one behind it. By itself it selects the whole object.
///
/// Behind an optional to-one, every property is optional.
@dynamicMemberLookup
public struct ObjectField<Target: Model, Loaded: Sendable>: SelectableField {
    private let path: _FieldPath

    init(_ path: _FieldPath) {
        self.path = path
    }

    private var fields: Target.Fields { Target._fields(at: path) }

    /// For the runtime: what the statement selects.
    public var _column: _Column {
        let rowID = Expression.property(StoredClass.rowID, of: path)
        return _Column(.object(Target.self, at: path), compared: rowID, ordered: rowID)
    }

    /// For the runtime: the next value of a result row.
    public func _read(from row: _ResultRow) throws -> Loaded {
        guard let loaded = try row.nextObject() as Target? as? Loaded else {
            throw StoreError(.notFound, "a required link leads to no \(Target._name)", className: Target._name)
        }
        return loaded
    }

    /// A to-many.
    public subscript<Next>(dynamicMember keyPath: KeyPath<Target.Fields, ToManyField<Next>>) -> ToManyField<Next> {
        fields[keyPath: keyPath]
    }

    /// A condition that you have declared in an extension of the model's `Fields`.
    public subscript(dynamicMember keyPath: KeyPath<Target.Fields, Condition>) -> Condition {
        fields[keyPath: keyPath]
    }

    /// Whether it is `target`, or is absent if that is nil.
    public static func == (field: ObjectField, target: Target?) -> Condition { field.path.leads(to: target?.rowID) }

    /// Whether it is not `target`, or is present if that is nil.
    public static func != (field: ObjectField, target: Target?) -> Condition { !(field == target) }

    /// For generated code: whether the object is of that class, or of that family.
    public static func _test(_ field: Self, for type: (some Model).Type) -> Condition { field.path._is(type) }

    /// For generated code: the object as one of that class, or else none.
    public static func _cast<Member: Model>(_ field: Self) -> ObjectField<Member, Member?> {
        .init(field.path.casting(to: Member.self))
    }
}

extension ObjectField where Loaded == Target {
    /// An attribute or a key.
    public subscript<Value>(dynamicMember keyPath: KeyPath<Target.Fields, Field<Value>>) -> Field<Value> {
        fields[keyPath: keyPath]
    }

    /// A to-one.
    public subscript<Next, Linked>(dynamicMember keyPath: KeyPath<Target.Fields, ToOneField<Next, Linked>>)
        -> ObjectField<Next, Linked>
    {
        .init(fields[keyPath: keyPath]._relation.target)
    }
}

extension ObjectField where Loaded == Target? {
    /// An attribute or a key, which is nil where the object is absent.
    public subscript<Value>(dynamicMember keyPath: KeyPath<Target.Fields, Field<Value>>) -> Field<Value._Wrapped?> {
        fields[keyPath: keyPath].retyped()
    }

    /// A to-one, which is absent where the object is.
    public subscript<Next, Linked>(dynamicMember keyPath: KeyPath<Target.Fields, ToOneField<Next, Linked>>)
        -> ObjectField<Next, Next?>
    {
        .init(fields[keyPath: keyPath]._relation.target)
    }
}
