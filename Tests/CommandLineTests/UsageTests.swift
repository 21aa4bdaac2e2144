import Foundation
import TestSupport
import Testing

struct UsageTests {
    @Test(arguments: [
        ("", "SUBCOMMANDS:"),
        ("genrate", "unknown subcommand 'genrate'; did you mean 'generate'?"),
        ("help nothing", "unknown subcommand 'nothing'"),
        ("generate", "missing expected argument '<schema>'"),
        ("generate ''", "an argument is empty"),
        ("lock a b", "unexpected argument 'b'"),
        ("generate a --chek", "unknown option '--chek'; did you mean '--check'?"),
        ("generate a --check=yes", "'--check' takes no value"),
        ("generate a --output", "missing value for '--output <dir>'"),
        ("generate a --output --check", "missing value for '--output <dir>'"),
        ("generate a -o x -o y", "'--output' can be given only once"),
        ("generate a --target=sqlit", "not 'sqlit'; did you mean 'sqlite'?"),
        ("generate a --check --watch", "'--check' cannot be used with '--watch'"),
        ("generate Shop.relata.yaml -t sqlite -t parse -o x", "'--output' takes one target"),
        ("generate Shop.relata.yaml --templates none", "cannot read the folder 'none': no such file"),
        ("generate Shop.relata.yaml -o Shop.relata.yaml", "'Shop.relata.yaml': not a directory"),
        ("validate -- --absent", "cannot read '--absent': no such file"),
        ("validate .", "cannot read '.': it is a folder, not a file"),
        ("explain unsafe-nulify", "did you mean 'unsafe-nullify'?"),
        ("init 'my shop'", "'my shop' cannot name a schema"),
        ("init Shop", "will not replace 'Shop.relata.yaml'"),
    ])
    func wrongUsageExitsWithTwo(arguments: String, message: String) async throws {
        let project = try ScratchFolder.project()
        let before = try project.contents(of: ".")
        let result = try await project.expect("relata \(arguments)", status: 2, printing: message)
        #expect(result.output.isEmpty)
        #expect(try project.contents(of: ".") == before)
    }

    @Test func helpAndVersionGoToStandardOutput() async throws {
        let folder = try ScratchFolder()
        let screen = try await folder.expect("relata generate --help").output
        #expect(screen.contains("USAGE: relata generate [<options>] <schema> ..."))
        #expect(try await folder.expect("relata help generate").output == screen)
        #expect(try await folder.expect("relata generate a --bad -h").output == screen)
        let version = try await folder.expect("relata --version").output
        #expect(version.dropLast().split(separator: ".").compactMap { Int($0) }.count == 3)
    }

    @Test func theManualNamesEveryCommandAndOption() async throws {
        let manual = try Repository.text(at: "docs/cli.md")
        let folder = try ScratchFolder()
        let commands = try await folder.expect("relata --help | sed -n '/^SUB/,/^$/s/^  \\([a-z-]*\\) .*/\\1/p'").output
            .split(separator: "\n")
        #expect(commands.count == 15)
        for command in commands {
            let words = try await folder.expect("relata help \(command)").output.split(whereSeparator: \.isWhitespace)
            let terms =
                ["relata \(command)"] + words.filter { $0.hasPrefix("--") && !$0.hasSuffix(".") }.map(String.init)
            #expect(terms.filter { !manual.contains("`" + $0) } == [])
        }
    }
}
