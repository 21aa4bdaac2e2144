/// The order of what one object links to. A move writes only the rows between its two places, or fewer.
struct LinkOrder {
    private struct Link {
        var destination: Int64
        /// Nil for one that raw SQL has left without a position to calculate with.
        var position: Int64?
    }

    let connection: Connection
    let traversal: Traversal
    let source: Int64

    private var table: String { traversal.relation.table }
    private var position: String { traversal.position ?? traversal.destinationColumn }

    func destinations() throws -> [Int64] {
        try connection.integers(traversal.destinationsSQL + orderClause, [.id(source)])
    }

    /// Numbers the links to `order` from 1, if the relation is ordered.
    func renumber(_ order: [Int64]) throws {
        guard traversal.position != nil else { return }
        for (place, destination) in zip(Int64(1)..., order) { try write(place, for: destination) }
    }

    func move(_ destination: Int64, to index: Int) throws {
        guard let link = try links(where: traversal.pairCondition, [.id(source), .id(destination)]).first else {
            throw error(.notFound, "\(traversal.destination.name) \(destination) is not in '\(traversal.name)'")
        }
        let there = index < 0 ? [] : try links(from: index, count: 2)
        guard let displaced = there.first else { throw try outOfRange("move to index \(index)") }
        guard displaced.destination != destination else { return }
        // Beyond either end there is always room.
        if let end = displaced.position, index == 0 || there.count == 1 {
            return try write(index == 0 ? end - 1 : end + 1, for: destination)
        }
        guard let old = link.position, let new = displaced.position, try areDistinct(between: old, and: new) else {
            try renumber(destinations())
            return try move(destination, to: index)
        }
        try connection.change(
            "UPDATE \(table) SET \(position) = \(position) + ?4 WHERE \(rangeCondition)",
            range(between: old, and: new, leavingOut: old) + [.id(old < new ? -1 : 1)])
        try write(new, for: destination)
    }

    /// - Parameter destination: An offset in the list as it is before the move, or its count.
    func move(offsets: Set<Int>, before destination: Int) throws {
        for offset in [offsets.min(), offsets.max()] {
            if let offset, try !has(offset) { throw try outOfRange("move from offset \(offset)") }
        }
        guard try destination == 0 || (destination > 0 && has(destination - 1)) else {
            throw try outOfRange("move to offset \(destination)")
        }
        guard let first = offsets.min(), let last = offsets.max() else { return }
        if first == last, let link = try links(from: first, count: 1).first {
            return try move(link.destination, to: destination > first ? destination - 1 : destination)
        }
        let window = min(first, destination)..<max(last + 1, destination)
        let links = try links(from: window.lowerBound, count: window.count)
        let positions = links.compactMap(\.position)
        guard positions.count == window.count, try areDistinct(between: positions[0], and: positions[window.count - 1])
        else {
            try renumber(destinations())
            return try move(offsets: offsets, before: destination)
        }
        let staying = window.filter { !offsets.contains($0) }
        let order = staying.filter { $0 < destination } + offsets.sorted() + staying.filter { $0 >= destination }
        for (offset, new) in zip(order, positions) {
            try write(new, for: links[offset - window.lowerBound].destination)
        }
    }

    // MARK: Rows

    private var orderClause: String { " ORDER BY \(position), \(traversal.destinationColumn)" }
    private var rangeCondition: String { "\(traversal.sourceColumn) = ?1 AND \(position) BETWEEN ?2 AND ?3" }

    private func range(between one: Int64, and other: Int64, leavingOut end: Int64? = nil) -> [Argument] {
        let (low, high) = (min(one, other), max(one, other))
        return [.id(source), .id(low == end ? low + 1 : low), .id(high == end ? high - 1 : high)]
    }

    private func has(_ offset: Int) throws -> Bool {
        try offset >= 0 && !links(from: offset, count: 1).isEmpty
    }

    private func links(from offset: Int, count: Int) throws -> [Link] {
        try links(
            where: "\(traversal.sourceColumn) = ?1\(orderClause) LIMIT ?2 OFFSET ?3",
            [.id(source), .id(Int64(count)), .id(Int64(offset))])
    }

    private func links(where condition: String, _ arguments: [Argument]) throws -> [Link] {
        try connection.rows(
            "SELECT \(traversal.destinationColumn), \(position) FROM \(table) WHERE \(condition)", arguments
        ) {
            row in
            guard case .integer(let place) = try row.datum(at: 1), place.magnitude < 1 << 62 else {
                return Link(destination: row.integer(at: 0))
            }
            return Link(destination: row.integer(at: 0), position: place)
        }
    }

    /// Whether the positions in a range are whole numbers and all differ, as only raw SQL can make them fail to.
    private func areDistinct(between one: Int64, and other: Int64) throws -> Bool {
        try connection.integers(
            "SELECT 1 FROM \(table) WHERE \(rangeCondition) GROUP BY \(position) "
                + "HAVING count(*) > 1 OR typeof(\(position)) != 'integer' LIMIT 1",
            range(between: one, and: other)
        ).isEmpty
    }

    private func write(_ place: Int64, for destination: Int64) throws {
        try connection.change(
            "UPDATE \(table) SET \(position) = ?3 WHERE \(traversal.pairCondition) AND \(position) IS NOT ?3",
            [.id(source), .id(destination), .id(place)])
    }

    private func outOfRange(_ attempt: String) throws -> StoreError {
        let count =
            try connection.integers("SELECT count(*) FROM (\(traversal.destinationsSQL))", [.id(source)]).first ?? 0
        return error(.misuse, "cannot \(attempt): '\(traversal.name)' has \(count) objects")
    }

    private func error(_ code: StoreError.Code, _ message: String) -> StoreError {
        StoreError(code, message, className: traversal.source.name, properties: traversal.end.map { [$0.name] } ?? [])
    }
}
