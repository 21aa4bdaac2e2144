/// A relation that `including` can load.
public protocol Includable: Sendable {
    associatedtype Target: Model
    /// `[Target]`, `Target?` or `Target`, or the same of tuples if the targets include relations in turn.
    associatedtype Loaded: Sendable

    var _relation: _RelationPath { get }
    /// What each source gets, given the targets of each.
    func _gather(_ groups: [[Target]], _ loader: _Loader) throws -> [Loaded]
}

/// A relation to include that has a limit, or whose targets come with relations of their own.
public struct IncludedField<Target: Model, Loaded: Sendable>: Includable {
    /// For the runtime: the relation that this field follows.
    public let _relation: _RelationPath
    private let gather: @Sendable ([[Target]], _Loader) throws -> [Loaded]

    init(_ relation: _RelationPath, gather: @escaping @Sendable ([[Target]], _Loader) throws -> [Loaded]) {
        _relation = relation
        self.gather = gather
    }

    /// For the runtime: what `including` gives for each group of loaded targets.
    public func _gather(_ groups: [[Target]], _ loader: _Loader) throws -> [Loaded] {
        try gather(groups, loader)
    }
}

/// A to-many whose targets each come with a relation of their own.
public struct NestedField<Target: Model, Nested: Includable>: Includable {
    fileprivate let field: IncludedField<Target, [(Target, Nested.Loaded)]>

    /// For the runtime: the relation that this field follows.
    public var _relation: _RelationPath { field._relation }

    /// For the runtime: what `including` gives for each group of loaded targets.
    public func _gather(_ groups: [[Target]], _ loader: _Loader) throws -> [[(Target, Nested.Loaded)]] {
        try field._gather(groups, loader)
    }
}

// What the closure returns, one relation or a tuple, tells the overloads apart.
// swift-format-ignore: AmbiguousTrailingClosureOverload
extension ToManyField {
    /// Includes a relation of each target too: `School.all.including { $0.students.including { $0.teachers } }`.
    public func including<Nested: Includable>(_ relation: (Target.Fields) -> Nested) -> NestedField<Target, Nested> {
        NestedField(field: nesting(relation) { $0 })
    }

    /// Includes several relations of each target too.
    public func including<First: Includable, Second: Includable, each Other: Includable>(
        _ relations: (Target.Fields) -> (First, Second, repeat each Other)
    ) -> IncludedField<Target, [(Target, First.Loaded, Second.Loaded, repeat (each Other).Loaded)]> {
        nesting(relations) { $0 }
    }
}

extension IncludedField where Loaded == [Target] {
    /// Includes a relation of each target too, or a tuple of them.
    public func including<each Nested: Includable>(_ relations: (Target.Fields) -> (repeat each Nested))
        -> IncludedField<Target, [(Target, repeat (each Nested).Loaded)]>
    {
        nesting(relations) { $0 }
    }
}

// As these extensions are constrained, a target's property can be called `including` too.
extension ToOneField where Loaded == Target {
    /// Includes a relation of the target too, or a tuple of them.
    public func including<each Nested: Includable>(_ relations: (Target.Fields) -> (repeat each Nested))
        -> IncludedField<Target, (Target, repeat (each Nested).Loaded)>
    {
        nesting(relations) { [_relation] rows in
            guard let row = rows.first else { throw _relation.missingLink(to: Target.self) }
            return row
        }
    }
}

extension ToOneField where Loaded == Target? {
    /// Includes a relation of the target too, or a tuple of them. Where there is no target, the whole is nil.
    public func including<each Nested: Includable>(_ relations: (Target.Fields) -> (repeat each Nested))
        -> IncludedField<Target, (Target, repeat (each Nested).Loaded)?>
    {
        nesting(relations) { $0.first }
    }
}

extension Includable {
    /// - Parameter shape: What a source gets, given each of its targets with what that includes.
    fileprivate func nesting<each Nested: Includable, Shaped>(
        _ relations: (Target.Fields) -> (repeat each Nested),
        as shape: @escaping @Sendable ([(Target, repeat (each Nested).Loaded)]) throws -> Shaped
    ) -> IncludedField<Target, Shaped> {
        let targets = Target.all
        return nesting(in: targets.selection, Connection.loader(of: relations, from: targets), as: shape)
    }

    private func nesting<Row, Shaped>(
        in selection: Selection, _ load: @escaping RelationLoader<Target, Row>,
        as shape: @escaping @Sendable ([Row]) throws -> Shaped
    ) -> IncludedField<Target, Shaped> {
        IncludedField(_relation) { groups, loader in
            var places: [RowID<Target>: Int] = [:]
            var distinct: [Target] = []
            for target in groups.joined() where places[target.rowID] == nil {
                places[target.rowID] = distinct.count
                distinct.append(target)
            }
            let rows = try load(loader.connection, distinct, selection.restricted(to: distinct.map(\.rowID.rawValue)))
            return try groups.map { group in try shape(group.compactMap { places[$0.rowID].map { rows[$0] } }) }
        }
    }
}
