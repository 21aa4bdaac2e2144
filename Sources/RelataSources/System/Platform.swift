#if canImport(Darwin)
    import Darwin
#elseif canImport(Glibc)
    import Glibc
#else
    import Musl
#endif

/// One of the system's libraries, loaded only when something is imported, so that no other command waits for it.
package struct SystemLibrary {
    private let name: String
    private let handle: UnsafeMutableRawPointer

    /// Each library has its own number in its file's name.
    package init(_ name: String, linuxVersion: Int) throws {
        #if canImport(Darwin)
            self.name = "/usr/lib/lib\(name).dylib"
        #else
            self.name = "lib\(name).so.\(linuxVersion)"
        #endif
        guard let handle = dlopen(self.name, RTLD_LAZY) else {
            throw SourceError("importing this needs the system library \(self.name), which is not installed")
        }
        self.handle = handle
    }

    package func function<Function>(_ symbol: String) throws -> Function {
        guard let address = dlsym(handle, symbol) else { throw SourceError("\(name) is too old: it has no \(symbol)") }
        return unsafeBitCast(address, to: Function.self)
    }
}

/// The few things that importing does with files.
package enum Files {
    /// What changes when a file is written.
    package struct State: Equatable {
        package var size: Int
        var modified: [Int]
    }

    /// Nil only if nothing is there. A file that cannot be seen, as on a locked device, must not pass for that.
    package static func state(of path: String) throws -> State? {
        var status = stat()
        guard stat(path, &status) == 0 else {
            if errno == ENOENT || errno == ENOTDIR { return nil }
            throw failure("read", path)
        }
        guard status.st_mode & S_IFMT == S_IFREG else { throw SourceError("'\(path)' is no ordinary file") }
        #if canImport(Darwin)
            let time = status.st_mtimespec
        #else
            let time = status.st_mtim
        #endif
        return State(size: Int(clamping: status.st_size), modified: [Int(time.tv_sec), Int(time.tv_nsec)])
    }

    /// At most the first `count` bytes.
    package static func read(_ path: String, count: Int) throws -> [UInt8] {
        var bytes: [UInt8] = []
        try readPieces(of: path, limit: count) { bytes += $0 }
        return bytes
    }

    static func copy(_ path: String, to destination: String) throws {
        guard let file = fopen(destination, "wb") else { throw failure("write", destination) }
        defer { fclose(file) }
        try readPieces(of: path, limit: .max) { piece in
            guard let start = piece.baseAddress, fwrite(start, 1, piece.count, file) == piece.count, fflush(file) == 0
            else {
                throw failure("write", destination)
            }
        }
    }

    static func makePrivateFolder(_ path: String) throws {
        guard mkdir(path, 0o700) == 0 else { throw failure("create", path) }
    }

    static func remove(_ path: String) {
        if unlink(path) != 0 { rmdir(path) }
    }

    /// With its links resolved, since SQLite keeps a log beside the file itself.
    static func resolved(_ path: String) -> String {
        guard let result = realpath(path, nil) else { return path }
        defer { free(result) }
        return String(cString: result)
    }

    package static var temporaryFolder: String { getenv("TMPDIR").map { String(cString: $0) } ?? "/tmp" }

    private static func readPieces(of path: String, limit: Int, _ take: (UnsafeRawBufferPointer) throws -> Void) throws
    {
        guard let file = fopen(path, "rb") else { throw failure("read", path) }
        defer { fclose(file) }
        let size = 1 << 18
        let buffer = UnsafeMutableRawPointer.allocate(byteCount: size, alignment: 1)
        defer { buffer.deallocate() }
        var left = limit
        while case let count = Int(fread(buffer, 1, min(size, left), file)), count > 0 {
            try take(UnsafeRawBufferPointer(start: buffer, count: count))
            left -= count
        }
        guard ferror(file) == 0 else { throw failure("read", path) }
    }

    private static func failure(_ action: String, _ path: String) -> SourceError {
        SourceError("cannot \(action) '\(path)': \(String(cString: strerror(errno)))")
    }
}
