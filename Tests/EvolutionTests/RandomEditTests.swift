import RelataSchema
import TestSupport
import Testing

/// Walks a schema through random edits, locking whichever are accepted, and checks what targets rely on.
struct RandomEditTests {
    @Test(arguments: 1...12)
    func nothingIsLostUnannounced(seed: UInt64) throws {
        var lock: LockFile?
        for yaml in RandomEdits(seed: seed).prefix(80) {
            guard let schema = SchemaLoader.load(Array(yaml.utf8), fileName: "App.yaml").schema else { continue }
            let draft = Evolution(schema: schema, lock: lock)
            guard draft.problems.isEmpty else { continue }
            if let last = lock?.versions.last {
                check(SchemaDifference(from: last, to: draft.history.current), draft.changes, "\(yaml)")
            }
            guard let text = draft.updatedLockText else { continue }
            lock = try LockFile(parsing: Array(text.utf8))
            let locked = Evolution(schema: schema, lock: lock)
            #expect(locked.changes == [] && locked.history.contents == draft.history.contents, "\(yaml)")
        }
        #expect(lock?.versions.count ?? 0 > 1)
    }

    private func check(_ step: SchemaDifference, _ changes: [Change], _ comment: Comment) {
        let attributes = step.older.schema.classes.flatMap(\.attributes)
        let losesData =
            !step.removedRelations.isEmpty || attributes.contains { !step.keeps($0.identity) }
            || step.attributeChanges.contains { !$0.removedCases.isEmpty }
        #expect(!losesData || (changes.contains { $0.safety == .lossy } && !step.newer.schema.dropped.isEmpty), comment)
        #expect(!changes.contains { $0.safety == .impossible }, comment)

        // Every old relation is either removed or the origin of exactly one new relation.
        let origins = step.newer.schema.relations.compactMap(step.change)
        let accounted = (origins.map(\.old) + step.removedRelations).map(\.owningEnd.identity)
        #expect(accounted.sorted() == step.older.schema.relations.map(\.owningEnd.identity).sorted(), comment)
        #expect(!changes.isEmpty || !origins.contains { $0.isFlipped }, comment)
    }
}
