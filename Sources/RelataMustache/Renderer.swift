/// One run of a template over a view.
struct Renderer {
    /// Of sections and partials together; it stops a partial that includes itself before the stack runs out.
    private static let depthLimit: Int = 100

    let engine: TemplateEngine
    var context: ContextStack
    var output: [UInt8] = []
    var depth: Int = 0

    mutating func render(_ range: Range<Int>, of template: Template) throws(TemplateError) {
        depth += 1
        defer { depth -= 1 }
        let steps = template.steps
        var index = range.lowerBound
        while index < range.upperBound {
            let step = steps[index]
            index += 1
            switch step {
            case .text(let text):
                template.bytes.withUnsafeBufferPointer {
                    output.append(contentsOf: UnsafeBufferPointer(rebasing: $0[text]))
                }
            case .variable(let name):
                try interpolate(name, in: template)
            case .section(let name, let isInverted, let end):
                try checkDepth(at: name.offset, in: template)
                let value = try value(for: name, in: template)
                if value.isFalsey {
                    if isInverted { try render(index..<end, of: template) }
                } else if !isInverted {
                    try render(index..<end, of: template, over: value)
                }
                index = end
            case .partial(let partial):
                try checkDepth(at: partial.offset, in: template)
                try include(partial, in: template)
            }
        }
    }

    private mutating func render(
        _ body: Range<Int>, of template: Template, over value: TemplateValue
    ) throws(TemplateError) {
        switch value {
        case .flag, .null:
            try render(body, of: template)
        case .text, .record:
            context.values.append(value)
            try render(body, of: template)
            context.values.removeLast()
        case .list(let items):
            let outer = context.iteration
            for index in items.indices {
                context.iteration = (index, items.count)
                context.values.append(items[index])
                try render(body, of: template)
                context.values.removeLast()
            }
            context.iteration = outer
        }
    }

    private mutating func interpolate(_ name: Template.Name, in template: Template) throws(TemplateError) {
        switch try value(for: name, in: template) {
        case .null:
            break
        case .flag(let flag):
            output += String(flag).utf8
        case .text(var text):
            text.withUTF8 { output.append(contentsOf: $0) }
        case .list, .record:
            throw template.error(
                "'\(name.text)' is a list or a record, which has no text", at: name.offset,
                help: "open it as a section: {{#\(name.text)}}...{{/\(name.text)}}")
        }
    }

    private mutating func include(_ partial: Template.Partial, in template: Template) throws(TemplateError) {
        if partial.template == nil {
            partial.template = try engine.template(named: partial.name, indent: partial.indent)
        }
        if let included = partial.template {
            try render(included.steps.indices, of: included)
        } else {
            throw template.error(
                "there is no template '\(partial.name)'", at: partial.offset,
                help: "name a partial by its whole path without the extension, as in {{> common/file}}")
        }
    }

    private func value(for name: Template.Name, in template: Template) throws(TemplateError) -> TemplateValue {
        if let value = context.value(for: name) { return value }
        let known = context.alternatives(to: name).joined(separator: ", ")
        throw template.error(
            "unknown name '\(name.text)'", at: name.offset, help: known.isEmpty ? nil : "the names here are \(known)")
    }

    private func checkDepth(at offset: Int, in template: Template) throws(TemplateError) {
        guard depth > Self.depthLimit else { return }
        throw template.error(
            "sections and partials are nested more than \(Self.depthLimit) deep", at: offset,
            help: "look for a partial that includes itself")
    }
}

extension TemplateValue {
    /// Whether a section over it is skipped.
    package var isFalsey: Bool {
        switch self {
        case .null: true
        case .flag(let flag): !flag
        case .text(let text): text.isEmpty
        case .list(let items): items.isEmpty
        case .record: false
        }
    }
}
