#if canImport(Darwin)
    import Darwin
#elseif canImport(Glibc)
    import Glibc
#else
    import Musl
#endif

/// A file or folder that could not be read or written.
package struct FileError: Error, CustomStringConvertible {
    package var description: String

    package init(_ description: String) {
        self.description = description
    }

    fileprivate init(_ action: String, _ path: String, code: Int32 = errno) {
        let reason = code == EISDIR ? "it is a folder, not a file" : String(cString: strerror(code)).lowercased()
        description = "cannot \(action) '\(path)': \(reason)"
    }
}

/// The disk, through libc: loading Foundation would take longer than generating a small schema does.
package enum FileSystem {
    package enum Kind {
        case file
        case folder
        case other
    }

    /// Nil if nothing is there.
    package static func kind(of path: String, followingLinks: Bool = false) -> Kind? {
        var status = stat()
        guard (followingLinks ? stat(path, &status) : lstat(path, &status)) == 0 else { return nil }
        let type = status.st_mode & S_IFMT
        return type == S_IFREG ? .file : type == S_IFDIR ? .folder : .other
    }

    /// The first `limit` bytes of a file or pipe.
    package static func read(_ path: String, limit: Int = .max) throws(FileError) -> [UInt8] {
        let descriptor = open(path, O_RDONLY | O_CLOEXEC)
        guard descriptor >= 0 else { throw FileError("read", path) }
        defer { close(descriptor) }
        return try read(descriptor: descriptor, named: path, limit: limit)
    }

    package static func read(descriptor: Int32, named path: String, limit: Int = .max) throws(FileError) -> [UInt8] {
        var status = stat()
        fstat(descriptor, &status)
        var bytes = [UInt8](repeating: 0, count: min(max(Int(status.st_size) + 1, 512), limit))
        var count = 0
        while count < limit {
            if count == bytes.count { bytes += repeatElement(0, count: min(count, limit - count)) }
            let received = bytes[count...].withUnsafeMutableBytes { readBytes(descriptor, $0) }
            if received == 0 { break }
            guard received > 0 || errno == EINTR else { throw FileError("read", path) }
            count += max(received, 0)
        }
        bytes.removeLast(bytes.count - count)
        return bytes
    }

    /// What has arrived on a pipe, once anything has. Nil at its end.
    package static func readSome(descriptor: Int32) -> [UInt8]? {
        var bytes = [UInt8](repeating: 0, count: 1 << 16)
        while true {
            let received = bytes.withUnsafeMutableBytes { readBytes(descriptor, $0) }
            if received > 0 { return Array(bytes[..<received]) }
            if received == 0 || errno != EINTR { return nil }
        }
    }

    /// What a folder holds, sorted.
    package static func names(in folder: String) throws(FileError) -> [String] {
        guard let stream = opendir(folder) else { throw FileError("read the folder", folder) }
        defer { closedir(stream) }
        let nameOffset = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
        var names: [String] = []
        while let entry = readdir(stream) {
            // An entry is only as long as its name, so it must not be copied whole.
            let name = String(cString: (UnsafeRawPointer(entry) + nameOffset).assumingMemoryBound(to: CChar.self))
            if name != ".", name != ".." { names.append(name) }
        }
        return names.sorted()
    }

    /// The one absolute spelling of `path`, which need not exist yet.
    package static func canonical(_ path: String) -> String {
        if let resolved = realpath(path, nil) {
            defer { free(resolved) }
            return String(cString: resolved)
        }
        let folder = Path.folder(of: path)
        guard folder != path else { return path }
        let name = Path.name(of: path)
        return name == ".." ? Path.folder(of: canonical(folder)) : Path.join(canonical(folder), name)
    }

    /// Replaces or creates a file in one step, so that no reader sees half of it.
    package static func write(_ bytes: [UInt8], to path: String) throws(FileError) {
        let staged = try stage(bytes, for: path)
        do {
            try move(staged, to: path)
        } catch {
            try? remove(staged)
            throw error
        }
    }

    /// Writes a hidden file beside `path`, with the permissions of what is there, and returns where.
    package static func stage(_ bytes: [UInt8], for path: String) throws(FileError) -> String {
        let folder = Path.folder(of: path)
        try createFolder(folder)
        let staged = Path.join(folder, ".relata-\(String(UInt64.random(in: 0 ... .max), radix: 36)).tmp")
        let descriptor = open(staged, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o666)
        guard descriptor >= 0 else { throw FileError("write", path) }
        var status = stat()
        if stat(path, &status) == 0 { fchmod(descriptor, status.st_mode & 0o777) }
        var code = write(bytes, toDescriptor: descriptor) ? 0 : errno
        if close(descriptor) != 0, code == 0 { code = errno }
        guard code == 0 else {
            unlink(staged)
            throw FileError("write", path, code: code)
        }
        return staged
    }

    /// Returns whether all of it was written.
    package static func write(_ bytes: [UInt8], toDescriptor descriptor: Int32) -> Bool {
        var rest = bytes[...]
        while !rest.isEmpty {
            let sent = rest.withUnsafeBytes { writeBytes(descriptor, $0) }
            guard sent >= 0 || errno == EINTR else { return false }
            rest = rest.dropFirst(max(sent, 0))
        }
        return true
    }

    package static func move(_ source: String, to path: String) throws(FileError) {
        guard rename(source, path) == 0 else { throw FileError("write", path) }
    }

    package static func remove(_ path: String) throws(FileError) {
        guard unlink(path) == 0 || errno == ENOENT else { throw FileError("remove", path) }
    }

    private static func createFolder(_ path: String) throws(FileError) {
        guard kind(of: path, followingLinks: true) == nil else { return }
        let parent = Path.folder(of: path)
        if parent != path { try createFolder(parent) }
        guard mkdir(path, 0o777) == 0 || errno == EEXIST else { throw FileError("create the folder", path) }
    }
}

// Outside the enum, whose own `read` and `write` hide those of libc.
private func readBytes(_ descriptor: Int32, _ buffer: UnsafeMutableRawBufferPointer) -> Int {
    read(descriptor, buffer.baseAddress, buffer.count)
}

private func writeBytes(_ descriptor: Int32, _ buffer: UnsafeRawBufferPointer) -> Int {
    write(descriptor, buffer.baseAddress, buffer.count)
}

extension [UInt8] {
    /// `==` goes byte by byte, which shows on megabytes of output.
    package func isSame(as other: [UInt8]) -> Bool {
        count == other.count && memcmp(self, other, count) == 0
    }
}

/// Ends the program.
package func finishProcess(status: Int32) -> Never {
    exit(status)
}
