import RelataSQLite
import RelataSchema
import TestSupport
import Testing

/// Whatever run of changes the lock accepts, the store follows it, and keeps what the lock says is kept.
struct RandomMigrationTests {
    /// Links that fit every kind of relation, and that differ from their own reverse.
    private static let ring = [(1, 2), (2, 3), (3, 1)]

    @Test(arguments: 1...8)
    func followsEveryAcceptedChange(seed: UInt64) throws {
        let folder = try ScratchFolder()
        var lineage = Lineage()
        var shipped: SchemaVersion?
        var leap = try Leap()
        for (index, yaml) in RandomEdits(seed: seed).prefix(120).enumerated() {
            guard let evolution = try? ShippedVersions.evolution(of: yaml, lock: lineage.lock) else { continue }
            let current = evolution.history.current
            lineage = try lineage.shipping(yaml)
            let store = try lineage.open(folder.path("db"))
            try #require(try store.shape == lineage.open(folder.path("fresh \(index)")).shape, "\(yaml)")
            // An inverse that made no new version is not part of the locked one.
            if let before = shipped?.number == current.number ? shipped : evolution.history.earlier.last {
                try check(store, after: SchemaDifference(from: before, to: current), "\(yaml)")
            }
            try leap.release(lineage)
            try fill(store, current.schema)
            try leap.start(from: store)
            shipped = current
        }
        #expect(shipped?.number ?? 0 > 3 && leap.comparisons > 0)
    }

    private func fill(_ store: Lineage.Store, _ schema: Schema) throws {
        var statements = ["PRAGMA defer_foreign_keys = ON"] + schema.classes.map { "DELETE FROM \($0.name)" }
        for (source, target) in Self.ring {
            for model in schema.classes {
                let keys = model.ends.filter(\.holdsKey)
                let columns = ["rowID"] + model.attributes.map(\.storedName) + keys.map(\.keyName)
                let values = ["\(source)"] + model.attributes.map(Self.value) + keys.map { _ in "\(target)" }
                statements.append(
                    "INSERT INTO \(model.name) (\(columns.joined(separator: ", "))) VALUES (\(values.joined(separator: ", ")))"
                )
                for end in model.ends where end.isOwner && end.isToMany {
                    statements.append(
                        "INSERT INTO \(model.name)_\(end.name) (ownerID, targetID) VALUES (\(source), \(target))")
                }
            }
        }
        try store.execute(statements.joined(separator: "; "))
    }

    /// Tells the attributes apart, in a form that every type in these schemas keeps.
    private static func value(of attribute: Attribute) -> String {
        let number = attribute.identity.rawValue % 30_000
        return !attribute.type.isOptional
            ? "'[]'" : attribute.type.unwrapped == .scalar(.string) ? "'\(number)'" : "\(number)"
    }

    private func check(_ store: Lineage.Store, after step: SchemaDifference, _ comment: Comment) throws {
        let schema = step.newer.schema
        for model in schema.classes {
            for attribute in model.attributes {
                let value =
                    step.earlier(attribute) != nil || !attribute.type.isOptional ? Self.value(of: attribute) : "NULL"
                let expected = Array(repeating: value, count: step.earlier(model) == nil ? 0 : 3)
                #expect(try store.rows(attribute.storedName, from: model.name) == expected, comment)
            }
        }
        for relation in schema.relations {
            let (owner, end) = (relation.modelClass.name, relation.owningEnd)
            let links =
                try end.holdsKey
                ? store.rows("rowID, \(end.keyName)", from: "\(owner) WHERE \(end.keyName) IS NOT NULL")
                : store.rows("ownerID, targetID", from: "\(owner)_\(end.name)")
            let expected = step.change(of: relation).map { change in
                Self.ring.map { change.isFlipped ? "\($1), \($0)" : "\($0), \($1)" }
            }
            #expect(links.sorted() == (expected ?? []).sorted(), comment)
        }
    }
}
