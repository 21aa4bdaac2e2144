/// An object of a family as one of its classes, in a query's closure: `$0.as(Video.self).height`.
///
/// For an object of another class, every property is nil and every to-many is empty.
@dynamicMemberLookup
public struct CastField<Target: Model>: Sendable {
    private let fields: Target.Fields

    /// For generated code: the object at `path`.
    public init(_ path: _FieldPath) {
        fields = Target._fields(at: path.casting(to: Target.self))
    }

    /// An attribute or a key.
    public subscript<Value>(dynamicMember keyPath: KeyPath<Target.Fields, Field<Value>>) -> Field<Value._Wrapped?> {
        fields[keyPath: keyPath].retyped()
    }

    /// A to-one.
    public subscript<Next, Loaded>(dynamicMember keyPath: KeyPath<Target.Fields, ToOneField<Next, Loaded>>)
        -> ToOneField<Next, Next?>
    {
        let relation = fields[keyPath: keyPath]._relation
        return ToOneField(relation.source, relation.end)
    }

    /// A to-many.
    public subscript<Next>(dynamicMember keyPath: KeyPath<Target.Fields, ToManyField<Next>>) -> ToManyField<Next> {
        fields[keyPath: keyPath]
    }
}

extension QueryConvertible {
    /// For generated code, which knows the classes of the family: the objects of one of them.
    public func _only<Member: Model>(_: Member.Type) -> Query<Member> {
        var selection = query.selection
        selection.className = Member._classKey
        return Query(selection)
    }
}

extension ToOneField {
    /// For generated code: the linked object.
    public static func _target(of field: Self) -> _FieldPath { field._relation.target }
}
