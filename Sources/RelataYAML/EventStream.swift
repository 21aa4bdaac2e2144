internal import CYAML

/// One step of libyaml's parse. Its texts are libyaml's own, and are valid only while it is being handled.
package struct Event {
    package enum Kind {
        case documentStart
        case scalar
        case alias
        case sequenceStart
        case mappingStart
        case collectionEnd
    }

    package var kind: Kind
    package var span: SourceSpan
    fileprivate var anchorText: UnsafePointer<UInt8>?
    fileprivate var tagText: UnsafePointer<UInt8>?
    /// A scalar's text.
    package var bytes: UnsafeBufferPointer<UInt8> = UnsafeBufferPointer<UInt8>(start: nil, count: 0)
    package var isPlain: Bool = false
    /// Just after a scalar.
    package var end: SourceSpan = SourceSpan.startOfFile

    /// The anchor that the node declares, or the one that an alias names.
    package var anchor: String? { anchorText.map(String.init(cString:)) }
    package var tag: String? { tagText.map(String.init(cString:)) }
}

package enum EventStream {
    package static func read(_ text: [UInt8], handle: (Event) throws(YAMLError) -> Void) throws(YAMLError) {
        let library = try LibYAML.shared.get()
        // libyaml keeps pointers to the parser and to its input, so neither may move.
        let parser = LibYAML.Parser.allocate(capacity: 1)
        let input = UnsafeMutablePointer<UInt8>.allocate(capacity: text.count + 1)
        input.initialize(from: text, count: text.count)
        defer {
            input.deallocate()
            parser.deallocate()
        }
        guard library.initialize(parser) == 1 else { throw failure(of: parser, in: text) }
        defer { library.delete(parser) }
        library.setEncoding(parser, Int32(YAMLEncodingUTF8))
        library.setInput(parser, input, text.count)

        var raw = YAMLEvent()
        while true {
            guard library.parse(parser, &raw) == 1 else { throw failure(of: parser, in: text) }
            defer { library.deleteEvent(&raw) }
            if raw.kind == YAMLStreamEnd { return }
            if let event = event(from: raw) { try handle(event) }
        }
    }

    private static func event(from raw: YAMLEvent) -> Event? {
        var span = span(at: raw.start)
        if raw.end.line == raw.start.line { span.length = raw.end.column - raw.start.column }
        switch Int(raw.kind) {
        case YAMLScalar:
            return Event(
                kind: .scalar, span: span, anchorText: raw.anchor, tagText: raw.tag,
                bytes: UnsafeBufferPointer(start: raw.text, count: raw.length), isPlain: raw.style == YAMLPlainStyle,
                end: Self.span(at: raw.end))
        case YAMLSequenceStart:
            return Event(kind: .sequenceStart, span: span, anchorText: raw.anchor, tagText: raw.tag)
        case YAMLMappingStart:
            return Event(kind: .mappingStart, span: span, anchorText: raw.anchor, tagText: raw.tag)
        case YAMLSequenceEnd, YAMLMappingEnd:
            return Event(kind: .collectionEnd, span: span)
        case YAMLAlias:
            return Event(kind: .alias, span: span, anchorText: raw.anchor)
        case YAMLDocumentStart:
            return Event(kind: .documentStart, span: span)
        default:
            return nil
        }
    }

    private static func span(at mark: YAMLMark) -> SourceSpan {
        SourceSpan(line: mark.line + 1, column: mark.column + 1, length: 1)
    }

    private static func failure(of parser: LibYAML.Parser, in text: [UInt8]) -> YAMLError {
        SyntaxFailure(
            problem: parser.pointee.problem.map { String(cString: $0) } ?? "out of memory",
            span: span(at: parser.pointee.problemMark),
            context: parser.pointee.context.map {
                Located(String(cString: $0), at: span(at: parser.pointee.contextMark))
            },
            source: SourceText(text)
        ).explained
    }
}
