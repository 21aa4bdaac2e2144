/// Between `file:` URIs and paths.
enum FileURI {
    /// Nil for any other kind of URI.
    static func path(of uri: String) -> String? {
        guard uri.hasPrefix("file:") else { return nil }
        var rest = Array(uri.utf8).dropFirst("file:".utf8.count)
        if rest.starts(with: "//".utf8) { rest = rest.dropFirst(2).drop { $0 != UInt8(ascii: "/") } }
        var bytes: [UInt8] = []
        while let byte = rest.popFirst() {
            let escaped =
                byte == UInt8(ascii: "%") ? UInt8(String(decoding: rest.prefix(2), as: UTF8.self), radix: 16) : nil
            bytes.append(escaped ?? byte)
            if escaped != nil { rest = rest.dropFirst(2) }
        }
        return String(decoding: bytes, as: UTF8.self)
    }

    static func uri(of path: String) -> String {
        let plain = Set("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/-._~".utf8)
        return "file://"
            + path.utf8.map {
                plain.contains($0)
                    ? String(Unicode.Scalar($0)) : "%" + String(0x100 + Int($0), radix: 16, uppercase: true).dropFirst()
            }.joined()
    }
}
