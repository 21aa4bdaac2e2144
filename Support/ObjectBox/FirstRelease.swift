import Foundation
import ObjectBox

// What only overrides of the first release's `model` and `linking` templates call.

nonisolated extension SchemaStore.Object {
    static func _get(_ id: ObjectBox.Id, in store: ObjectBox.Store) throws -> Self? {
        guard let row = try _table.row(of: id, in: store) else { return nil }
        let object = Self(_row: row)
        (object._state.knownID, object._state.makeRelations().wholeRow) = (id, row)
        return object
    }

    func _put(_ row: SchemaStore._Row, in store: ObjectBox.Store) throws {
        try _table.put(row, as: _state.knownID, in: store)
    }
}

nonisolated extension SchemaStore._State {
    /// All that is stored, after `_get`. Otherwise it has only the keys.
    var row: SchemaStore._Row? {
        guard let relations, let table = relations.keys.first?.end.source else { return relations?.wholeRow }
        var row = SchemaStore._Row(table)
        for key in relations.keys {
            if case .key(let id) = key.end.storage { row.values[id] = .key(key.target) }
        }
        return row
    }
}

nonisolated extension SchemaStore._Table {
    func checkUniqueKeys(of id: ObjectBox.Id, in store: ObjectBox.Store) throws {
        var check = SchemaStore._UniqueCheck(of: self, in: store)
        if let row = try row(of: id, in: store) { try check.run(on: row, of: id) }
    }
}
