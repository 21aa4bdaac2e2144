import Foundation
import ObjectBox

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
        try? SchemaStore._Row.list(object, into: &originals)
    }

    /// Adds the attributes that differ from what was read or last saved. For a new object, those are all of them.
    func addChanges(of object: any SchemaStore.Object, to changes: inout [SchemaStore._PropertyValue]) throws {
        guard store != nil else { return try SchemaStore._Row.list(object, into: &changes) }
        let (originals, start) = (originals, changes.count)
        guard !originals.isEmpty else { return }
        let edited = originals.reduce(0) { $0 | SchemaStore._Row.bit(for: $1.id) }
        try SchemaStore._Row.list(object, only: edited, into: &changes)
        for place in (start..<changes.count).reversed() {
            let id = changes[place].id
            if !originals.contains(where: { $0.id == id && $0.value != changes[place].value }) {
                changes.remove(at: place)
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
