/// A relation in a query's closure. For the runtime alone.
public struct _RelationPath: Sendable {
    var source: _FieldPath
    let end: String
    /// Each closure that refined the relation saw its targets through a scope of its own.
    var scopes: [Scope] = []
    var condition: Condition?
    var orderings: [Ordering] = []
    /// The key of the class that its targets are narrowed to.
    var className: String?
}

/// A relation that `including` can load.
public protocol Includable: Sendable {
    associatedtype Target: Model
    /// `[Target]`, `Target?` or `Target`.
    associatedtype Loaded: Sendable

    var _relation: _RelationPath { get }
    /// What each source gets, given the targets of each.
    func _gather(_ groups: [[Target]], _ loader: _Loader) throws -> [Loaded]
}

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
        Target._fields(at: _relation.source.following(_relation.end))[keyPath: keyPath]
    }

    /// For the runtime: what `including` gives for each group of loaded targets.
    public func _gather(_ groups: [[Target]], _ loader: _Loader) throws -> [Loaded] {
        try groups.map { targets in
            guard let loaded = targets.first as? Loaded else {
                throw StoreError(
                    .notFound, "a required link '\(_relation.end)' leads to no \(Target._name)",
                    properties: [_relation.end])
            }
            return loaded
        }
    }

    /// Whether the link leads to `target`, or is absent if that is nil.
    public static func == (field: ToOneField, target: Target?) -> Condition {
        let path = field._relation.source.following(field._relation.end)
        return Field<RowID<Target>?>(path, StoredClass.rowID) == target?.rowID
    }

    /// Whether the link does not lead to `target`, or is present if that is nil.
    public static func != (field: ToOneField, target: Target?) -> Condition {
        !(field == target)
    }
}

extension ToOneField where Loaded == Target? {
    /// A required to-one behind an optional one, which is absent where that is.
    public subscript<Next: Model>(dynamicMember keyPath: KeyPath<Target.Fields, ToOneField<Next, Next>>) -> ToOneField<
        Next, Next?
    > {
        let next = Target._fields(at: _relation.source.following(_relation.end))[keyPath: keyPath]._relation
        return ToOneField<Next, Next?>(next.source, next.end)
    }
}

/// A to-many in a query's closure: `$0.students.contains { $0.name == "Ada" }`.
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
        let added = condition(field.newFields()).condition
        field._relation.condition = _relation.condition.map { $0 && added } ?? added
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

    /// Includes a relation of each target too: `School.all.including { $0.students.including { $0.teachers } }`.
    public func including<Nested: Includable>(_ relation: (Target.Fields) -> Nested) -> NestedField<Target, Nested> {
        let targets = Target.all
        return NestedField(_relation: _relation, targets: targets, nested: relation(targets.fields))
    }

    /// How many objects are linked.
    public var count: Field<Int> {
        Field(_relation.source, property: _relation.end, stored: .count(_relation))
    }

    /// Whether no object is linked.
    public var isEmpty: Condition { !exists }

    /// Whether any linked object meets `condition`.
    public func contains(where condition: (Target.Fields) -> some ConditionConvertible) -> Condition {
        self.where(condition).exists
    }

    /// Whether `target` is linked.
    public func contains(_ target: Target) -> Condition {
        var field = self
        let isTarget = Field<RowID<Target>>(field.newPath(), StoredClass.rowID) == target.rowID
        return field.contains { _ in isTarget }
    }

    /// True of an empty relation too.
    public func allSatisfy(_ condition: (Target.Fields) -> some ConditionConvertible) -> Condition {
        !contains { !condition($0) }
    }

    private var exists: Condition {
        Condition(.exists(_relation))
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

/// A to-many whose targets each come with a relation of their own.
public struct NestedField<Target: Model, Nested: Includable>: Includable {
    /// For the runtime: the relation that this field follows.
    public let _relation: _RelationPath
    let targets: Query<Target>
    let nested: Nested

    /// For the runtime: what `including` gives for each group of loaded targets.
    public func _gather(_ groups: [[Target]], _ loader: _Loader) throws -> [[(Target, Nested.Loaded)]] {
        var places: [RowID<Target>: Int] = [:]
        var distinct: [Target] = []
        for target in groups.joined() where places[target.rowID] == nil {
            places[target.rowID] = distinct.count
            distinct.append(target)
        }
        let selection = targets.selection.restricted(to: distinct.map(\.rowID.rawValue))
        let loaded = try loader.connection.load(nested, of: distinct, in: selection)
        return groups.map { group in group.compactMap { target in places[target.rowID].map { (target, loaded[$0]) } } }
    }
}
