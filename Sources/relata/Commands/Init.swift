import RelataGenerator
import RelataKit

extension Command {
    static let initialize: Command = Command(
        name: "init",
        summary: "Write a commented starter schema.",
        operands: [
            Operand(
                name: "name",
                help: "The schema's name, after a folder if it is to go into one. The default is Library.",
                isRequired: false)
        ]
    ) { arguments in
        let given = arguments.operands.first ?? "Library"
        let path = given.hasSuffix(".yaml") || given.hasSuffix(".yml") ? given : given + ".relata.yaml"
        let name = String(Path.name(of: path).prefix { $0 != "." })
        let bytes = Array(starter(named: name).utf8)
        var compilation = Compilation(SchemaSource(path: path, bytes: bytes, lock: nil))
        compilation.validate()
        guard compilation.schema?.name == name, !compilation.hasErrors else {
            throw UsageError("'\(name)' cannot name a schema; choose a name that would suit a Swift type, such as Shop")
        }
        guard FileSystem.kind(of: path) == nil else { throw FileError("will not replace '\(path)', which exists") }
        try FileSystem.write(bytes, to: path)
        Console.output("Wrote \(path). Edit it, then run 'relata generate' on it.")
        return .success
    }

    private static func starter(named name: String) -> String {
        """
        # 'relata validate' checks this file, and 'relata generate' writes its Swift.
        name: \(name)  # prefixes the store: \(name)Store

        # Any of sqlite, swiftdata, parse and objectbox. Output folders are relative to this file.
        targets:
          sqlite: {output: Generated/sqlite}

        enums:
          Format: [hardcover, paperback, ebook]

        classes:
          Author:
            doc: Someone who writes books.
            # Values: String, Int, Double, Bool, Date, Data, UUID, URL, Decimal, an enum or a struct,
            # and [T], [String: T] or T? of any of them.
            attributes:
              name: {type: String, unique: true}
            # Links to other classes: X is required, X? is optional and [X] is to-many.
            relations:
              # 'inverse' pairs two ends into one relation; write it on one of them only.
              # 'deleteRule' says what deleting an author does to the books: nullify, cascade, deny or noAction.
              books: {type: [Book], inverse: author, deleteRule: cascade}

          Book:
            attributes:
              title: {type: String, index: true}
              year: Int?
              format: {type: Format, default: paperback}
              addedAt: {type: Date, default: now}
            relations:
              author: Author

        """
    }
}
