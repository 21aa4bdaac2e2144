import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// ObjectBox's name for a part of the model: a number that is never used again, and one that guards it.
    typealias _ModelID = (id: Swift.UInt32, uid: Swift.UInt64)

    /// How one class is stored.
    public nonisolated final class _Table: @unchecked Swift.Sendable {
        let name: Swift.String
        let info: ObjectBox.EntityInfo
        let id: _ModelID
        let rowID: _ModelID
        let lastProperty: _ModelID
        let columns: [_Column]
        /// By property id. Nothing frees them, so reading them counts no references.
        let fields: Swift.UnsafeBufferPointer<_Field?>
        /// Those that the class declares, then the far sides of one-way relations that lead to it.
        let ends: [_End]
        /// The property ids of each key.
        let uniqueKeys: [[Swift.Int]]
        /// The last version of the schema for which old objects must be rewritten or checked.
        let changedIn: Swift.Int
        let type: any Object.Type
        /// An object of the class, for a ``_Transfer`` to hand to ObjectBox. Nothing reads or changes it.
        private(set) var blank: Swift.AnyObject = Foundation.NSNull()

        init(
            _ name: Swift.String, storedAs storedName: Swift.String? = nil, id: _ModelID, rowID: _ModelID,
            lastProperty: _ModelID, columns: [_Column],
            ends: [_End] = [],
            uniqueKeys: [[Swift.Int]] = [],
            changedIn: Swift.Int = 0,
            type: any Object.Type
        ) {
            self.name = name
            self.info = ObjectBox.EntityInfo(name: storedName ?? name, id: id.id)
            self.id = id
            self.rowID = rowID
            self.lastProperty = lastProperty
            self.columns = columns
            let fields = Swift.UnsafeMutableBufferPointer<_Field?>.allocate(capacity: Swift.Int(lastProperty.id) + 1)
            fields.initialize(repeating: nil)
            for field in columns.map(_Field.init) where field.id < fields.count { fields[field.id] = field }
            self.fields = .init(fields)
            self.ends = ends
            self.uniqueKeys = uniqueKeys
            self.changedIn = changedIn
            self.type = type
            let object = type.init(_row: _Row(self))
            // Threads share it, so nothing of it may be left to make later.
            _ = object._state
            blank = object
        }

        func name(ofProperty id: Swift.Int) -> Swift.String {
            columns.first { $0.id.id == id }?.name ?? "rowID"
        }
    }

    /// What reading and writing need of a column. It has no names, and so costs nothing to copy.
    nonisolated struct _Field {
        let id: Swift.Int
        let type: ObjectBox.PropertyType
        let slot: Swift.UInt16
        /// For a date.
        let exactSlot: Swift.UInt16

        init(_ column: _Column) {
            (id, type) = (Swift.Int(column.id.id), column.type)
            (slot, exactSlot) = (_Column.slot(of: column.id.id), _Column.slot(of: (column.exact ?? column.id).id))
        }
    }

    /// One property of ObjectBox's model.
    nonisolated struct _Column {
        let name: Swift.String
        let storedName: Swift.String
        let type: ObjectBox.PropertyType
        let id: _ModelID
        let index: _ModelID?
        /// The property that keeps a date exactly, beside the milliseconds that queries see.
        let exact: _ModelID?

        init(
            _ name: Swift.String, storedAs storedName: Swift.String? = nil, _ type: ObjectBox.PropertyType,
            id: _ModelID,
            index: _ModelID? = nil, exact: _ModelID? = nil
        ) {
            self.name = name
            self.storedName = storedName ?? name
            self.type = type
            self.id = id
            self.index = index
            self.exact = exact
        }

        /// Where a FlatBuffers table keeps the property.
        static func slot(of id: Swift.UInt32) -> Swift.UInt16 { Swift.UInt16(2 + 2 * id) }
    }
}

nonisolated extension SchemaStore.Object {
    static func _describe(to model: ObjectBox.ModelBuilder) throws {
        let table = _table
        let entity = try model.entityBuilder(for: Self.self, id: table.id.id, uid: table.id.uid)
        try entity.addProperty(name: "rowID", type: .long, flags: [.id], id: table.rowID.id, uid: table.rowID.uid)
        for column in table.columns {
            let index = column.index ?? (0, 0)
            if let end = table.ends.first(where: { $0.storage == .key(Swift.Int(column.id.id)) }) {
                try entity.addToOneRelation(
                    name: column.storedName, targetEntityInfo: end.target.info,
                    flags: [.indexed, .indexPartialSkipZero],
                    id: column.id.id, uid: column.id.uid, indexId: index.id, indexUid: index.uid)
                continue
            }
            let indexFlags: [ObjectBox.PropertyFlags] = column.type == .string ? [.indexed, .indexHash] : [.indexed]
            try entity.addProperty(
                name: column.storedName, type: column.type, flags: column.index == nil ? [] : indexFlags,
                id: column.id.id, uid: column.id.uid, indexId: index.id, indexUid: index.uid)
            if let exact = column.exact {
                try entity.addProperty(name: "relata_exact_\(exact.id)", type: .double, id: exact.id, uid: exact.uid)
            }
        }
        for end in table.ends {
            guard case .relation(let id, let uid) = end.storage else { continue }
            try entity.addToManyRelation(id: id, uid: uid, targetId: end.target.id.id, targetUid: end.target.id.uid)
        }
        try entity.lastProperty(id: table.lastProperty.id, uid: table.lastProperty.uid)
    }
}
