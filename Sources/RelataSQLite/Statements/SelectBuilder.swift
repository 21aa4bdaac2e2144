/// Turns a ``Selection`` into SQL and its arguments. Equal queries give equal text, so statements are reused.
final class SelectBuilder {
    /// A class's table under an alias.
    struct Source {
        var stored: StoredClass
        var alias: String

        var rowID: String { "\(alias).\(quoted(StoredClass.rowID))" }
        /// What goes after FROM or JOIN.
        var table: String { "\(stored.quotedTable) \(alias)" }
    }

    /// Where the objects of a selection come from, before its condition and its sort keys.
    struct Rows {
        var from: String
        var source: Source
        var conditions: [String?]
        var order: [String]
    }

    /// The rows of one SELECT, and the to-ones that have been joined to them.
    final class Frame {
        var sources: [[_FieldPath.Step]: Source]
        var joins = ""
        var isUsed = false

        init(_ source: Source) {
            sources = [[]: source]
        }
    }

    /// Longer lists go through one parameter.
    private static let longestSpelledList = 32
    /// SQLite's parser overflows on a dozen nested subqueries, so deeper ones are named in a WITH clause instead.
    private static let deepestNesting = 2

    let connection: Connection
    let layout: Layout
    private(set) var arguments: [Argument] = []
    /// How many SELECTs lie around what is being written.
    private(set) var depth: Int = 0
    /// How many `&&`, `||` and `!` do.
    var logicDepth: Int = 0
    var openGroup: OpenGroup?
    private var hoisted: [String] = []
    private var frames: [ObjectIdentifier: Frame] = [:]
    private var aliasCount = 0

    init(for connection: Connection) {
        self.connection = connection
        self.layout = connection.layout
    }

    // MARK: Statements

    /// - Parameter isOrdered: False where the order matters only if it decides which rows a page holds.
    func select(_ selection: Selection, isOrdered: Bool = true, columns: (Source) throws -> String) throws -> String {
        let rows = try rows(of: selection)
        return try statement([selection.scope], rows.source) {
            let head = "SELECT \(try columns(rows.source)) FROM \(rows.from)"
            var tail = try whereClause(of: selection, rows)
            if isOrdered || !selection.page.isWhole { tail += try Self.orderClause(sortKeys(of: selection, rows)) }
            return (head, try tail + limitClause(selection.page, on: selection.className))
        }
    }

    /// A SELECT that refers to no outer one, with the subqueries that were hoisted out of it.
    func statement(_ scopes: [Scope], _ source: Source, _ build: () throws -> (String, String)) throws -> String {
        let outer = hoisted
        hoisted = []
        defer { hoisted = outer }
        let sql = try withFrame(scopes, source, build)
        return hoisted.isEmpty ? sql : "WITH \(hoisted.joined(separator: ", ")) \(sql)"
    }

    /// A SELECT that refers to the rows around it.
    func subquery(_ scopes: [Scope], _ source: Source, _ build: () throws -> (String, String)) throws -> String {
        let sql = try withFrame(scopes, source, build)
        guard depth > Self.deepestNesting else { return sql }
        let name = quoted("relata:subquery \(source.alias)")
        hoisted.append("\(name) AS (\(sql))")
        return "SELECT * FROM \(name)"
    }

    /// Puts the joins that `build` turns out to need between the two halves that it returns.
    private func withFrame(_ scopes: [Scope], _ source: Source, _ build: () throws -> (String, String)) throws -> String
    {
        let frame = Frame(source)
        depth += 1
        defer { depth -= 1 }
        let (head, tail) = try seeing(frame, through: scopes, build)
        return head + frame.joins + tail
    }

    /// Makes the fields of `scopes` stand for the rows of `frame` meanwhile.
    func seeing<Result>(_ frame: Frame, through scopes: [Scope], _ body: () throws -> Result) rethrows -> Result {
        let outer = frames
        for scope in scopes { frames[ObjectIdentifier(scope)] = frame }
        defer { frames = outer }
        return try body()
    }

    // MARK: Clauses

    func rows(of selection: Selection) throws -> Rows {
        var rows: Rows
        if let origin = selection.origin {
            let linked = try linked(by: layout.traversal(from: origin), to: selection.className)
            let link = "\(linked.sourceID) = \(parameter(.integer(origin.rowID)))"
            rows = Rows(
                from: linked.from, source: linked.destination, conditions: [link, linked.filter], order: linked.order)
        } else {
            let source = newSource(try layout.storedClass(named: selection.className))
            // With a hint for several classes, SQLite would use no index.
            let isOneClass = source.stored.concreteClasses.count == 1
            let filter = source.stored.filter(source.alias + ".").map { isOneClass ? Self.common($0) : $0 }
            rows = Rows(from: source.table, source: source, conditions: [filter], order: [source.rowID])
        }
        if let terms = selection.search { try narrow(&rows, toMatchesOf: terms) }
        return rows
    }

