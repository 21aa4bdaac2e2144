/// Cuts a stream of bytes into the protocol's messages: a header with a `Content-Length`, a blank line, and a body.
struct MessageReader {
    enum Message {
        case body([UInt8])
        /// A header that gives no usable length.
        case malformed
    }

    /// Room for the longest schema with every character escaped.
    private static let longestBody: Int = 128 << 20
    private static let longestHeader: Int = 4096
    private static let lengthField: [UInt8] = Array("content-length:".utf8)

    private var header: [UInt8] = []
    private var body: [UInt8] = []
    /// Nil while a header is being read.
    private var length: Int?

    /// The messages that `bytes` complete.
    mutating func messages(in bytes: [UInt8]) -> [Message] {
        var messages: [Message] = []
        var rest = bytes[...]
        while true {
            if let length {
                let part = rest.prefix(length - body.count)
                body += part
                rest = rest[part.endIndex...]
                guard body.count == length else { return messages }
                messages.append(.body(body))
                (body, self.length) = ([], nil)
            }
            guard let byte = rest.popFirst() else { return messages }
            if byte == 0x0D || (byte == 0x0A && header.isEmpty) { continue }
            guard byte == 0x0A, header.last == 0x0A else {
                // The body of a message without a length runs into the next header, which must still be found.
                if header.count == Self.longestHeader { header.removeFirst(Self.longestHeader / 2) }
                header.append((0x41...0x5A).contains(byte) ? byte + 0x20 : byte)
                continue
            }
            length = statedLength
            header = []
            if length == nil { messages.append(.malformed) }
        }
    }

    private var statedLength: Int? {
        guard let start = header.indices.last(where: { header[$0...].starts(with: Self.lengthField) }) else {
            return nil
        }
        let digits = header[(start + Self.lengthField.count)...].prefix { $0 != 0x0A }.filter { $0 != 0x20 }
        return Int(String(decoding: digits, as: UTF8.self)).flatMap { (0...Self.longestBody).contains($0) ? $0 : nil }
    }
}
