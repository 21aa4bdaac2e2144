/// A to-many in a query's closure, or the members of a group: `$0.students.contains { $0.name == "Ada" }`.
public struct ToManyField<Target: Model>: Includable {
    /// What `including` pairs with each object.
    public typealias Loaded = [Target]

    /// For the runtime: the relation that this field follows.
    public private(set) var _relation: _RelationPath

    /// For generated code: the end `name` of the object at `path`.
    public init(_ path: _FieldPath, _ name: String) {
        _relation = _RelationPath(source: path, end: name)
    }

    /// For the runtime: what `including` gives for each group of loaded targets.
    @inlinable
    public func _gather(_ groups: [[Target]], _ loader: _Loader) -> [[Target]] { groups }

    /// Only the targets that meet `condition`, to count, test or include.
    public func `where`(_ condition: (Target.Fields) -> some ConditionConvertible) -> ToManyField {
        var field = self
        let added = condition(field.newFields())
        field._relation.condition = _relation.condition.and(added)
        return field
    }

    /// For generated code, which knows the classes of the family: the targets of one of them.
    public func _only<Member: Model>(_: Member.Type) -> ToManyField<Member> {
        var field = ToManyField<Member>(_relation.source, _relation.end)
        field._relation = _relation
        field._relation.className = Member._classKey
        return field
    }

    /// Adds a sort key for the targets that are included.
    public func order(by key: (Target.Fields) -> some SortKey) -> ToManyField {
        var field = self
        let ordering = key(field.newFields()).ordering
        field._relation.orderings.append(ordering)
        return field
    }

    /// Includes at most `count` targets for each object. Filter and sort them first.
    public func limit(_ count: Int) -> IncludedField<Target, [Target]> {
        var relation = _relation
        relation.limit = count
        return IncludedField(relation) { groups, _ in groups }
    }

    // MARK: Conditions

    /// Whether no object is linked.
    public var isEmpty: Condition { !exists }

    /// Whether any linked object meets `condition`.
    public func contains(where condition: (Target.Fields) -> some ConditionConvertible) -> Condition {
        self.where(condition).exists
    }

    /// Whether `target` is linked.
    public func contains(_ target: Target) -> Condition {
        contains(target.rowID)
    }

    /// Whether the object with this identity is linked.
    @_disfavoredOverload
    public func contains(_ rowID: RowID<Target>) -> Condition {
        var field = self
        let isTarget = field.newPath().leads(to: rowID)
        return field.contains { _ in isTarget }
    }

    /// True of an empty relation too.
    public func allSatisfy(_ condition: (Target.Fields) -> some ConditionConvertible) -> Condition {
        !contains { !condition($0) }
    }

    private var exists: Condition {
        _relation.isGroup ? count > 0 : Condition(.exists(_relation))
    }

    // MARK: Aggregates

    /// How many objects are linked.
    public var count: Field<Int> {
        Field(_relation.source, property: _relation.end, stored: .aggregate(.count, nil, over: _relation))
    }

    /// The sum of a property, leaving nil out; zero if there are no values.
    public func sum<Value>(of field: (Target.Fields) -> Field<Value>) -> Field<Value._Wrapped.Sum>
    where Value._Wrapped: SummableValue {
        aggregate(.sum(of: Value._Wrapped.self), of: field)
    }

    /// The mean of a property, leaving nil out; nil if there are no values.
    public func average<Value>(of field: (Target.Fields) -> Field<Value>) -> Field<Value._Wrapped.Average?>
    where Value._Wrapped: SummableValue {
        aggregate(.average(of: Value._Wrapped.self), of: field)
    }

    /// The least value of a property, or nil if there are no values.
    public func min<Value>(of field: (Target.Fields) -> Field<Value>) -> Field<Value._Wrapped?>
    where Value._Wrapped: ComparableValue {
        aggregate(.min, of: field)
    }

    /// The greatest value of a property, or nil if there are no values.
    public func max<Value>(of field: (Target.Fields) -> Field<Value>) -> Field<Value._Wrapped?>
    where Value._Wrapped: ComparableValue {
        aggregate(.max, of: field)
    }

    private func aggregate<Value, Result>(_ function: Aggregate, of field: (Target.Fields) -> Field<Value>)
        -> Field<Result>
    {
        var members = self
        let value = field(members.newFields())
        return Field(
            _relation.source, property: value.property, folding: value.folding,
            stored: .aggregate(function, value.ranked, over: members._relation))
    }

    private mutating func newPath() -> _FieldPath {
        let scope = Scope()
        _relation.scopes.append(scope)
        return _FieldPath(scope: scope)
    }

    private mutating func newFields() -> Target.Fields {
        Target._fields(at: newPath())
    }
}
