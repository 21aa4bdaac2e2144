import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// What one property holds.
    nonisolated struct _PropertyValue {
        let value: _Value
        /// Narrow, so that it fits into the room that the value leaves.
        private let narrowID: Swift.Int32

        init(_ id: Swift.Int, _ value: _Value) {
            (narrowID, self.value) = (Swift.Int32(truncatingIfNeeded: id), value)
        }

        var id: Swift.Int { Swift.Int(narrowID) }
    }
}

nonisolated extension SchemaStore._State {
    /// An attribute calls this before each edit, so that only what is edited needs a copy to be compared with.
    @inline(__always)
    func willChange<Value>(_ id: Swift.Int, from value: Value, as codec: @autoclosure () -> SchemaStore._Codec<Value>) {
        // What is stored can be encoded, unless it only stands in for what could not be read.
        if needsOriginal(of: id) { originals.append(.init(id, (try? codec().encode(value)) ?? .null)) }
    }

    private func needsOriginal(of id: Swift.Int) -> Swift.Bool {
        guard store != nil else { return false }
        touch()
        return !originals.contains { $0.id == id }
    }

    /// Takes the attributes of `object` for what is stored.
    func forgetEdits(of object: any SchemaStore.Object) {
        if !originals.isEmpty { originals = [] }
        guard !reportsEdits else { return }
        var row = SchemaStore._Row(object._table)
        try? object._write(to: &row)
        originals = row.table.attributeIDs.map { .init($0, row.values[$0]) }
    }

    /// Adds the attributes that differ from what was read or last saved. For a new object, those are all that are not nil.
    ///
    /// - Parameter scratch: A row of the object's class, whose values do not matter.
    func addChanges(
        of object: any SchemaStore.Object, to changes: inout [SchemaStore._PropertyValue],
        using scratch: inout SchemaStore._Row
    ) throws {
        if store == nil {
            scratch.wanted = .max
            try object._write(to: &scratch)
            for id in scratch.table.attributeIDs {
                let value = scratch.take(id)
                if case .null = value { continue }
                changes.append(.init(id, value))
            }
        } else if !originals.isEmpty {
            let originals = originals
            scratch.wanted = originals.reduce(0) { $0 | SchemaStore._Row.bit(for: $1.id) }
            try object._write(to: &scratch)
            for original in originals {
                let value = scratch.take(original.id)
                if value != original.value { changes.append(.init(original.id, value)) }
            }
        }
    }
}

nonisolated extension SchemaStore.Object {
    func _changes(in store: ObjectBox.Store) throws -> [SchemaStore._PropertyValue] {
        try _checkBelongs(to: store)
        var (changes, scratch) = ([SchemaStore._PropertyValue](), SchemaStore._Row(_table))
        try _state.addChanges(of: self, to: &changes, using: &scratch)
        return changes
    }

    func _checkBelongs(to store: ObjectBox.Store) throws {
        guard let home = _state.store, home !== store else { return }
        throw SchemaStore.Error(
            .misuse, "this \(_table.name) belongs to another store; save an unsavedCopy(of:) it instead", in: _table)
    }
}
