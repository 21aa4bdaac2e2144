import CRelataSources

/// Raw DEFLATE, through the system's zlib.
enum Inflate {
    private typealias Stream = UnsafeMutablePointer<RelataZStream>

    /// - Parameter subject: What an error calls the bytes.
    static func inflated(_ bytes: [UInt8], limit: Int, subject: String) throws -> [UInt8] {
        let zlib = try SystemLibrary("z", linuxVersion: 1)
        let start: @convention(c) (Stream, Int32, UnsafePointer<CChar>, Int32) -> Int32 = try zlib.function(
            "inflateInit2_")
        let inflate: @convention(c) (Stream, Int32) -> Int32 = try zlib.function("inflate")
        let end: @convention(c) (Stream) -> Int32 = try zlib.function("inflateEnd")
        let stream = Stream.allocate(capacity: 1)
        stream.initialize(to: RelataZStream())
        defer { stream.deallocate() }
        // A negative size of the window means that there is no header.
        guard start(stream, -15, "1.2", Int32(MemoryLayout<RelataZStream>.size)) == 0 else {
            throw SourceError("zlib cannot start")
        }
        defer { _ = end(stream) }
        let (succeeded, ended): (Int32, Int32) = (0, 1)
        var (result, piece) = ([UInt8](), [UInt8](repeating: 0, count: 1 << 16))
        return try bytes.withUnsafeBufferPointer { input in
            (stream.pointee.input, stream.pointee.inputCount) = (input.baseAddress, UInt32(clamping: input.count))
            while true {
                let status = piece.withUnsafeMutableBufferPointer { output in
                    (stream.pointee.output, stream.pointee.outputCount) = (output.baseAddress, UInt32(output.count))
                    return inflate(stream, 0)
                }
                result += piece.dropLast(Int(stream.pointee.outputCount))
                guard result.count <= limit else { throw SourceError("\(subject) is larger than \(limit >> 20) MB") }
                if status == ended { return result }
                guard status == succeeded else { throw SourceError("\(subject) is damaged: it does not inflate") }
            }
        }
    }
}
