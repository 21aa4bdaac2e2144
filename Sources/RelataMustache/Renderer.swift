/// One run of a template over a view.
struct Renderer: ~Copyable {
    /// Of sections and partials together; it stops a partial that includes itself before the stack runs out.
    private static let depthLimit: Int = 100

    /// A template with its arrays open, so that reading a step retains nothing.
    private struct Code {
        unowned(unsafe) let template: Template
        let bytes: UnsafeBufferPointer<UInt8>
        let steps: UnsafeBufferPointer<Template.Step>
        let names: UnsafePointer<Template.Name>?
    }

    let engine: TemplateEngine
    var output: TextBuffer = TextBuffer()
    var depth: Int = 0

    /// - Parameter views: Outermost first.
    mutating func render(
        _ template: Template, with views: ArraySlice<TemplateValue>, inside outer: UnsafePointer<Scope>? = nil
    )
        throws(TemplateError)
    {
        try withUnsafePointer(to: views.first ?? .null) { view throws(TemplateError) in
            try Scope.with(view, inside: outer) { scope throws(TemplateError) in
                if views.count > 1 {
                    try render(template, with: views.dropFirst(), inside: scope)
                } else {
                    try render(template, in: scope)
                }
            }
        }
    }

    private mutating func render(_ template: Template, in scope: UnsafePointer<Scope>) throws(TemplateError) {
        try template.text.bytes.withUnsafeBufferPointer { bytes throws(TemplateError) in
            try template.steps.withUnsafeBufferPointer { steps throws(TemplateError) in
                try template.names.withUnsafeBufferPointer { names throws(TemplateError) in
                    let code = Code(template: template, bytes: bytes, steps: steps, names: names.baseAddress)
                    try render(steps.indices, of: code, in: scope)
                }
            }
        }
    }

    private mutating func render(_ range: Range<Int>, of code: Code, in scope: UnsafePointer<Scope>)
        throws(TemplateError)
    {
        depth += 1
        defer { depth -= 1 }
        var index = range.lowerBound
        while index < range.upperBound {
            let step = code.steps[index]
            index += 1
            switch step {
            case .text(let text):
                output.append(UnsafeBufferPointer(rebasing: code.bytes[text]))
            case .variable(let position):
                let name = code.names.unsafelyUnwrapped + position
                try withMeaning(of: name, in: scope, of: code) { renderer, meaning throws(TemplateError) in
                    try renderer.interpolate(meaning, named: name, in: code)
                }
            case .section(let position, let isInverted, let end):
                let name = code.names.unsafelyUnwrapped + position
                if depth > Self.depthLimit { throw Self.tooDeep(at: name.pointee.offset, in: code.template) }
                try withMeaning(of: name, in: scope, of: code) { [index] renderer, meaning throws(TemplateError) in
                    try renderer.render(index..<end, of: code, in: scope, over: meaning, isInverted: isInverted)
                }
                index = end
            case .partial(let position):
                try include(code.template.partials[position], in: code.template, scope: scope)
            }
        }
    }

    @inline(__always)
    private mutating func render(
        _ body: Range<Int>, of code: Code, in scope: UnsafePointer<Scope>, over meaning: Scope.Meaning, isInverted: Bool
    ) throws(TemplateError) {
        switch meaning {
        case .flag(let flag):
            if flag != isInverted { try render(body, of: code, in: scope) }
        case .number(let number):
            try withUnsafePointer(to: .text(String(number))) { text throws(TemplateError) in
                try render(body, of: code, in: scope, over: text, isInverted: isInverted)
            }
        case .value(let value):
            try render(body, of: code, in: scope, over: value, isInverted: isInverted)
        case .unknown:
            break
        }
    }

