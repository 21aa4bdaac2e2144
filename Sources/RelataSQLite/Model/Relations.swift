/// One end of a relation, seen from one object. For the runtime alone.
public struct _Origin: Hashable, Sendable {
    let className: String
    let rowID: Int64
    let end: String

    @inlinable
    init<Owner: Model>(_ owner: RowID<Owner>, _ end: String) {
        self.init(className: Owner._name, rowID: owner.rawValue, end: end)
    }

    @usableFromInline
    init(className: String, rowID: Int64, end: String) {
        (self.className, self.rowID, self.end) = (className, rowID, end)
    }
}

/// Describes the object that a to-one leads to. The store says which that is when you fetch it.
public protocol ToOneRelation<Target>: Hashable, Sendable {
    associatedtype Target: Model

    var _origin: _Origin { get }
}

/// Describes the objects that a to-many leads to. It can be refined like any query.
public protocol ToManyRelation<Element>: QueryConvertible, Hashable {
    var _origin: _Origin { get }
}

extension ToManyRelation {
    /// The linked objects, as a query that can be refined.
    public var query: Query<Element> { Query(Selection(className: Element._classKey, origin: _origin)) }
}

/// An end declared as `X?`.
public struct ToOne<Target: Model>: ToOneRelation {
    /// For generated code: the object and the end that the links are of.
    public let _origin: _Origin

    /// For generated code: the end named `end` of the object `owner`.
    public init(_ owner: RowID<some Model>, _ end: String) {
        _origin = _Origin(owner, end)
    }
}

/// An end declared as `X`, which cannot be set to nil.
public struct RequiredToOne<Target: Model>: ToOneRelation {
    /// For generated code: the object and the end that the links are of.
    public let _origin: _Origin

    /// For generated code: the end named `end` of the object `owner`.
    public init(_ owner: RowID<some Model>, _ end: String) {
        _origin = _Origin(owner, end)
    }
}

/// An end declared as `[X]`. Its objects come oldest first.
public struct ToMany<Element: Model>: ToManyRelation {
    /// For generated code: the object and the end that the links are of.
    public let _origin: _Origin

    /// For generated code: the end named `end` of the object `owner`.
    public init(_ owner: RowID<some Model>, _ end: String) {
        _origin = _Origin(owner, end)
    }
}

/// An end declared as `[X]` with `ordered: true`. Its objects come in the order that you gave them.
public struct OrderedToMany<Element: Model>: ToManyRelation {
    /// For generated code: the object and the end that the links are of.
    public let _origin: _Origin

    /// For generated code: the end named `end` of the object `owner`.
    public init(_ owner: RowID<some Model>, _ end: String) {
        _origin = _Origin(owner, end)
    }
}
