/// Each target's `rename` names real things, and gives them names that work.
enum RenameRules {
    static func check(_ schema: Schema, isComplete: Bool, log: ProblemLog) {
        let targets = schema.targets.filter { !$0.renames.isEmpty }
        guard !targets.isEmpty else { return }
        let types =
            schema.classes.map { ($0.name, $0.attributes.map(\.name) + $0.ends.map(\.name)) }
            + schema.structs.map { ($0.name, $0.attributes.map(\.name)) } + schema.enums.map { ($0.name, []) }
        let members = Dictionary(types) { first, _ in first }
        let known = Set(types.flatMap { type, names in names.map { QualifiedName(type: type, member: $0) } })

        for target in targets {
            for original in target.renames.map(\.original) where isComplete {
                let name = original.value
                if let names = members[name.type] {
                    guard let member = name.member, !known.contains(name) else { continue }
                    let near = log.near(member, among: names)
                    log.add(
                        .unknownKey, "\(name.type) has no property \(member.cited) to rename", at: original.span,
                        help: near.first.map { "did you mean '\(name.type).\($0)'?" }
                            ?? "name an attribute or a relation as the schema declares it, or remove this entry",
                        remedies: near.isEmpty
                            ? [.removing(name.description, at: original.span)]
                            : Remedy.respellings(
                                of: name.description, as: near.map { "\(name.type).\($0)" }, in: original.span))
                } else if schema.ownTypes[named: name.type] != nil {
                    log.add(
                        .unknownKey, "\(name.type.cited) is your own type, which Relata cannot rename",
                        at: original.span,
                        help: "declare a typealias in Swift, and list that under 'types' instead")
                } else {
                    let near = log.near(name.type, among: types.lazy.map(\.0))
                    log.add(
                        .unknownKey, "there is no type \(name.type.cited) to rename", at: original.span,
                        help: near.first.map { "did you mean \($0.cited)?" }
                            ?? "write a type as 'Book' and a property as 'Book.title'",
                        remedies: Remedy.respellings(
                            of: name.description,
                            as: near.map { QualifiedName(type: $0, member: name.member).description },
                            in: original.span))
                }
            }
            checkNewNames(of: target, in: schema, log: log)
        }
    }

    /// Runs the name rules again, and reports at the rename what it brought about.
    private static func checkNewNames(of target: TargetSettings, in schema: Schema, log: ProblemLog) {
        let renamed = schema.renamed(for: target.name)
        let found = ProblemLog()
        IdentifierRules.check(renamed, log: found)
        CollisionRules.check(renamed, log: found)
        let newNames = Set(target.renames.map(\.name.span))
        for var problem in found.problems {
            if !newNames.contains(problem.span) {
                guard let note = problem.notes.first(where: { newNames.contains($0.span) }) else { continue }
                problem.notes = [.init("the other name comes from here", at: problem.span)]
                problem.span = note.span
            }
            problem.remedies = []
            problem.message = "after this rename, \(problem.message)"
            log.add(problem)
        }
    }
}
