import Foundation
import PackagePlugin

/// Generates one Swift file from each `*.relata.yaml` in a target, as part of the build.
@main
struct RelataPlugin: BuildToolPlugin {
    func createBuildCommands(context: PluginContext, target: Target) throws -> [Command] {
        commands(
            for: target.sourceModule?.sourceFiles.map(\.url) ?? [], in: target.name,
            tool: try context.tool(named: "RelataBuildTool").url, workFolder: context.pluginWorkDirectoryURL)
    }

    private func commands(for files: [URL], in target: String, tool: URL, workFolder: URL) -> [Command] {
        let schemas = files.filter { $0.path.hasSuffix(".relata.yaml") || $0.path.hasSuffix(".relata.yml") }
        if schemas.isEmpty {
            Diagnostics.warning("RelataPlugin found no schema in '\(target)'; name one NAME.relata.yaml")
        }
        let ordered = schemas.sorted { $0.path < $1.path }
        return zip(ordered, outputNames(for: ordered)).map { schema, name in
            let output = workFolder.appendingPathComponent(name)
            let lock = schema.resolvingSymlinksInPath().deletingPathExtension().appendingPathExtension("lock")
            let folder = schema.deletingLastPathComponent().appendingPathComponent("RelataTemplates")
            let templates = templates(in: folder)
            return .buildCommand(
                displayName: "Generating \(name) from \(schema.lastPathComponent)",
                executable: tool,
                arguments: ["_build-step", schema.path, output.path]
                    + (templates.isEmpty ? [] : ["--templates", folder.path]),
                inputFiles: [schema] + (FileManager.default.fileExists(atPath: lock.path) ? [lock] : []) + templates,
                outputFiles: [output])
        }
    }

    /// No two files of a module can have one name, so schemas that do are told apart by their folders.
    private func outputNames(for schemas: [URL]) -> [String] {
        let stems = schemas.map { $0.deletingPathExtension().lastPathComponent }
        var taken: Set<String> = []
        return zip(schemas, stems).map { schema, stem in
            // Disks may ignore letter case.
            let isShared = stems.filter { $0.lowercased() == stem.lowercased() }.count > 1
            let wanted = isShared ? schema.deletingLastPathComponent().lastPathComponent + "-" + stem : stem
            var (name, number) = (wanted, 1)
            while !taken.insert(name.lowercased()).inserted {
                number += 1
                name = "\(number)-\(wanted)"
            }
            return name + ".swift"
        }
    }

    private func templates(in folder: URL) -> [URL] {
        let paths = (try? FileManager.default.subpathsOfDirectory(atPath: folder.path)) ?? []
        return paths.filter { $0.hasSuffix(".mustache") }.sorted().map { folder.appendingPathComponent($0) }
    }
}

#if canImport(XcodeProjectPlugin)
    import XcodeProjectPlugin

    extension RelataPlugin: XcodeBuildToolPlugin {
        func createBuildCommands(context: XcodePluginContext, target: XcodeTarget) throws -> [Command] {
            commands(
                for: target.inputFiles.map(\.url), in: target.displayName,
                tool: try context.tool(named: "RelataBuildTool").url, workFolder: context.pluginWorkDirectoryURL)
        }
    }
#endif
