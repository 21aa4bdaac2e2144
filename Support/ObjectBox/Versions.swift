import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    func checkVersion(repair: (Self, Swift.Int) throws -> Swift.Void) throws {
        let current = _VersionRecord(
            number: Self.fingerprints.count, fingerprint: Self.fingerprints[Self.fingerprints.count - 1])
        guard let stored = try box(for: _VersionRecord.self).all().first else { return try save(current) }
        guard Self.fingerprints.indices.contains(stored.number - 1) else {
            throw Error(
                .schemaMismatch,
                "'\(objectBox.directoryPath)' holds version \(stored.number), and this code ends at \(current.number)"
            )
        }
        guard Self.fingerprints[stored.number - 1] == stored.fingerprint else {
            throw Error(
                .schemaMismatch,
                "'\(objectBox.directoryPath)' was written with another draft of version \(stored.number); delete it")
        }
        guard stored.number < current.number else { return }
        try write {
            try upgrade(from: stored.number, repair: repair)
            (stored.number, stored.fingerprint) = (current.number, current.fingerprint)
            try save(stored)
        }
    }

    /// Writes defaults into the old objects, so that queries see them, and then checks the rules that are new.
    private func upgrade(from version: Swift.Int, repair: (Self, Swift.Int) throws -> Swift.Void) throws {
        let changed = _tables.filter { $0.changedIn > version }
        #if STEPS
            let steps = try _StepRun(from: version, tables: _tables, in: objectBox)
        #endif
        #if HIERARCHIES
            var misfits: [(object: _Reference, className: Swift.String)] = []
            for upgrade in _ClassUpgrade.all where upgrade.version > version {
                for table in changed where table.name == upgrade.table {
                    misfits += try upgrade.run(on: table, in: objectBox)
                }
            }
        #endif
        for table in changed {
            for id in try table.type._ids(in: objectBox) {
                guard var row = try table.row(of: id, in: objectBox) else { continue }
                let object = table.type.init(_row: row)
                #if OWN_VALUES
                    let kept = try _KeptValues(of: object, in: row)
                #endif
                object._upgrade(from: version)
                try object._write(to: &row)
                #if OWN_VALUES
                    kept.restore(in: &row)
                #endif
                #if STEPS
                    steps.clearWhatIsFilled(in: &row)
                #endif
                try table.put(row, as: id, in: objectBox)
            }
        }
        #if STEPS
            try steps.run(on: self)
        #endif
        try repair(self, version)
        do {
            #if HIERARCHIES
                for (object, name) in misfits where try object.row(in: objectBox) != nil {
                    throw Error(
                        .migrationFailed, "\(object) has the class \(name), which is now abstract", in: object.table)
                }
            #endif
            for table in changed {
                let ids = try table.type._ids(in: objectBox)
                var check = _UniqueCheck(of: table, in: objectBox)
                try check.prepare(for: ids.count)
                for id in ids {
                    if let row = try _Reference(table, id).row(in: objectBox) { try check.run(on: row, of: id) }
                    #if CONSTRAINTS
                        if let row = try table.row(of: id, in: objectBox) {
                            try table.type._validate(row, of: id, after: version)
                        }
                    #endif
                    for end in table.ends { try _Links(end, of: id).checkCount(in: objectBox) }
                }
            }
        } catch let error as Error {
            throw Error(
                .migrationFailed, "cannot upgrade from version \(version): \(error)",
                in: changed.first { $0.name == error.className }, properties: error.propertyNames)
        }
    }
}
