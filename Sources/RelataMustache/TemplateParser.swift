/// Turns a template's bytes into steps.
struct TemplateParser {
    private struct Tag {
        /// The character after the opening delimiter, where it gives the tag its meaning.
        var sigil: Unicode.Scalar?
        var words: [ArraySlice<UInt8>]
        var range: Range<Int>
    }

    private let template: Template.Text
    private let bytes: [UInt8]
    private var opening: [UInt8] = Array("{{".utf8)
    private var closing: [UInt8] = Array("}}".utf8)
    private(set) var steps: [Template.Step] = []
    private(set) var names: [Template.Name] = []
    private(set) var partials: [Template.Partial] = []
    private var openSections: [(name: Template.Name, isInverted: Bool, step: Int)] = []

    init(_ template: Template.Text) {
        self.template = template
        self.bytes = template.bytes
    }

    mutating func parse() throws(TemplateError) {
        var position = 0
        while let start = find(opening, from: position) {
            let tag = try tag(at: start)
            let isVariable = tag.sigil == nil || tag.sigil == "&" || tag.sigil == "{"
            let taken = isVariable ? tag.range : line(holdingOnly: tag.range) ?? tag.range
            addText(position..<taken.lowerBound)
            try add(tag, indent: bytes[taken.lowerBound..<start])
            position = taken.upperBound
        }
        addText(position..<bytes.count)
        if let name = openSections.last?.name {
            throw template.error(
                "the section '\(name.text)' is never closed", at: name.offset, help: "end it with {{/\(name.text)}}")
        }
    }

    private func tag(at start: Int) throws(TemplateError) -> Tag {
        var contentStart = start + opening.count
        var sigil: Unicode.Scalar?
        if contentStart < bytes.count, "#^/>!=&{".utf8.contains(bytes[contentStart]) {
            sigil = Unicode.Scalar(bytes[contentStart])
            contentStart += 1
        }
        let terminator = (sigil == "{" ? Array("}".utf8) : sigil == "=" ? Array("=".utf8) : []) + closing
        guard let end = find(terminator, from: contentStart) else {
            throw template.error(
                "this tag is never closed", at: start,
                help: "end it with \(String(decoding: terminator, as: UTF8.self))")
        }
        let words = bytes[contentStart..<end].split(whereSeparator: \.isWhitespace)
        return Tag(sigil: sigil, words: words, range: start..<end + terminator.count)
    }

    private mutating func add(_ tag: Tag, indent: ArraySlice<UInt8>) throws(TemplateError) {
        let offset = tag.range.lowerBound
        if tag.sigil == "!" { return }
        if tag.sigil == "=" {
            guard tag.words.count == 2 else {
                throw template.error("this tag needs two delimiters", at: offset, help: "write them as {{=<% %>=}}")
            }
            (opening, closing) = (Array(tag.words[0]), Array(tag.words[1]))
            return
        }
        guard tag.words.count == 1 else {
            throw template.error(
                "a tag holds exactly one name", at: offset,
                help: "where a brace of the output touches a tag, put a space between them")
        }
        let name = Template.Name(String(decoding: tag.words[0], as: UTF8.self), at: offset)
        switch tag.sigil {
        case "#", "^":
            openSections.append((name, tag.sigil == "^", steps.count))
            // Holds the place until the section's end is known.
            steps.append(.text(0..<0))
        case "/":
            try closeSection(name)
        case ">":
            steps.append(.partial(partials.count))
            partials.append(Template.Partial(name.text, indent: Array(indent), at: offset))
        default:
            steps.append(.variable(names.count))
            names.append(name)
        }
    }

    private mutating func closeSection(_ name: Template.Name) throws(TemplateError) {
        guard let section = openSections.popLast() else {
            throw template.error("'\(name.text)' is closed here, but no section is open", at: name.offset)
        }
        guard section.name.text == name.text else {
            throw template.error(
                "'\(name.text)' is closed here, but the open section is '\(section.name.text)'", at: name.offset)
        }
        steps[section.step] = .section(names.count, isInverted: section.isInverted, end: steps.count)
        names.append(section.name)
    }

    private mutating func addText(_ range: Range<Int>) {
        if !range.isEmpty { steps.append(.text(range)) }
    }

    /// The whole line with its end, if there is nothing else on it but blanks. Such a line leaves no trace.
    private func line(holdingOnly tag: Range<Int>) -> Range<Int>? {
        var start = tag.lowerBound
        while start > 0, bytes[start - 1].isBlank { start -= 1 }
        guard start == 0 || bytes[start - 1] == .lineFeed else { return nil }
        var end = tag.upperBound
        while end < bytes.count, bytes[end].isBlank { end += 1 }
        if end == bytes.count { return start..<end }
        if bytes[end] == .carriageReturn { end += 1 }
        return end < bytes.count && bytes[end] == .lineFeed ? start..<end + 1 : nil
    }

    private func find(_ pattern: [UInt8], from start: Int) -> Int? {
        let first = pattern[0]
        let last = bytes.count - pattern.count
        var position = start
        while position <= last {
            if bytes[position] == first, bytes[position...].starts(with: pattern) { return position }
            position += 1
        }
        return nil
    }
}
