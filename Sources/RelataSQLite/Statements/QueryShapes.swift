/// Keeps the statements of simple queries by their shape, so that one that differs only in its values builds no SQL.
final class QueryShapes {
    private struct Entry {
        var statement: KeptStatement
        /// The builder may negate a flag, so flags belong to the shape, and go to SQLite as it gave them.
        var flags: [(place: Int, value: _Datum)]
    }

    private static let limit: Int = 256

    private var entries: [QueryShape.Key: Entry] = [:]
    /// Kept for its buffers.
    private var shape = QueryShape()

    /// The statement and its arguments, or nil if the query is not a simple one.
    func statement(
        for selection: Selection, columnsOf plan: ModelPlan, building build: () throws -> (String, [Argument])
    )
        throws -> (KeptStatement, [_Datum])?
    {
        guard shape.read(selection, columnsOf: plan) else { return nil }
        let entry = try entries[shape.key] ?? makeEntry(build())
        for (place, value) in entry.flags { shape.values[place] = value }
        return (entry.statement, shape.values)
    }

    private func makeEntry(_ built: (sql: String, arguments: [Argument])) -> Entry {
        let flags = built.arguments.enumerated().compactMap { place, argument -> (Int, _Datum)? in
            if case .value(.bool(let flag)) = argument { (place, .bool(flag)) } else { nil }
        }
        assert(built.arguments.count == shape.values.count, "QueryShape and SelectBuilder disagree on: \(built.sql)")
        if entries.count >= Self.limit { entries.removeAll() }
        let entry = Entry(statement: KeptStatement(built.sql), flags: flags)
        entries[shape.key] = entry
        return entry
    }
}

/// A query taken apart into all that decides its SQL, and its values in the order in which ``SelectBuilder`` numbers them.
private struct QueryShape {
    /// Hashed and compared as a whole, where an array goes byte by byte.
    struct Key: Hashable {
        var bytes: [UInt8] = []

        func hash(into hasher: inout Hasher) {
            bytes.withUnsafeBytes { hasher.combine(bytes: $0) }
        }

        static func == (left: Key, right: Key) -> Bool {
            left.bytes.withUnsafeBytes { bytes in right.bytes.withUnsafeBytes { areSame(bytes, $0) } }
        }
    }

    private enum Mark: UInt8 {
        case endOfName, origin, page, isNil, not, all, any, endOfList, constant, isTrue, isFalse
        case collated, end, cast, property, ascending, descending, compare
    }

    /// The builder reorders what is nested more deeply.
    private static let deepest: Int = 4

    private(set) var key = Key()
    var values: [_Datum] = []

    /// Returns whether the query is simple enough.
    mutating func read(_ selection: Selection, columnsOf plan: ModelPlan) -> Bool {
        key.bytes.removeAll(keepingCapacity: true)
        values.removeAll(keepingCapacity: true)
        guard selection.search == nil, selection.page.isValid else { return false }
        withUnsafeBytes(of: ObjectIdentifier(plan)) { key.bytes.append(contentsOf: $0) }
        add(selection.className)
        if let origin = selection.origin {
            guard origin.rowID != 0 else { return false }
            add(.origin)
            add(origin.className)
            add(origin.end)
            values.append(.integer(origin.rowID))
        }
        if let condition = selection.condition {
            guard condition.depth <= Self.deepest, read(condition, in: selection.scope) else { return false }
        }
        for ordering in selection.orderings {
            add(ordering.isDescending ? .descending : .ascending)
            guard read(ordering.key, in: selection.scope) else { return false }
        }
        guard !selection.page.isWhole else { return true }
        add(.page)
        values.append(.integer(Int64(selection.page.limit ?? -1)))
        values.append(.integer(Int64(selection.page.offset)))
        return true
    }

    private mutating func read(_ condition: Condition, in scope: Scope) -> Bool {
        switch condition.node {
        case .predicate(.compare(let left, let comparison, let right)):
            add(.compare)
            add(comparison.rawValue)
            return read(left, in: scope) && read(right, in: scope)
        case .predicate(.isNil(let value)):
            add(.isNil)
            return read(value, in: scope)
        case .not(let inner):
            add(.not)
            return read(inner, in: scope)
        case .all(let parts): return read(parts, as: .all, in: scope)
        case .any(let parts): return read(parts, as: .any, in: scope)
        default: return false
        }
    }

    private mutating func read(_ parts: [Condition], as mark: Mark, in scope: Scope) -> Bool {
        add(mark)
        for part in parts where !read(part, in: scope) { return false }
        add(.endOfList)
        return true
    }

    private mutating func read(_ expression: Expression, in scope: Scope) -> Bool {
        switch expression {
        case .property(let name, let path) where path.scope === scope:
            for step in path.steps {
                switch step {
                case .end(let end): add(end, after: .end)
                case .cast(let key): add(key, after: .cast)
                }
            }
            add(name, after: .property)
        case .constant(let datum):
            if case .bool(let flag) = datum { add(flag ? .isTrue : .isFalse) } else { add(.constant) }
            values.append(datum)
        case .collated(let text, let collation):
            add(collation, after: .collated)
            return read(text, in: scope)
        default:
            return false
        }
        return true
    }

    private mutating func add(_ mark: Mark) {
        key.bytes.append(mark.rawValue)
    }

    private mutating func add(_ name: String, after mark: Mark? = nil) {
        if let mark { add(mark) }
        var name = name
        name.withUTF8 { key.bytes.append(contentsOf: $0) }
        add(.endOfName)
    }
}
