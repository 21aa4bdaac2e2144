import RelataKit
import RelataMustache

/// What RelataPlugin runs: `RelataBuildTool SCHEMA OUTPUT [TEMPLATES]`.
///
/// Every app's cold build compiles it, so it has nothing of `relata` but generating.
@main
enum BuildTool {
    static func main() {
        let arguments = Array(CommandLine.arguments.dropFirst())
        do {
            guard (2...3).contains(arguments.count) else {
                throw FileError("expected a schema, an output and perhaps templates")
            }
            let isValid = try BuildStep.run(
                schema: arguments[0], output: arguments[1], templates: arguments.dropFirst(2).first
            ) {
                report($0.description + "\n")
            }
            finishProcess(status: isValid ? 0 : 1)
        } catch {
            // These two say where they are, and that they are errors.
            report(error is TemplateError || error is InvalidSchema ? "\(error)" : "error: \(error)")
            finishProcess(status: 1)
        }
    }

    private static func report(_ text: String) {
        _ = FileSystem.write(Array((text + "\n").utf8), toDescriptor: 2)
    }
}
