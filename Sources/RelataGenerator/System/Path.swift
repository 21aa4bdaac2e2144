/// Paths as text. Nothing here touches the disk.
package enum Path {
    private static let slash: UInt8 = UInt8(ascii: "/")

    /// `path` as seen from `folder`.
    package static func join(_ folder: String, _ path: String) -> String {
        if path.utf8.first == slash || folder == "." { return path }
        if path == "." { return folder }
        return folder.utf8.last == slash ? folder + path : folder + "/" + path
    }

    package static func name(of path: String) -> String {
        String(decoding: path.utf8.split(separator: slash).last ?? path.utf8[...], as: UTF8.self)
    }

    package static func folder(of path: String) -> String {
        var bytes = path.utf8[...]
        while bytes.count > 1, bytes.last == slash { bytes.removeLast() }
        guard let last = bytes.lastIndex(of: slash) else { return "." }
        return last == bytes.startIndex ? "/" : String(decoding: bytes[..<last], as: UTF8.self)
    }

    /// With its dot, or empty if the name has none.
    package static func fileExtension(of path: String) -> String {
        let name = name(of: path).utf8
        guard let dot = name.lastIndex(of: UInt8(ascii: ".")), dot != name.startIndex else { return "" }
        return String(decoding: name[dot...], as: UTF8.self)
    }
}
