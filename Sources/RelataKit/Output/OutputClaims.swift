import RelataGenerator

/// Keeps the outputs of one run apart, before any of them is on the disk for the others to find.
package struct OutputClaims {
    private var files: [String: String] = [:]
    private var headers: [String: [Header: String]] = [:]

    package init() {}

    package mutating func add(_ code: GeneratedCode, in folder: String, by claimant: String) throws(FileError) {
        let canonical = FileSystem.canonical(folder)
        if let other = headers[canonical, default: [:]].updateValue(claimant, forKey: code.header) {
            throw FileError(
                "\(other) and \(claimant) are both named '\(code.header.schema)', so each would remove the other's "
                    + "files from '\(folder)'; give one another name or output folder")
        }
        for file in code.files {
            // In lower case, because most Macs' disks do not tell cases apart.
            guard let other = files.updateValue(claimant, forKey: Path.join(canonical, file.name.lowercased())) else {
                continue
            }
            throw FileError(
                "\(other) and \(claimant) would both write '\(Path.join(folder, file.name))'; "
                    + "give each its own output folder")
        }
    }
}
