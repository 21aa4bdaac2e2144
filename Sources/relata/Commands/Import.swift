import RelataGenerator
import RelataKit
import RelataSchema
import RelataSchemaImport

extension Command {
    static let importSchema: Command = Command(
        name: "import",
        summary: "Write the schema for a model, database or server that an app has already.",
        discussion: "Each decision is a comment in the schema. The source is never changed, and no file is replaced.",
        operands: [
            Operand(
                name: "source",
                help:
                    "An .xcdatamodeld or .xcdatamodel, a Core Data or SwiftData store, a SQLite database, or the JSON "
                    + "of a Parse server's GET /schemas.")
        ],
        options: [schemaName, importTarget, schemaFile]
    ) { arguments in
        let source = arguments.operands[0]
        let name = arguments.value(of: schemaName) ?? ImportedSchema.name(for: source)
        guard SwiftIdentifier.isWellFormed(name) else {
            throw UsageError("'\(name)' cannot name a schema; choose a name that would suit a Swift type, such as Shop")
        }
        let path = arguments.value(of: schemaFile) ?? name + ".relata.yaml"
        guard FileSystem.kind(of: path) == nil else { throw FileError("will not replace '\(path)', which exists") }
        let schema = try ImportedSchema(of: source, name: name, targets: arguments.targets, path: path)
        guard schema.compilation.passes() else {
            Console.error(
                "'\(source)' cannot be carried as it is, so nothing was written; try it with another '--target'")
            return .rejected
        }
        try FileSystem.write(Array(schema.text.utf8), to: path)
        let count = schema.classCount == 1 ? "1 class" : "\(schema.classCount) classes"
        Console.output("Wrote \(path), with \(count)." + (schema.decisions.isEmpty ? "" : " Check these decisions:"))
        for decision in schema.decisions { Console.output("  " + decision) }
        return .success
    }

    private static let schemaName: Option = Option(
        name: "--name", valueName: "name", help: "The schema's name. The default comes from the source's.")
    private static let schemaFile: Option = Option(
        name: "--output", shortName: "-o", valueName: "file",
        help: "The file to write. The default is NAME.relata.yaml.")

    private static var importTarget: Option {
        var option = Option.target
        option.help =
            "Make the schema valid for this target. The default is sqlite, or parse for a server. Can be repeated."
        return option
    }
}