    private func narrow(_ rows: inout Rows, toMatchesOf terms: SearchTerms) throws {
        guard !terms.isEmpty else { return rows.conditions.append("0") }
        let index = try layout.searchIndex(of: rows.source.stored)
        if connection.isWriting { try index.catchUp(on: connection) }
        let test = Transform { datum in
            guard case .blob(let bytes) = datum else { return .null }
            return .bool(terms.areAll(in: String(decoding: bytes, as: UTF8.self)))
        }
        let matches = index.matches(of: parameter(.text(terms.query))) { sql(applying: test, to: $0) }
        let alias = rows.source.alias + "s"
        rows.from = "(\(matches)) \(alias) CROSS JOIN \(rows.from)"
        rows.conditions.append("\(rows.source.rowID) = \(alias).id")
        rows.order.insert("\(alias).rank", at: 0)
    }

    func whereClause(of selection: Selection, _ rows: Rows) throws -> String {
        Self.whereClause(rows.conditions + [try selection.condition.map(sql(of:))])
    }

    func sortKeys(of selection: Selection, _ rows: Rows) throws -> [String] {
        try selection.orderings.map(sql(of:)) + rows.order
    }

    func limitClause(_ page: Page, on className: String) throws -> String {
        guard page.isValid else {
            throw StoreError(.misuse, "a limit or offset cannot be negative", className: className)
        }
        guard !page.isWhole else { return "" }
        return
            " LIMIT \(parameter(.integer(Int64(page.limit ?? -1)))) OFFSET \(parameter(.integer(Int64(page.offset))))"
    }

    static func whereClause(_ conditions: [String?]) -> String {
        let present = conditions.compactMap { $0 }
        return present.isEmpty ? "" : " WHERE " + present.joined(separator: " AND ")
    }

    static func orderClause(_ keys: [String]) -> String {
        " ORDER BY " + keys.joined(separator: ", ")
    }

    /// Marks a test that many rows pass. Without statistics, SQLite would take it for as rare as one value of a key.
    static func common(_ test: String) -> String {
        "likelihood(\(test), 0.05)"
    }

    // MARK: Parameters

    func parameter(_ datum: _Datum) -> String {
        parameter(for: .value(datum))
    }

    /// What goes between the brackets of `IN`.
    func list(_ data: [_Datum]) -> String {
        guard data.count > Self.longestSpelledList else { return data.map(parameter).joined(separator: ", ") }
        return BoundList.select(list: parameter(for: .list(data)), count: parameter(.integer(Int64(data.count))))
    }

    func sql(applying transform: Transform, to value: String) -> String {
        "\(Transform.function)(\(parameter(for: .transform(transform))), \(value))"
    }

    private func parameter(for argument: Argument) -> String {
        arguments.append(argument)
        return "?\(arguments.count)"
    }

    // MARK: Tables and columns

    func column(of property: String, at path: _FieldPath) throws -> String {
        if property == StoredClass.rowID, let key = try key(to: path) { return key }
        let source = try source(at: path)
        return "\(source.alias).\(quoted(try layout.column(of: property, in: source.stored)))"
    }

    /// The column that holds the identity of the object at `path`, if one does. It takes no join, and has an index.
    private func key(to path: _FieldPath) throws -> String? {
        guard case .end(let name) = path.steps.last else { return nil }
        let holder = try source(at: _FieldPath(scope: path.scope, steps: path.steps.dropLast()))
        let traversal = try layout.traversal(named: name, from: holder.stored)
        return traversal.isForward ? "\(holder.alias).\(traversal.destinationColumn)" : nil
    }

    func frame(of scope: Scope) throws -> Frame {
        guard let frame = frames[ObjectIdentifier(scope)] else { throw Self.strayField }
        return frame
    }

    func source(at path: _FieldPath) throws -> Source {
        let frame = try frame(of: path.scope)
        guard var source = frame.sources[[]] else { throw Self.strayField }
        frame.isUsed = true
        for (index, step) in path.steps.enumerated() {
            let steps = Array(path.steps[...index])
            if let joined = frame.sources[steps] {
                source = joined
                continue
            }
            let (next, link) = try follow(step, from: source)
            frame.joins += " LEFT JOIN \(next.table) ON \(link)"
            frame.sources[steps] = next
            source = next
        }
        return source
    }

    /// The table to join, and the condition of the join.
    private func follow(_ step: _FieldPath.Step, from source: Source) throws -> (Source, String) {
        switch step {
        case .cast(let key):
            let next = newSource(try layout.storedClass(named: key))
            let test = StoredClass.test("+\(next.alias).", isAmong: next.stored.concreteClasses)
            return (next, "\(next.rowID) = \(source.rowID) AND \(test)")
        case .end(let name):
            let traversal = try layout.traversal(named: name, from: source.stored)
            let next = newSource(traversal.destination)
            let key = traversal.relation.targetColumn
            return (
                next,
                traversal.isForward
                    ? "\(next.rowID) = \(source.alias).\(key)" : "\(next.alias).\(key) = \(source.rowID)"
            )
        }
    }

    func newSource(_ stored: StoredClass) -> Source {
        aliasCount += 1
        return Source(stored: stored, alias: aliasCount == 1 ? ModelPlan.firstAlias : "t\(aliasCount)")
    }

    static let strayField: StoreError = StoreError(
        .misuse, "a field was used outside the query whose closure it came from")
}

extension Layout {
    /// The relation that `origin` names, whose object must have been inserted.
    func traversal(from origin: _Origin) throws -> Traversal {
        guard origin.rowID != 0 else { throw StoreError.unsaved(origin.className) }
        return try traversal(named: origin.end, from: storedClass(named: origin.className))
    }
}
