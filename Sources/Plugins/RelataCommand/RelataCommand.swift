import Foundation
import PackagePlugin

/// `swift package relata ...` runs `relata ...` at the version that the package depends on.
@main
struct RelataCommand: CommandPlugin {
    /// The values of Relata's own `--target`. A plugin cannot import the generator.
    private static let ownTargets: Set<String> = ["sqlite", "swiftdata", "parse", "objectbox"]

    func performCommand(context: PluginContext, arguments: [String]) throws {
        try run(context.tool(named: "relata").url, with: arguments, amid: context.package.targets.map(\.name))
    }

    private func run(_ tool: URL, with arguments: [String], amid targets: [String], in folder: URL? = nil) throws {
        let process = Process()
        process.executableURL = tool
        process.arguments = Self.withoutSelection(of: Set(targets), from: arguments)
        if let folder { process.currentDirectoryURL = folder }
        try process.run()
        process.waitUntilExit()
        if process.terminationStatus != 0 {
            Diagnostics.error("relata exited with status \(process.terminationStatus)")
        }
    }

    /// Xcode adds `--target NAME` for each target that is ticked in its dialog. Relata's option follows a subcommand.
    private static func withoutSelection(of targets: Set<String>, from arguments: [String]) -> [String] {
        var (rest, kept) = (arguments[...], [String]())
        while let word = rest.popFirst() {
            if word == "--target", let name = rest.first, targets.contains(name),
                kept.isEmpty || !ownTargets.contains(name)
            {
                rest.removeFirst()
            } else {
                kept.append(word)
            }
        }
        return kept
    }
}

#if canImport(XcodeProjectPlugin)
    import XcodeProjectPlugin

    extension RelataCommand: XcodeCommandPlugin {
        func performCommand(context: XcodePluginContext, arguments: [String]) throws {
            try run(
                context.tool(named: "relata").url, with: arguments,
                amid: context.xcodeProject.targets.map(\.displayName),
                in: context.xcodeProject.directoryURL)
        }
    }
#endif
