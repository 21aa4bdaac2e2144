/// The text of a template, and the file that its errors name.
package struct TemplateSource: Sendable {
    package var file: String
    package var bytes: [UInt8]

    package init(file: String, bytes: [UInt8]) {
        self.file = file
        self.bytes = bytes
    }

    /// The names that the template's variables and sections begin with.
    package func valueNames() throws(TemplateError) -> [String] {
        try Template(self, indent: []).steps.compactMap { step in
            switch step {
            case .variable(let name), .section(let name, _, _):
                if case .field(let first) = name.start { first } else { nil }
            case .text, .partial: nil
            }
        }
    }

    /// The names of the partials that the template includes, whether or not a view would reach them.
    package func partialNames() throws(TemplateError) -> [String] {
        try Template(self, indent: []).steps.compactMap { step in
            if case .partial(let partial) = step { partial.name } else { nil }
        }
    }
}
