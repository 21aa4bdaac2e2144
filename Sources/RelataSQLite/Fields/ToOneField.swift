/// A to-one in a query's closure, through which the target's properties are reached: `$0.school.name`.
///
/// Where there is no target, its properties count as nil.
@dynamicMemberLookup
public struct ToOneField<Target: Model, Loaded: Sendable>: Includable {
    /// For the runtime: the relation that this field follows.
    public let _relation: _RelationPath

    /// For generated code: the end `name` of the object at `path`.
    public init(_ path: _FieldPath, _ name: String) {
        _relation = _RelationPath(source: path, end: name)
    }

    /// A field of the linked object.
    public subscript<Member>(dynamicMember keyPath: KeyPath<Target.Fields, Member>) -> Member {
        Target._fields(at: _relation.target)[keyPath: keyPath]
    }

    /// For the runtime: what `including` gives for each group of loaded targets.
    public func _gather(_ groups: [[Target]], _ loader: _Loader) throws -> [Loaded] {
        try groups.map { targets in
            guard let loaded = targets.first as? Loaded else { throw _relation.missingLink(to: Target.self) }
            return loaded
        }
    }

    /// Whether the link leads to `target`, or is absent if that is nil.
    public static func == (field: ToOneField, target: Target?) -> Condition {
        field._relation.target.leads(to: target?.rowID)
    }

    /// Whether the link does not lead to `target`, or is present if that is nil.
    public static func != (field: ToOneField, target: Target?) -> Condition { !(field == target) }

    /// Whether the link leads to `target`, or is absent if that is nil.
    public static func == (target: Target?, field: ToOneField) -> Condition { field == target }

    /// Whether the link does not lead to `target`, or is present if that is nil.
    public static func != (target: Target?, field: ToOneField) -> Condition { field != target }

    /// Whether the link leads to the object with this identity.
    @_disfavoredOverload
    public static func == (field: ToOneField, rowID: RowID<Target>) -> Condition {
        field._relation.target.leads(to: rowID)
    }

    /// Whether the link does not lead to the object with this identity.
    @_disfavoredOverload
    public static func != (field: ToOneField, rowID: RowID<Target>) -> Condition { !(field == rowID) }
}

extension ToOneField where Loaded == Target? {
    /// A required to-one behind an optional one, which is absent where that is.
    public subscript<Next: Model>(dynamicMember keyPath: KeyPath<Target.Fields, ToOneField<Next, Next>>) -> ToOneField<
        Next, Next?
    > {
        let next = Target._fields(at: _relation.target)[keyPath: keyPath]._relation
        return ToOneField<Next, Next?>(next.source, next.end)
    }

    /// A property of the linked object as an optional, so that `$0.head.name == nil` compiles.
    ///
    /// It is the second choice, since a comparison with an enum's own case `none` would otherwise mean nil.
    @_disfavoredOverload
    public subscript<Value>(dynamicMember keyPath: KeyPath<Target.Fields, Field<Value>>) -> Field<Value._Wrapped?> {
        Target._fields(at: _relation.target)[keyPath: keyPath].retyped()
    }
}

extension _RelationPath {
    func missingLink(to target: (some Model).Type) -> StoreError {
        StoreError(.notFound, "a required link '\(end)' leads to no \(target._name)", properties: [end])
    }
}
