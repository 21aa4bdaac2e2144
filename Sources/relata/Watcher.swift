import RelataGenerator
import RelataKit

/// Generates again whenever an input changes.
///
/// It compares contents by path, so it does not matter how an editor saves, or that a file is gone for a while.
struct Watcher {
    private let generation: Generation

    init(_ generation: Generation) {
        self.generation = generation
    }

    func run() throws(UsageError) -> Never {
        var seen = inputs()
        _ = try Console.reportingErrors(generation.run)
        Console.note("Watching for changes. Press Control-C to stop.")
        var generated = seen
        while true {
            Console.pause(milliseconds: seen == generated ? 200 : 50)
            let previous = seen
            seen = inputs()
            // The same twice running, so that a file is not read in the middle of being saved.
            guard seen == previous, seen != generated else { continue }
            generated = seen
            do {
                _ = try Console.reportingErrors(generation.run)
            } catch {
                Console.error(error.message)
            }
        }
    }

    private struct Inputs: Equatable {
        var schemas: [SchemaSource?]
        var templates: [String: [UInt8]] = [:]
    }

    private func inputs() -> Inputs {
        var inputs = Inputs(schemas: generation.schemas.map { try? SchemaSource(reading: $0) })
        if let folder = generation.arguments.value(of: .templates) {
            for path in (try? TemplateOverrides.paths(below: folder)) ?? [] {
                inputs.templates[path] = try? FileSystem.read(Path.join(folder, path))
            }
        }
        return inputs
    }
}
