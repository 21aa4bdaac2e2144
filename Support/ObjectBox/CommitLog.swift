import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// Finds out which calls have been committed. ObjectBox does not say, and a call can be inside a transaction of its own.
    ///
    /// Each call that writes also stores its serial number. A rollback takes that back with the rest, so the number that
    /// a transaction can see divides the calls that stand from those that are lost.
    nonisolated final class _CommitLog: @unchecked Swift.Sendable {
        private let box: ObjectBox.Box<_VersionRecord>
        private let lock: Foundation.NSLock = .init()
        private let observer: Foundation.DispatchQueue = .init(label: "SchemaStore.commits")
        /// Oldest first.
        private var open: [(serial: Swift.Int64, undo: _Undo)] = []
        private var recordID: ObjectBox.Id = 0
        private var lastSerial: Swift.Int64 = 0
        private var committedSerial: Swift.Int64 = 0
        private var questionCount: Swift.Int = 0
        private var losses: Swift.Int = 0

        init(for store: ObjectBox.Store) {
            box = store.box(for: _VersionRecord.self)
        }

        /// False once the store is closed, or a failure has ended the transaction that this thread is in.
        var canRead: Swift.Bool { (try? visibleSerial(orRecord: 1)) != nil }

        /// Rises whenever a call has turned out to be undone.
        var lossCount: Swift.Int { lock.withLock { losses } }

        /// Goes on with the record that an earlier run has left, so that those do not pile up.
        func resume() throws {
            guard let record = try box.all().last, record.number == 0 else { return }
            lock.withLock { (recordID, lastSerial) = (record._state.knownID, record.fingerprint) }
        }

        func fate(of undo: _Undo) -> _Undo.Fate {
            lock.withLock { undo.fate }
        }

        func forget(_ undo: _Undo) {
            lock.withLock { (undo.fate, losses) = (.committed, losses + 1) }
        }

        /// Call it last in the transaction of a call that has written.
        func add(_ undo: _Undo) throws {
            let (id, serial) = lock.withLock { (recordID, lastSerial + 1) }
            let records = _Records()
            try _Row.list(_VersionRecord(number: 0, fingerprint: serial), of: _VersionRecord._table, into: records)
            records.end(id: id)
            try _Transfer.write(records, to: box)
            lock.withLock {
                (recordID, lastSerial) = (records.ids[0], serial)
                undo.fate = .open(serial: serial, thread: .current)
                open.append((serial, undo))
            }
        }

        /// Call it first in a write transaction, before a new number can hide a rollback.
        func findLosses() throws {
            guard let last = lock.withLock({ open.last?.serial }) else { return }
            try findLosses(through: last, ifLost: last)
        }

        /// Brings the fate of `undo` up to date, for an object that is about to be used.
        func review(_ undo: _Undo) {
            guard case (.open(let serial, _), let last?) = lock.withLock({ (undo.fate, open.last?.serial) }) else {
                return
            }
            // If this call stands, the later ones may be those of a transaction that another thread has open.
            try? findLosses(through: last, ifLost: serial)
            confirmSometimes()
        }

        private func findLosses(through last: Swift.Int64, ifLost suspect: Swift.Int64) throws {
            let serial = try visibleSerial()
            guard serial < suspect else { return }
            let (lost, areOurs) = lock.withLock { markLost(after: serial, through: last) }
            // Another thread's objects may be in use, so each waits until it is asked for its id or a relation.
            if areOurs { _Undo.run(lost) }
        }

        /// Asking another thread takes a while, so it is done less often once a transaction has shown itself to be long.
        func confirmSometimes() {
            let isDue = lock.withLock {
                questionCount += 1
                return !open.isEmpty && (questionCount <= 2 || questionCount % 64 == 0)
            }
            if isDue { confirm() }
        }

        /// Lets go of what has been committed, which is what a thread outside the transaction can see.
        func confirm() {
            let question = Foundation.DispatchWorkItem { [self] in
                guard let serial = try? visibleSerial() else { return }
                lock.withLock { committedSerial = serial }
            }
            observer.async(execute: question)
            question.wait()
            let committed = lock.withLock {
                let committed = open.prefix { $0.serial <= committedSerial }.map(\.undo)
                open.removeFirst(committed.count)
                for undo in committed { undo.fate = .committed }
                if open.isEmpty { questionCount = 0 }
                return committed
            }
            for undo in committed { undo.release() }
        }

        private func markLost(after serial: Swift.Int64, through last: Swift.Int64) -> ([_Undo], areOurs: Swift.Bool) {
            let lost = open.filter { $0.serial > serial && $0.serial <= last }.map(\.undo)
            open.removeAll { $0.serial > serial && $0.serial <= last }
            let areOurs = lost.allSatisfy {
                if case .open(_, let thread) = $0.fate { thread === Foundation.Thread.current } else { false }
            }
            for undo in lost { undo.fate = .lost(lost) }
            losses += lost.count
            return (lost, areOurs)
        }

        private func visibleSerial(orRecord fallback: ObjectBox.Id = 0) throws -> Swift.Int64 {
            let id = Swift.max(lock.withLock { recordID }, fallback)
            return try id == 0 ? 0 : box.get(id)?.fingerprint ?? 0
        }
    }

    /// The first says which version of the schema wrote the database. One whose `number` is 0 is the commit log's.
    nonisolated final class _VersionRecord: Object {
        static let _table: _Table = .init(
            "relata_version", id: (1, 1), rowID: (1, 2), lastProperty: (3, 4),
            columns: [.init("number", .long, id: (2, 3)), .init("fingerprint", .long, id: (3, 4))],
            type: _VersionRecord.self)

        var number: Swift.Int
        var fingerprint: Swift.Int64
        let _state: _State = .init()

        init(number: Swift.Int, fingerprint: Swift.Int64) {
            self.number = number
            self.fingerprint = fingerprint
        }

        init(_row row: _Row) {
            number = row.read(2, as: .integer())
            fingerprint = row.read(3, as: .integer())
        }

        func _write(to row: inout _Row) throws {
            try row.write(number, to: 2, as: .integer())
            try row.write(fingerprint, to: 3, as: .integer())
        }
    }
}
