import RelataYAML

/// The bytes of a schema and of its lock file.
package struct SchemaSource: Equatable, Sendable {
    package let path: String
    package let lockPath: String
    package private(set) var bytes: [UInt8]
    package let lock: [UInt8]?

    package init(path: String, bytes: [UInt8], lock: [UInt8]?) {
        self.path = path
        self.lockPath = Self.sibling(of: path, extension: "lock")
        self.bytes = bytes
        self.lock = lock
    }

    package init(reading path: String) throws(FileError) {
        // One byte more lets the loader tell that the file is too long.
        try self.init(path: path, bytes: FileSystem.read(path, limit: YAMLLimits.bytes + 1))
    }

    /// Takes the schema as it is given, and reads the lock file beside `path`.
    package init(path: String, bytes: [UInt8]) throws(FileError) {
        self.path = path
        self.bytes = bytes
        lockPath = Self.lockPath(for: path)
        lock = FileSystem.kind(of: lockPath) == nil ? nil : try FileSystem.read(lockPath)
    }

    /// The same files after an edit to the schema.
    package func replacing(_ bytes: [UInt8]) -> SchemaSource {
        var source = self
        source.bytes = bytes
        return source
    }

    /// A link to a schema shares that schema's lock file.
    package static func lockPath(for path: String) -> String {
        sibling(of: FileSystem.kind(of: path) == .other ? FileSystem.canonical(path) : path, extension: "lock")
    }

    /// The name of the file that takes all the Swift with `--single-file`.
    var singleFileName: String {
        Path.name(of: Self.sibling(of: path, extension: "swift"))
    }

    /// `Shop.relata.lock` for `Shop.relata.yaml`, and for `Shop.yml` too.
    private static func sibling(of path: String, extension newExtension: String) -> String {
        var stem = path[...]
        for suffix in [".yaml", ".yml", ".json", ".relata"] where stem.hasSuffix(suffix) {
            stem.removeLast(suffix.count)
        }
        return "\(stem).relata.\(newExtension)"
    }
}
