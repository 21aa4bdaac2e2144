/// Renders Mustache templates, compiling each when it is first used.
///
/// It writes code, so unlike the specification it escapes nothing, and an unknown name or partial is an error.
package final class TemplateEngine {
    private struct Key: Hashable {
        var name: String
        var indent: [UInt8]
    }

    private let source: (String) -> TemplateSource?
    private var compiled: [Key: Template] = [:]

    /// - Parameter source: Finds a template or partial by name.
    package init(source: @escaping (String) -> TemplateSource?) {
        self.source = source
    }

    /// Appends the template `name` to `output`. A name is looked up in the last of `views` first.
    package func render(_ name: String, with views: [TemplateValue], into output: inout TextBuffer)
        throws(TemplateError)
    {
        guard let template = try template(named: name, indent: []) else {
            throw TemplateError("there is no template '\(name)'", file: name + ".mustache")
        }
        var renderer = Renderer(engine: self)
        swap(&renderer.output, &output)
        defer { swap(&renderer.output, &output) }
        try renderer.render(template, with: views[...])
    }

    /// Without the line feeds that it ends in.
    func render(trimmed name: String, with views: [TemplateValue], into output: inout TextBuffer) throws(TemplateError)
    {
        let start = output.count
        try render(name, with: views, into: &output)
        output.removeFinalLineFeeds(after: start)
    }

    func template(named name: String, indent: [UInt8]) throws(TemplateError) -> Template? {
        let key = Key(name: name, indent: indent)
        if let template = compiled[key] { return template }
        guard let source = source(name) else { return nil }
        let template = try Template(source, indent: indent)
        compiled[key] = template
        return template
    }
}
