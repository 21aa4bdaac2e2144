/// What an upsert of many objects has done. Each object is in one list, once, as it is stored now.
public struct UpsertOutcome<Object: Model>: Hashable, Sendable {
    /// Those whose key was new.
    public let inserted: [Object]
    /// Those that the merge changed.
    public let updated: [Object]
    /// Those for which nothing was written.
    public let unchanged: [Object]

    @usableFromInline
    init(inserted: [Object], updated: [Object], unchanged: [Object]) {
        (self.inserted, self.updated, self.unchanged) = (inserted, updated, unchanged)
    }
}

extension StoreWriter {
    /// Merges each object into the stored one that has its unique key, or else inserts it; all of them or none.
    ///
    /// ```swift
    /// try db.upsert(contentsOf: downloaded, on: { Episode.by(guid: $0.guid) }) { stored, new in stored.title = new.title }
    /// ```
    ///
    /// The identities of `objects` are ignored. One that repeats an earlier one's key merges into that.
    ///
    /// - Parameters:
    ///   - objects: What has come in, as from a server.
    ///   - key: The unique key of one of them, or nil for one that has none and so is new.
    ///   - merge: Changes the stored object, given the new one. Without it, every property is overwritten.
    @inlinable @discardableResult
    public func upsert<Object: Model>(
        contentsOf objects: some Sequence<Object>, on key: (Object) -> UniqueLookup<Object>?,
        merge: (_ stored: inout Object, _ new: Object) throws -> Void = { $0 = $1 }
    ) throws -> UpsertOutcome<Object> where Object._Store == Owner {
        var results: [(object: Object, isNew: Bool, isChanged: Bool)] = []
        var places: [RowID<Object>: Int] = [:]
        try savepoint {
            for var new in objects {
                new.rowID = .unsaved
                guard var stored = try key(new).flatMap(find) else {
                    results.append((try insert(new), true, false))
                    places[results[results.count - 1].object.rowID] = results.count - 1
                    continue
                }
                let rowID = stored.rowID
                try merge(&stored, new)
                stored.rowID = rowID
                let isChanged = try connection.update(stored)
                if let place = places[rowID] {
                    results[place] = (stored, results[place].isNew, results[place].isChanged || isChanged)
                } else {
                    places[rowID] = results.count
                    results.append((stored, false, isChanged))
                }
            }
        }
        return UpsertOutcome(
            inserted: results.filter(\.isNew).map(\.object),
            updated: results.filter { !$0.isNew && $0.isChanged }.map(\.object),
            unchanged: results.filter { !$0.isNew && !$0.isChanged }.map(\.object))
    }
}
