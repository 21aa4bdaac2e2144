import RelataGenerator
import RelataKit

extension Command {
    static let lock: Command = Command(
        name: "lock",
        summary: "Record this version of a schema as shipped.",
        discussion: "Appends what the schema stores to NAME.relata.lock, which belongs in version control. Later "
            + "changes are checked against it and migrated from it. Whatever 'generate' would refuse, for any target "
            + "that the schema lists, is refused.",
        operands: [.schema],
        options: [furtherTarget]
    ) { arguments in
        var compilation = try arguments.compilation()
        // A version is locked for every target, so one that is left out now could never object to it.
        let listed = compilation.schema?.targets.map(\.name) ?? []
        compilation.validate(for: listed + compilation.targets.filter { !listed.contains($0) })
        // This command is the cure for that one, even where `rules` makes it an error.
        compilation.discard(.missingLock)
        guard compilation.passes(), let evolution = compilation.evolution else { return .rejected }
        let (path, version) = (compilation.source.lockPath, evolution.history.current.number)
        guard let text = evolution.updatedLockText else {
            Console.output("\(path): nothing stored has changed since version \(version)")
            return .success
        }
        // Through a link, not over it.
        try FileSystem.write(Array(text.utf8), to: FileSystem.canonical(path))
        Console.output("\(path): locked version \(version)")
        return .success
    }

    private static var furtherTarget: Option {
        var option = Option.target
        option.help = "Check this target too, besides those that the schema lists. Can be repeated."
        return option
    }
}
