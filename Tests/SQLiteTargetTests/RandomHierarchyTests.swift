import RelataKit
import RelataSQLite
import TestSupport
import Testing

/// Random hierarchies, edits and migrations, beside ``HierarchyModel``. Tables are read by the names that the docs give.
struct RandomHierarchyTests {
    @Test(arguments: 1...10)
    func theStoreAgreesWithTheModel(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        let folder = try ScratchFolder()
        var model = HierarchyModel(RandomHierarchy(name: "R", using: &random))
        var lineage = try Lineage().shipping(model.schema.yaml)
        var (lastID, versionCount) = (0, 0)
        var leap = try Leap()
        for round in 0..<24 {
            let store = try lineage.open(folder.path("db"))
            for _ in 0..<3 {
                lastID += 1
                try insert(lastID, into: store, &model, using: &random)
            }
            try editLinks(in: store, &model, using: &random)
            try compare(store, with: model)
            try leap.start(from: store)
            try store.close()

            var next = model.schema
            for _ in 0...Int.random(in: 0...1, using: &random) { next.edit(using: &random) }
            guard next.makeLockable(after: lineage.lock) else { continue }
            let (shipped, comment): (_, Comment) = (
                try lineage.shipping(next.yaml), "\(model.schema.yaml)\n\(next.yaml)"
            )
            guard let migrated = model.migrated(to: next) else {
                let error = #expect(throws: StoreError.self, comment) { try shipped.open(folder.path("db")) }
                try #require(error?.code == .migrationFailed, comment)
                continue
            }
            let opened = try shipped.open(folder.path("db"))
            try #require(try opened.shape == shipped.open(folder.path("fresh \(round)")).shape, comment)
            try compare(opened, with: migrated, comment)
            try opened.close()
            try leap.release(shipped)
            (model, lineage, versionCount) = (migrated, shipped, versionCount + 1)
        }
        #expect(versionCount > 5 && leap.comparisons > 0 && !model.objects.isEmpty)
    }

    @Test func everyHierarchyCompiles() async throws {
        var program = try SwiftProgram()
        for seed in 1...UInt64(4) {
            var random = SeededGenerator(seed: seed)
            var schema = RandomHierarchy(name: "R\(seed)", using: &random)
            for _ in 0..<25 {
                var next = schema
                next.edit(using: &random)
                if next.makeLockable(after: nil) { schema = next }
            }
            try program.add(Generator(schema: schema.yaml))
        }
        let names = [
            "Member", "Element", "Target", "Object", "Owner", "Narrower", "All", "Order", "Default", "ID", "Fields",
        ]
        try program.add(
            Generator(
                schema:
                    "name: Odd\nclasses:\n  Loaded: {abstract: true, attributes: {is: Int, as: Int, object: Int, member: Int}}\n"
                    + "  Empty: {abstract: true, attributes: {a: Int}}\n"
                    + names.map { "  \($0): {inherits: Loaded, familyName: \($0)s}\n  Sub\($0): {inherits: \($0)}\n" }
                    .joined()))
        let result = try await program.compile(SwiftProgram.strict + ["-emit-sil", "-o", "/dev/null"])
        #expect(result.status == 0, "\(result)")
    }

    private func column(_ name: String, of owner: RandomHierarchy.Class) -> String {
        owner.parent == nil ? name : "\(owner.firstName)_\(name)"
    }

    private func hasClassColumn(_ root: RandomHierarchy.Class, in schema: RandomHierarchy) -> Bool {
        root.isAbstract || schema.classes.contains { $0.parent == root.number }
    }

    private func insert(
        _ id: Int, into store: Lineage.Store, _ model: inout HierarchyModel, using random: inout SeededGenerator
    ) throws {
        guard let own = model.schema.classes.filter({ !$0.isAbstract }).randomElement(using: &random) else { return }
        let lineage = model.schema.lineage(of: own.number)
        var object = HierarchyModel.Object(classNumber: own.number, values: [:])
        var row = [("rowID", "\(id)")]
        if hasClassColumn(lineage[0], in: model.schema) { row.append(("concreteClass", "'\(own.firstName)'")) }
        for owner in lineage {
            for attribute in owner.attributes {
                let value = Int.random(in: 0..<1_000, using: &random)
                object.values[attribute.name] = value
                row.append((column(attribute.name, of: owner), "\(value)"))
            }
        }
        try store.execute(
            "INSERT INTO \(lineage[0].firstName) (\(row.map(\.0).joined(separator: ", "))) VALUES (\(row.map(\.1).joined(separator: ", ")))"
        )
        model.objects[id] = object
    }

    private func editLinks(in store: Lineage.Store, _ model: inout HierarchyModel, using random: inout SeededGenerator)
        throws
    {
        for step in 0..<30 {
            let ids = model.objects.keys.sorted()
            guard let id = ids.randomElement(using: &random), let number = model.objects[id]?.classNumber else {
                return
            }
            let lineage = model.schema.lineage(of: number)
            try Stand.$_name.withValue(model.schema[number]?.name ?? "") {
                guard step > 0 else {
                    try store.write { try $0.delete(Stand(id)) }
                    return model.delete(id)
                }
                guard let name = lineage.flatMap(\.relations).randomElement(using: &random)?.name else { return }
                let link = HierarchyModel.Link(name: name, owner: id, target: ids.randomElement(using: &random) ?? id)
                func add() throws {
                    try store.write { try $0.add(Stand(link.target), to: ToMany<Stand>(Stand(id).rowID, name)) }
                }
                guard model.accepts(link) else {
                    let error = #expect(throws: StoreError.self, performing: add)
                    return #expect([.wrongClass, .notFound].contains(error?.code))
                }
                try add()
                model.add(link)
            }
        }
    }

    private func compare(_ store: Lineage.Store, with model: HierarchyModel, _ comment: Comment? = nil) throws {
        var (facts, expected): ([String], [String]) = ([], [])
        for owner in model.schema.classes {
            let table = model.schema.lineage(of: owner.number)[0].firstName
            func note(_ name: String, _ columns: String, from source: String) throws {
                facts += try store.rows(columns, from: source).filter { !$0.hasSuffix("NULL") }.map { "\(name) \($0)" }
            }
            if owner.parent == nil {
                try note(
                    "class", "rowID, " + (hasClassColumn(owner, in: model.schema) ? "concreteClass" : "'\(table)'"),
                    from: table)
            }
            for attribute in owner.attributes {
                try note(attribute.name, "rowID, " + column(attribute.name, of: owner), from: table)
            }
            for relation in owner.relations {
                if !relation.isToMany {
                    try note(relation.name, "rowID, " + column(relation.name + "ID", of: owner), from: table)
                } else {
                    try note(relation.name, "ownerID, targetID", from: "\(owner.firstName)_\(relation.name)")
                }
            }
        }
        for (id, object) in model.objects {
            expected += ["class \(id), 'C\(object.classNumber)'"] + object.values.map { "\($0) \(id), \($1)" }
        }
        expected += model.links.map { "\($0.name) \($0.owner), \($0.target)" }
        try #require(Set(facts).symmetricDifference(expected).isEmpty && facts.count == expected.count, comment)
    }
}
