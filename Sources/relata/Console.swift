import RelataGenerator
import RelataKit
import RelataMustache

#if canImport(Darwin)
    import Darwin
#elseif canImport(Glibc)
    import Glibc
#else
    import Musl
#endif

/// Standard output and standard error. Nothing is buffered, so the two stay in order and a watcher's lines show at once.
enum Console {
    /// Prints `text` as it is, with a final line end if it has none.
    static func output(_ text: String) {
        guard write(text, to: STDOUT_FILENO) else {
            error("cannot write to standard output")
            exit(ExitStatus.failed.rawValue)
        }
    }

    /// Prints to standard error.
    static func note(_ text: String) {
        _ = write(text, to: STDERR_FILENO)
    }

    static func error(_ message: String) {
        let label = isColored(STDERR_FILENO) ? "\u{1B}[1;31merror:\u{1B}[0m" : "error:"
        for line in message.split(separator: "\n") { note("\(label) \(line)") }
    }

    /// Returns how many there were.
    @discardableResult
    static func showDiagnostics(of compilation: Compilation) -> Int {
        let diagnostics = compilation.findings.rendered(colored: isColored(STDERR_FILENO))
        for diagnostic in diagnostics { note(diagnostic + "\n\n") }
        return diagnostics.count
    }

    /// Like ``showDiagnostics(of:)``, with the fixes that each has to choose from.
    static func showChoices(of compilation: Compilation) {
        for diagnostic in compilation.diagnostics(colored: isColored(STDERR_FILENO)) {
            note(diagnostic.description + diagnostic.fixes.map { "\nchoice: \($0.title)" }.joined() + "\n\n")
        }
    }

    /// Runs `work`, and turns what it throws into a message and a status. Wrong usage is left to the caller.
    static func reportingErrors(_ work: () throws -> ExitStatus) throws(UsageError) -> ExitStatus {
        do {
            return try work()
        } catch let usage as UsageError {
            throw usage
        } catch let mistake as TemplateError {
            note(mistake.description)
            return .rejected
        } catch let mistakes as InvalidSchema {
            note(mistakes.description)
            return .rejected
        } catch {
            self.error(String(describing: error))
            return .failed
        }
    }

    static func pause(milliseconds: UInt32) {
        usleep(milliseconds * 1000)
    }

    static func finish(_ status: ExitStatus) -> Never {
        exit(status.rawValue)
    }

    private static func isColored(_ descriptor: Int32) -> Bool {
        let variable = { (name: String) in getenv(name).map { String(cString: $0) } ?? "" }
        return isatty(descriptor) == 1 && variable("NO_COLOR").isEmpty && variable("TERM") != "dumb"
    }

    private static func write(_ text: String, to descriptor: Int32) -> Bool {
        var bytes = Array(text.utf8)
        if let last = bytes.last, last != UInt8(ascii: "\n") { bytes.append(UInt8(ascii: "\n")) }
        return FileSystem.write(bytes, toDescriptor: descriptor)
    }
}
