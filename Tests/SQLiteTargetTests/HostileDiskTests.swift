import Foundation
import RelataKit
import TestSupport
import Testing

/// What takes a process of its own to show: limits on a whole process, another user's rights, and being killed.
struct HostileDiskTests {
    private static let first = "name: Disk\nclasses: {Note: {attributes: {text: String}}}"
    private static let second = first.replacingOccurrences(
        of: "text: String", with: "text: String, due: {type: Date, default: now}")

    private static let main = """
        import Foundation
        import RelataSQLite

        let (command, path) = (CommandLine.arguments[1], CommandLine.arguments[2])
        var options = StoreOptions()
        do {
            switch command {
            case "read":
                // Rights do not bind root.
                if getuid() == 0, setuid(65534) != 0 { exit(2) }
                options.isReadOnly = true
                let store = try DiskStore(path: path, options: options)
                print(try (0..<2).map { _ in try store.read { try $0.count(Note.all) } })
            case "open":
                _ = try DiskStore(path: path)
            default:
                let store = try DiskStore(path: path)
                try store.backup(toPath: command)
            }
        } catch let error as StoreError {
            print(error.code)
        }
        """

    private static let program = Task {
        var program = try SwiftProgram()
        try program.add(Lineage().shipping(first).drafting(second).generator)
        try program.add(main, as: "main.swift")
        return (folder: program.folder, path: try await program.build())
    }

    private let folder: ScratchFolder
    private let old: Lineage
    private let new: Lineage

    init() async throws {
        folder = try ScratchFolder()
        old = try Lineage().shipping(Self.first)
        new = old.drafting(Self.second)
        try FileManager.default.createSymbolicLink(
            atPath: folder.path("app"), withDestinationPath: await Self.program.value.path)
        try old.open(folder.path("db")).execute(
            """
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2000)
            INSERT INTO Note (text) SELECT printf('%.1000c', 'x') FROM n
            """)
    }

    /// A write past the limit kills the process, or fails if the signal is ignored.
    private let smallFiles = "ulimit -c 0; ulimit -f 500;"

    @Test func anIOErrorIsNoFailedMigration() async throws {
        let run = try await folder.run("trap '' XFSZ; \(smallFiles) ./app open db")
        #expect(run.output == "ioError\n", "\(run)")
        #expect(try new.open(folder.path("db")).rows("count(*)", from: "Note") == ["2000"])
    }

    @Test func aBackupThatIsKilledOrFailsIsAbsent() async throws {
        try await folder.expect("./app open db; mkdir out")
        try await folder.expect(
            "trap '' XFSZ; \(smallFiles) ./app out/copy db; test -z \"$(ls -A out)\"", printing: "ioError")
        try await folder.expect(
            "(\(smallFiles) ./app out/copy db) || echo killed; ls -A out; test ! -e out/copy", printing: "killed",
            ".partial-")
        #expect(try await folder.expect("./app out/copy db; ls -A out").output == "copy\n")
        #expect(try new.open(folder.path("out/copy")).rows("count(*)", from: "Note") == ["2000"])
    }

    @Test(arguments: ["db", "db db-wal", "db db-wal db-shm"])
    func aClosedStoreOpensFromAReadOnlyFolder(files: String) async throws {
        let bundle = "'a bundle?%#'"
        let run = try await folder.run(
            "./app open db; chmod 755 .; mkdir \(bundle); cp \(files) \(bundle); chmod -R a=rX \(bundle); "
                + "./app read \(bundle)/db; chmod -R u+w \(bundle)")
        #expect(run.output == "[2000, 2000]\n", "\(run)")
    }

    @Test func aLogThatCannotBeReadIsNotPassedOver() async throws {
        let store = try new.open(folder.path("db"))
        try store.execute("DELETE FROM Note")
        let run = try await folder.run(
            "chmod 755 .; mkdir bundle; cp db db-wal bundle; chmod -R a=rX bundle; ./app read bundle/db; chmod -R u+w bundle"
        )
        #expect(["cannotOpen\n", "readOnly\n", "[0, 0]\n"].contains(run.output), "\(run)")
        try store.close()
    }
}
