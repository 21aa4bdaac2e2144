import RelataGenerator
import RelataMustache

/// What RelataPlugin runs: `RelataBuildTool _build-step SCHEMA OUTPUT [--templates FOLDER]`.
///
/// Every app's cold build compiles it, so it has nothing of `relata` but generating. It takes the arguments of
/// `relata`, which stands in for it in a prebuilt bundle.
@main
enum BuildTool {
    static func main() {
        let arguments = Array(CommandLine.arguments.dropFirst(2))
        do {
            guard arguments.count == 2 || arguments.count == 4 else {
                throw FileError("expected a schema, an output and perhaps templates")
            }
            let isValid = try BuildStep.run(
                schema: arguments[0], output: arguments[1], templates: arguments.dropFirst(3).first
            ) {
                report($0 + "\n")
            }
            finishProcess(status: isValid ? 0 : 1)
        } catch {
            // This one says where it is, and that it is an error.
            report(error is TemplateError ? "\(error)" : "error: \(error)")
            finishProcess(status: 1)
        }
    }

    private static func report(_ text: String) {
        _ = FileSystem.write(Array((text + "\n").utf8), toDescriptor: 2)
    }
}
