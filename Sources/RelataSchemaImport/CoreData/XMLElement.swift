import RelataSources

/// An element of an XML file, read by the system's Expat. A file that declares entities is refused, so none is expanded.
final class XMLElement {
    private typealias Parser = OpaquePointer?
    private typealias Text = UnsafePointer<CChar>?
    private typealias Context = UnsafeMutableRawPointer?
    private typealias StartHandler = @convention(c) (Context, Text, UnsafeMutablePointer<Text>?) -> Void
    private typealias EndHandler = @convention(c) (Context, Text) -> Void
    private typealias TextHandler = @convention(c) (Context, Text, Int32) -> Void
    private typealias EntityHandler = @convention(c) (Context, Text, Int32, Text, Int32, Text, Text, Text, Text) -> Void

    private final class Reading {
        var open = [XMLElement(name: "")]
        var refusal: String?
        var stop: () -> Void = {}

        static func at(_ context: Context) -> Reading? {
            context.map { Unmanaged<Reading>.fromOpaque($0).takeUnretainedValue() }
        }

        func refuse(_ reason: String) {
            refusal = reason
            stop()
        }
    }

    static let maximumSize: Int = 16 << 20
    private static let maximumDepth = 64

    let name: String
    private(set) var attributes: [String: String] = [:]
    private(set) var children: [XMLElement] = []
    private(set) var text: [UInt8] = []

    private init(name: String) {
        self.name = name
    }

    func children(_ name: String) -> [XMLElement] { children.filter { $0.name == name } }

    /// The root of a file.
    static func parse(_ bytes: [UInt8], path: String) throws -> XMLElement {
        guard bytes.count <= maximumSize else { throw SourceError("'\(path)' is larger than \(maximumSize >> 20) MB") }
        let expat = try SystemLibrary("expat", linuxVersion: 1)
        let create: @convention(c) (Text) -> Parser = try expat.function("XML_ParserCreate")
        let free: @convention(c) (Parser) -> Void = try expat.function("XML_ParserFree")
        let parse: @convention(c) (Parser, UnsafePointer<UInt8>, Int32, Int32) -> Int32 = try expat.function(
            "XML_Parse")
        let stop: @convention(c) (Parser, UInt8) -> Int32 = try expat.function("XML_StopParser")
        let code: @convention(c) (Parser) -> Int32 = try expat.function("XML_GetErrorCode")
        let message: @convention(c) (Int32) -> Text = try expat.function("XML_ErrorString")
        let line: @convention(c) (Parser) -> UInt = try expat.function("XML_GetCurrentLineNumber")
        let (parser, reading) = (create(nil), Reading())
        defer { free(parser) }
        reading.stop = { _ = stop(parser, 0) }
        try listen(to: parser, of: expat, for: reading)
        let status = withExtendedLifetime(reading) { parse(parser, bytes, Int32(bytes.count), 1) }
        guard status == 1, let root = reading.open[0].children.first else {
            let reason =
                reading.refusal
                ?? "it is truncated or is no XML (\(message(code(parser)).map { String(cString: $0) } ?? ""))"
            throw SourceError("cannot read '\(path)' at line \(line(parser)): \(reason)")
        }
        return root
    }

    private static func listen(to parser: Parser, of expat: SystemLibrary, for reading: Reading) throws {
        let setContext: @convention(c) (Parser, Context) -> Void = try expat.function("XML_SetUserData")
        let onElement: @convention(c) (Parser, StartHandler, EndHandler) -> Void = try expat.function(
            "XML_SetElementHandler")
        let onText: @convention(c) (Parser, TextHandler) -> Void = try expat.function("XML_SetCharacterDataHandler")
        let onEntity: @convention(c) (Parser, EntityHandler) -> Void = try expat.function("XML_SetEntityDeclHandler")
        setContext(parser, Unmanaged.passUnretained(reading).toOpaque())
        onElement(
            parser,
            { context, name, attributes in
                guard let reading = Reading.at(context), let name, var pair = attributes else { return }
                let element = XMLElement(name: String(cString: name))
                while let key = pair[0], let value = pair[1] {
                    element.attributes[String(cString: key)] = String(cString: value)
                    pair += 2
                }
                reading.open.last?.children.append(element)
                reading.open.append(element)
                if reading.open.count > XMLElement.maximumDepth {
                    reading.refuse("it nests more than \(XMLElement.maximumDepth) levels deep")
                }
            },
            { context, _ in _ = Reading.at(context)?.open.popLast() })
        onText(parser) { context, text, count in
            Reading.at(context)?.open.last?.text += UnsafeRawBufferPointer(start: text, count: Int(count))
        }
        onEntity(parser) { context, _, _, _, _, _, _, _, _ in
            Reading.at(context)?.refuse("it declares an XML entity, which no model does")
        }
    }
}
