import RelataGenerator
import RelataKit

extension Command {
    private static let validateOnly: Option = Option(
        name: "--validate-only", help: "Only validate, for schemas whose code is not committed.")

    static let preCommit: Command = Command(
        name: "pre-commit",
        summary: "Generate code as a git hook, and fail unless it is ready to commit.",
        discussion: "Exits with 1 if it changed anything, or if git neither tracks nor ignores a generated file or a "
            + "lock file.",
        operands: [
            Operand(
                name: "schema", help: "The default is every *.relata.yaml and *.relata.yml that git tracks.",
                isRequired: false, repeats: true)
        ],
        options: [.target, .output, .singleFile, .templates, .check, .strict, validateOnly]
    ) { arguments in
        let schemas = arguments.operands.isEmpty ? try trackedSchemas() : arguments.operands
        if arguments.has(validateOnly) { return try validate(schemas, with: arguments) }
        let generation = Generation(schemas: schemas, arguments: arguments)
        var plans: [OutputPlan] = []
        var status = try generation.plan(into: &plans)
        guard status == .success else { return status }
        status = try generation.finish(plans)
        if !plans.allSatisfy(\.isUpToDate) {
            Console.error(
                arguments.has(.check)
                    ? "generated code is out of date; run 'relata generate', stage the result and commit again"
                    : "generated code was out of date; stage the changes and commit again")
            status.worsen(to: .rejected)
        }
        let needed = Set((plans.flatMap(\.paths) + schemas.map(SchemaSource.lockPath)).map(FileSystem.canonical))
        let untracked = try Git.files(["--others", "--exclude-standard"])
        for path in untracked where needed.contains(FileSystem.canonical(path)) {
            Console.error("'\(path)' would be left out of the commit; add it with 'git add'")
            status.worsen(to: .rejected)
        }
        return status
    }

    private static func trackedSchemas() throws(FileError) -> [String] {
        let listed = try Git.files(["--cached", "--", "*.relata.yaml", "*.relata.yml"])
        let schemas = listed.filter { FileSystem.kind(of: $0) != nil }
        if schemas.isEmpty { Console.note("git tracks no *.relata.yaml or *.relata.yml here") }
        return schemas
    }
}
