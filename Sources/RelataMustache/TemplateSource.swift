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
        try Template(self, indent: []).names.filter { $0.start == .field }.map(\.first)
    }

    /// The names of the partials that the template includes, whether or not a view would reach them.
    package func partialNames() throws(TemplateError) -> [String] {
        try Template(self, indent: []).partials.map(\.name)
    }
}
