import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// The steps of one upgrade, with the values that the versions they belong to drop.
    nonisolated final class _StepRun {
        fileprivate typealias Step = (version: Swift.Int, name: Swift.String, run: (SchemaStore) throws -> Swift.Void)

        /// A property that a version drops or converts. ObjectBox leaves its values in a row until that is written.
        fileprivate nonisolated struct OldColumn {
            let version: Swift.Int
            let table: Swift.String
            let column: _Column
            /// What it holds where nothing is stored, in a database from before that version.
            var initial: (version: Swift.Int, value: () throws -> _Value)?
        }

        /// A property that a step fills.
        fileprivate nonisolated struct Fill {
            nonisolated enum Place {
                case column(Swift.Int)
                /// A later version has dropped it, and has it at this place among the old columns.
                case old(Swift.Int)
            }

            nonisolated enum Holders {
                case none, all
                case classes([Swift.String], column: Swift.Int)
            }

            let version: Swift.Int
            let step: Swift.String
            let table: Swift.String
            let name: Swift.String
            let place: Place
            let requiredOf: Holders
            /// Places among the old columns.
            let replaces: [Swift.Int]
        }

        private static let key: Foundation.pthread_key_t = {
            var key = Foundation.pthread_key_t()
            Foundation.pthread_key_create(&key, nil)
            return key
        }()

        /// The run that this thread is in. A transaction keeps to its thread, and so does a step.
        static var current: _StepRun? {
            Foundation.pthread_getspecific(key).map { Swift.Unmanaged.fromOpaque($0).takeUnretainedValue() }
        }

        /// The version that the database had.
        let version: Swift.Int
        private let tables: [_Table]
        private let pendingFills: [Fill]
        /// For each old column, what each object has in it.
        private var oldValues: [[ObjectBox.Id: _Value]] = []

        /// Call it before any row is written.
        init(from version: Swift.Int, tables: [_Table], in store: ObjectBox.Store) throws {
            (self.version, self.tables, pendingFills) = (version, tables, Self.fills.filter { $0.version > version })
            for old in Self.oldColumns {
                var values: [ObjectBox.Id: _Value] = [:]
                if old.version > version, let table = tables.first(where: { $0.name == old.table }) {
                    let field = _Field(old.column)
                    try table.visit(in: store) { values[$0.id] = $0.value(of: field) }
                }
                if let initial = old.initial, initial.version > version {
                    values = try values.mapValues { $0 == .null ? try initial.value() : $0 }
                }
                oldValues.append(values)
            }
        }

        func value<Value>(_ place: Swift.Int, of object: some Object, as codec: _Codec<Value?>) -> Value? {
            oldValues[place][object.rowID].flatMap(codec.decode) ?? nil
        }

        func set<Value>(_ place: Swift.Int, of object: some Object, to value: Value?, as codec: _Codec<Value?>) {
            if object.rowID != 0 { oldValues[place][object.rowID] = try? codec.encode(value) }
        }

        /// An object cannot hold nil for what is required, so it has written a stand-in there.
        func clearWhatIsFilled(in row: inout _Row) {
            for fill in pendingFills where fill.table == row.table.name {
                if case .column(let id) = fill.place { row.values[id] = .null }
            }
        }

        func run(on store: SchemaStore) throws {
            let outer = Foundation.pthread_getspecific(Self.key)
            Foundation.pthread_setspecific(Self.key, Swift.Unmanaged.passUnretained(self).toOpaque())
            defer { Foundation.pthread_setspecific(Self.key, outer) }
            let steps = Self.steps.filter { $0.version > version }
            for (place, step) in steps.enumerated() {
                try step.run(store)
                guard steps.dropFirst(place + 1).first?.version != step.version else { continue }
                for fill in pendingFills where fill.version == step.version { try check(fill, in: store.objectBox) }
            }
            for fill in pendingFills { try giveLaterDefault(to: fill, in: store.objectBox) }
        }

        private func check(_ fill: Fill, in store: ObjectBox.Store) throws {
            guard let table = tables.first(where: { $0.name == fill.table }) else { return }
            var failure: Swift.String?
            try table.visit(in: store) { row in
                guard failure == nil, isNil(fill.place, in: row) else { return }
                let isRequired =
                    switch fill.requiredOf {
                    case .none: false
                    case .all: true
                    case .classes(let tags, let column): tags.map(_Value.text).contains(row.value(at: column))
                    }
                if isRequired {
                    failure = "\(row.id), and it is required"
                } else if fill.replaces.contains(where: { !isNil(.old($0), in: row) }) {
                    failure = "\(row.id), which had a value; to allow that, list it under 'dropped'"
                }
            }
            guard let failure else { return }
            throw Error(
                .migrationFailed,
                "cannot upgrade from version \(version): the step '\(fill.step)' left '\(table.name).\(fill.name)' nil "
                    + "in \(table.name) \(failure)", in: table, properties: [fill.name])
        }

        /// What a step has left nil reads as its default if a later version requires it. Queries must see that too.
        private func giveLaterDefault(to fill: Fill, in store: ObjectBox.Store) throws {
            guard case .column(let column) = fill.place, let table = tables.first(where: { $0.name == fill.table })
            else { return }
            var ids: [ObjectBox.Id] = []
            try table.visit(in: store) { if isNil(fill.place, in: $0) { ids.append($0.id) } }
            for id in ids {
                guard var row = try table.row(of: id, in: store) else { continue }
                var read = row
                try table.type.init(_row: row)._write(to: &read)
                guard read.values[column] != .null else { continue }
                row.values[column] = read.values[column]
                try table.put(row, as: id, in: store)
            }
        }

        private func isNil(_ place: Fill.Place, in row: _Row.View) -> Swift.Bool {
            switch place {
            case .column(let id): row.value(at: id) == .null
            case .old(let place): oldValues[place][row.id, default: .null] == .null
            }
        }
    }
}

nonisolated extension SchemaStore._Codec<ObjectBox.Id> {
    fileprivate static var key: Self { Self(blank: { 0 }, encode: { .key($0) }, decode: { $0.id }) }
}
