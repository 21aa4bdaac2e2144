import RelataGenerator
import RelataKit

#if canImport(Darwin)
    import Darwin
#elseif canImport(Glibc)
    import Glibc
#else
    import Musl
#endif

enum Git {
    /// What `git ls-files` lists, relative to the current folder.
    static func files(_ options: [String]) throws(FileError) -> [String] {
        try output(of: ["git", "ls-files", "-z"] + options).split(separator: 0).map {
            String(decoding: $0, as: UTF8.self)
        }
    }

    private static func output(of command: [String]) throws(FileError) -> [UInt8] {
        var ends: [Int32] = [0, 0]
        guard pipe(&ends) == 0 else { throw cannotRun(errno) }
        defer { close(ends[0]) }

        #if canImport(Darwin)
            var actions: posix_spawn_file_actions_t?
        #else
            var actions = posix_spawn_file_actions_t()
        #endif
        posix_spawn_file_actions_init(&actions)
        defer { posix_spawn_file_actions_destroy(&actions) }
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO)

        let words: [UnsafeMutablePointer<CChar>?] = command.map { strdup($0) } + [nil]
        defer { for word in words { free(word) } }
        var child: pid_t = 0
        let code = posix_spawnp(&child, command[0], &actions, nil, words, environ)
        close(ends[1])
        guard code == 0 else { throw cannotRun(code) }

        let output = try FileSystem.read(descriptor: ends[0], named: "git's output")
        var status: Int32 = 0
        while waitpid(child, &status, 0) < 0, errno == EINTR {}
        guard status == 0 else { throw FileError("git could not list its files; run this inside a repository") }
        return output
    }

    private static func cannotRun(_ code: Int32) -> FileError {
        FileError("cannot run git: \(String(cString: strerror(code)).lowercased())")
    }
}
