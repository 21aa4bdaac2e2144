/// Any kind of query: what `fetch`, `first`, `observe` and `live` take.
public protocol FetchableQuery<Element, Fetched>: Sendable {
    /// The class that it starts from.
    associatedtype Element: Model
    /// One row of its result.
    associatedtype Fetched: Sendable

    func _fetch(_ loader: _Loader) throws -> [Fetched]
}

extension FetchableQuery {
    /// Turns each row into a value of your own once it has been fetched: `.map(Row.init)`. It comes last.
    public func map<Row: Sendable>(_ transform: @escaping @Sendable (Fetched) throws -> Row) -> MappedQuery<
        Element, Row
    > {
        MappedQuery { try _fetch($0).map(transform) }
    }
}

/// A query whose rows go through a function of your own.
public struct MappedQuery<Element: Model, Row: Sendable>: FetchableQuery {
    fileprivate let load: @Sendable (_Loader) throws -> [Row]

    /// For the runtime: the rows.
    public func _fetch(_ loader: _Loader) throws -> [Row] { try load(loader) }
}

/// Lets a query or an included relation read the database. For the runtime alone.
public struct _Loader {
    @usableFromInline let connection: Connection
    /// Whether one row of the result is enough.
    let wantsFirstOnly: Bool

    @usableFromInline
    init(connection: Connection, wantsFirstOnly: Bool = false) {
        self.connection = connection
        self.wantsFirstOnly = wantsFirstOnly
    }

    @usableFromInline
    func narrowed(_ selection: Selection) -> Selection { wantsFirstOnly ? selection.firstRow : selection }

    func narrowed(_ projection: Projection) -> Projection {
        var projection = projection
        if wantsFirstOnly { projection.page = projection.page.followed(by: .first) }
        return projection
    }
}