    private mutating func render(
        _ body: Range<Int>, of code: Code, in scope: UnsafePointer<Scope>, over value: UnsafePointer<TemplateValue>,
        isInverted: Bool
    ) throws(TemplateError) {
        var shown = value.pointee
        if case .rendering(let template, let views) = shown {
            var text = TextBuffer()
            try engine.render(trimmed: template, with: views(), into: &text)
            shown = .text(text.takeText())
        }
        guard shown.isFalsey == isInverted else { return }
        if isInverted { return try render(body, of: code, in: scope) }
        switch shown {
        case .flag, .null:
            try render(body, of: code, in: scope)
        case .text, .record, .rendering:
            try Scope.with(value, inside: scope) { inner throws(TemplateError) in try render(body, of: code, in: inner)
            }
        case .list(let items):
            try items.withUnsafeBufferPointer { items throws(TemplateError) in
                guard let first = items.baseAddress else { return }
                for index in items.indices {
                    try Scope.with(first + index, inside: scope, iteration: (index, items.count)) {
                        inner throws(TemplateError) in try render(body, of: code, in: inner)
                    }
                }
            }
        }
    }

    @inline(__always)
    private mutating func interpolate(_ meaning: Scope.Meaning, named name: UnsafePointer<Template.Name>, in code: Code)
        throws(TemplateError)
    {
        switch meaning {
        case .flag(let flag): output.append(String(flag))
        case .number(let number): output.append(String(number))
        case .unknown: break
        case .value(let value):
            switch value.pointee {
            case .null: break
            case .flag(let flag): output.append(String(flag))
            case .text(let text): output.append(text)
            case .rendering(let template, let views): try engine.render(trimmed: template, with: views(), into: &output)
            case .list, .record: throw Self.hasNoText(name.pointee, in: code.template)
            }
        }
    }

    @inline(__always)
    private mutating func withMeaning(
        of name: UnsafePointer<Template.Name>, in scope: UnsafePointer<Scope>, of code: Code,
        _ body: (inout Renderer, Scope.Meaning) throws(TemplateError) -> Void
    ) throws(TemplateError) {
        let start = scope.pointee.meaning(ofStartOf: name)
        if case .unknown = start {
            throw Self.unknown(name.pointee, in: code.template, known: Set(scope.pointee.fieldNames).sorted())
        }
        guard name.pointee.isPath, case .value(let root) = start else { return try body(&self, start) }
        try withUnsafePointer(to: try Self.follow(name.pointee, from: root.pointee, in: code.template)) {
            value throws(TemplateError) in try body(&self, .value(value))
        }
    }

    /// The parts of a name after its first. A path that goes through a null is null.
    private static func follow(_ name: Template.Name, from root: TemplateValue, in template: Template)
        throws(TemplateError) -> TemplateValue
    {
        var (value, path) = (root, name.first)
        for part in name.rest {
            if case .null = value { break }
            guard let field = value.fields.first(where: { $0.name == part }) else {
                throw unknown(name, in: template, known: value.fields.map { "\(path).\($0.name)" }.sorted())
            }
            (value, path) = (field.value, path + "." + part)
        }
        return value
    }

    private mutating func include(_ partial: Template.Partial, in template: Template, scope: UnsafePointer<Scope>)
        throws(TemplateError)
    {
        if depth > Self.depthLimit { throw Self.tooDeep(at: partial.offset, in: template) }
        if partial.template == nil {
            partial.template = try engine.template(named: partial.name, indent: partial.indent)
        }
        guard let included = partial.template else {
            throw template.text.error(
                "there is no template '\(partial.name)'", at: partial.offset,
                help: "name a partial by its whole path without the extension, as in {{> common/file}}")
        }
        try render(included, in: scope)
    }

    private static func unknown(_ name: Template.Name, in template: Template, known: [String]) -> TemplateError {
        template.text.error(
            "unknown name '\(name.text)'", at: name.offset,
            help: known.isEmpty ? nil : "the names here are \(known.joined(separator: ", "))")
    }

    private static func hasNoText(_ name: Template.Name, in template: Template) -> TemplateError {
        template.text.error(
            "'\(name.text)' is a list or a record, which has no text", at: name.offset,
            help: "open it as a section: {{#\(name.text)}}...{{/\(name.text)}}")
    }

    private static func tooDeep(at offset: Int, in template: Template) -> TemplateError {
        template.text.error(
            "sections and partials are nested more than \(depthLimit) deep", at: offset,
            help: "look for a partial that includes itself")
    }
}
