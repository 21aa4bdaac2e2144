import RelataGenerator
import RelataKit

extension Command {
    static let templates: Command = Command(
        name: "templates",
        summary: "Copy the built-in templates out for editing.",
        discussion: "Files that are already there are kept. Delete the copies that you do not change, and pass the "
            + "folder to 'relata generate --templates'.",
        operands: [Operand(name: "dir", help: "The folder to copy them into.")],
        options: [onlyTarget]
    ) { arguments in
        let folder = arguments.operands[0]
        let wanted = arguments.targets.map { $0.map(\.rawValue) + ["common"] }
        var (written, kept) = (0, 0)
        for name in BuiltInTemplates.names where wanted?.contains(Path.folder(of: name)) ?? true {
            guard let source = BuiltInTemplates.source(named: name) else { continue }
            let path = Path.join(folder, source.file)
            if FileSystem.kind(of: path) == nil {
                try FileSystem.write(source.bytes, to: path)
                written += 1
            } else {
                kept += 1
            }
        }
        Console.output("\(folder): \(written) written, \(kept) already there and kept")
        return .success
    }

    private static var onlyTarget: Option {
        var option = Option.target
        option.help = "Copy only this target's templates and the common ones. Can be repeated."
        return option
    }
}
