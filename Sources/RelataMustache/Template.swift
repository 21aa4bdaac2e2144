/// A compiled template: a flat list of steps, in which a section knows where its body ends.
final class Template {
    enum Step {
        /// A range of ``Text/bytes``.
        case text(Range<Int>)
        /// With a position in ``Template/names``, as a section has.
        case variable(Int)
        case section(Int, isInverted: Bool, end: Int)
        /// With a position in ``Template/partials``.
        case partial(Int)
    }

    /// What a tag looks up.
    struct Name {
        enum Start {
            case current
            case isFirst
            case isLast
            case index
            case field
        }

        let text: String
        let start: Start
        /// The part before any dot.
        let first: String
        /// Of ``first``.
        let digest: UInt16
        /// The parts after it.
        let rest: [String]
        let isPath: Bool
        let offset: Int

        init(_ text: String, at offset: Int) {
            let parts = text.utf8.split(separator: UInt8(ascii: "."), omittingEmptySubsequences: false)
                .map { String(decoding: $0, as: UTF8.self) }
            self.text = text
            self.offset = offset
            first = parts[0]
            digest = TemplateValue.Field.digest(of: first)
            rest = text == "." ? [] : Array(parts.dropFirst())
            isPath = !rest.isEmpty
            start =
                switch text {
                case ".": .current
                case "@first": .isFirst
                case "@last": .isLast
                case "@index": .index
                default: .field
                }
        }
    }

    final class Partial {
        let name: String
        let indent: [UInt8]
        let offset: Int
        /// Found on first use. The engine owns it, and partials may include each other.
        unowned(unsafe) var template: Template?

        init(_ name: String, indent: [UInt8], at offset: Int) {
            self.name = name
            self.indent = indent
            self.offset = offset
        }
    }

    /// A template's text, as its errors point into it.
    struct Text {
        let file: String
        let bytes: [UInt8]
        let indentWidth: Int

        func error(_ message: String, at offset: Int, help: String? = nil) -> TemplateError {
            let lines = bytes[..<offset].split(separator: .lineFeed, omittingEmptySubsequences: false)
            let column = String(decoding: lines[lines.count - 1], as: UTF8.self).unicodeScalars.count + 1 - indentWidth
            return TemplateError(message, file: file, line: lines.count, column: column, help: help)
        }
    }

    let text: Text
    let steps: [Step]
    let names: [Name]
    let partials: [Partial]

    /// Indents the source itself, so that an indented partial renders as fast as any other. Empty lines stay empty.
    init(_ source: TemplateSource, indent: [UInt8]) throws(TemplateError) {
        var indented: [UInt8] = []
        if !indent.isEmpty {
            var isAtLineStart = true
            for byte in source.bytes {
                if isAtLineStart, byte != .lineFeed, byte != .carriageReturn { indented += indent }
                indented.append(byte)
                isAtLineStart = byte == .lineFeed
            }
        }
        text = Text(file: source.file, bytes: indent.isEmpty ? source.bytes : indented, indentWidth: indent.count)
        var parser = TemplateParser(text)
        try parser.parse()
        (steps, names, partials) = (parser.steps, parser.names, parser.partials)
    }
}

extension UInt8 {
    static var lineFeed: UInt8 { 0x0A }
    static var carriageReturn: UInt8 { 0x0D }

    var isBlank: Bool { self == 0x20 || self == 0x09 }
    var isWhitespace: Bool { isBlank || self == .lineFeed || self == .carriageReturn }
}
