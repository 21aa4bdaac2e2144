import Foundation
import ObjectBox

nonisolated extension SchemaStore._State {
    /// An attribute calls this before each edit, so that only what is edited needs a copy to be compared with.
    @inline(__always)
    func willChange<Value>(_ id: Swift.Int, from value: Value, as codec: @autoclosure () -> SchemaStore._Codec<Value>) {
        #if STEPS
            // A step may assign just what stands in for the value that it is to fill, and that must be written too.
            if SchemaStore._StepRun.current != nil, needsOriginal(of: id) { originals.add(.map([:]), as: id) }
        #endif
        // What is stored can be encoded, unless it only stands in for what could not be read.
        if needsOriginal(of: id) { originals.add((try? codec().encode(value)) ?? .null, as: id) }
    }

    @inline(__always)
    private func needsOriginal(of id: Swift.Int) -> Swift.Bool {
        guard store != nil else { return false }
        touch()
        return !originals.contains(id)
    }

    /// Takes the attributes of `object` for what is stored.
    @inline(__always)
    func forgetEdits(of object: @autoclosure () -> any SchemaStore.Object) {
        if !reportsEdits {
            copyAttributes(of: object())
        } else if !originals.isEmpty {
            originals = .init()
        }
    }

    private func copyAttributes(of object: any SchemaStore.Object) {
        let copy = SchemaStore._Records()
        try? SchemaStore._Row.list(object, of: object._table, into: copy)
        originals = .init()
        for cell in copy.cells { originals.add(copy.value(of: cell), as: cell.id) }
    }

    /// Appends the attributes that differ from what was read or last saved. For a new object, those are all of them.
    func addChanges(
        of object: any SchemaStore.Object, in table: SchemaStore._Table, to changes: SchemaStore._Records
    ) throws {
        guard store != nil else { return try SchemaStore._Row.list(object, of: table, into: changes) }
        guard !originals.isEmpty else { return }
        try SchemaStore._Row.list(object, of: table, only: originals.mask, into: changes)
        for place in changes.openRange.reversed() where !originals.differ(from: changes.cells[place], of: changes) {
            changes.removeCell(at: place)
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
