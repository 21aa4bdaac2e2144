import Foundation
import ObjectBox

nonisolated extension SchemaStore._State {
    /// What one attribute held.
    nonisolated struct Original {
        let id: Swift.Int
        let value: SchemaStore._Value
    }

    /// An attribute calls this before each edit, so that only what is edited needs a copy to be compared with.
    @inline(__always)
    func willChange<Value>(_ id: Swift.Int, from value: Value, as codec: @autoclosure () -> SchemaStore._Codec<Value>) {
        // What is stored can be encoded, unless it only stands in for what could not be read.
        if needsOriginal(of: id) { originals.append(.init(id: id, value: (try? codec().encode(value)) ?? .null)) }
    }

    private func needsOriginal(of id: Swift.Int) -> Swift.Bool {
        guard store != nil else { return false }
        touch()
        return !originals.contains { $0.id == id }
    }

    /// Takes the attributes of `object` for what is stored.
    @inline(__always)
    func forgetEdits(of object: any SchemaStore.Object) {
        if !reportsEdits {
            copyAttributes(of: object)
        } else if !originals.isEmpty {
            originals = []
        }
    }

    private func copyAttributes(of object: any SchemaStore.Object) {
        let copy = SchemaStore._Records()
        try? SchemaStore._Row.list(object, of: object._table, into: copy)
        originals = copy.cells.map { .init(id: $0.id, value: copy.value(of: $0)) }
    }

    /// Appends the attributes that differ from what was read or last saved. For a new object, those are all of them.
    func addChanges(
        of object: any SchemaStore.Object, in table: SchemaStore._Table, to changes: SchemaStore._Records
    ) throws {
        guard store != nil else { return try SchemaStore._Row.list(object, of: table, into: changes) }
        let originals = originals
        guard !originals.isEmpty else { return }
        var edited: Swift.UInt64 = 0
        for place in originals.indices { edited |= SchemaStore._Row.bit(for: originals[place].id) }
        try SchemaStore._Row.list(object, of: table, only: edited, into: changes)
        for place in changes.openRange.reversed() {
            let cell = changes.cells[place]
            if !originals.contains(where: { $0.id == cell.id && $0.value != changes.value(of: cell) }) {
                changes.removeCell(at: place)
            }
        }
    }
}

nonisolated extension SchemaStore.Object {
    func _checkBelongs(to store: ObjectBox.Store) throws {
        guard let home = _state.store, home !== store else { return }
        throw SchemaStore.Error(
            .misuse, "this \(_table.name) belongs to another store; save an unsavedCopy(of:) it instead", in: _table)
    }
}
