/// The shipped versions of a schema, as `NAME.relata.lock` records them.
package struct LockFile: Sendable {
    /// Oldest first, and numbered from 1.
    package private(set) var versions: [SchemaVersion] = []
    /// Every identity that any version has used.
    private(set) var register: IdentityRegister = IdentityRegister()
    private var envelope: LockEnvelope = LockEnvelope()

    /// What the first version is appended to.
    static var empty: LockFile { LockFile() }

    private init() {}

    package init(parsing bytes: [UInt8]) throws(LockError) {
        envelope = try LockEnvelope(parsing: bytes)
        // The scanner knows no positions, so whatever is wrong is found again the slow way.
        if (try? readVersions(scanning: true)) == nil { try readVersions(scanning: false) }
    }

    /// Each version is parsed by itself, so the limits on one YAML document do not limit the number of versions.
    private mutating func readVersions(scanning: Bool) throws(LockError) {
        // A declaration takes a line of about 50 bytes.
        register = IdentityRegister(capacity: (envelope.sections.last?.range.count ?? 0) / 50)
        versions = []
        for section in envelope.sections {
            let tree =
                if scanning, let tree = LockScanner.tree(of: section.range, in: envelope.bytes) { tree } else {
                    try LockTree(parsing: Array(envelope.bytes[section.range]), startingAt: section.line)
                }
            versions.append(try VersionReader.read(LockNode(tree), number: versions.count + 1, register: &register))
        }
    }

    func text(appending version: SchemaVersion) -> String {
        envelope.text(appending: VersionWriter.text(of: version))
    }
}
