import RelataMustache

package struct RenderedFile {
    package let name: String
    package let bytes: [UInt8]
}

/// Renders the files that a target has planned.
struct FileRenderer {
    private static let frame: String = "common/file"

    private let header: Header
    private let overrides: TemplateOverrides
    private let engine: TemplateEngine
    private let sharedView: TemplateValue

    init(header: Header, overrides: TemplateOverrides) {
        self.header = header
        self.overrides = overrides
        engine = TemplateEngine(source: overrides.source(named:))
        sharedView = Self.sharedView(header: header)
    }

    /// What every template sees, behind its own view.
    static func sharedView(header: Header) -> TemplateValue {
        ["header": .text(header.text)]
    }

    /// What the template around every Swift file sees.
    static func frameView(imports: [String], declarations: [TemplateValue]) -> TemplateValue {
        [
            "imports": .list(imports.map(TemplateValue.text)),
            "declarations": .list(declarations),
        ]
    }

    /// - Parameter singleFileName: The file that takes all the Swift, if it is to be in one.
    func render(_ planned: [PlannedFile], singleFileName: String?) throws(TemplateError) -> [RenderedFile] {
        var files: [RenderedFile] = []
        var merged: (imports: Set<String>, declarations: [TemplateValue]) = ([], [])
        for file in planned {
            guard case .swift(let imports) = file.language else {
                files.append(try wholeFile(file.name, template: file.template, view: file.view()))
                continue
            }
            let declaration = TemplateValue.rendering(template: file.template) { [sharedView, file.view()] }
            if singleFileName == nil {
                files.append(try swiftFile(file.name, imports: Set(imports), declarations: [declaration]))
            } else {
                merged.imports.formUnion(imports)
                merged.declarations.append(declaration)
            }
        }
        if let singleFileName {
            files.append(try swiftFile(singleFileName, imports: merged.imports, declarations: merged.declarations))
        }
        return files.sorted { $0.name < $1.name }
    }

    private func swiftFile(
        _ name: String, imports: Set<String>, declarations: [TemplateValue]
    ) throws(TemplateError) -> RenderedFile {
        let view = Self.frameView(imports: imports.sorted(), declarations: declarations)
        // Ample room, so that megabytes are not copied as they grow. What is never written to takes no memory.
        let size = 8192 * declarations.count
        return try wholeFile(name, template: Self.frame, view: view, expectedSize: size)
    }

    private func wholeFile(
        _ name: String, template: String, view: TemplateValue, expectedSize: Int = 0
    ) throws(TemplateError) -> RenderedFile {
        var buffer = TextBuffer(capacity: expectedSize)
        try engine.render(template, with: [sharedView, view], into: &buffer)
        let bytes = buffer.takeBytes()
        guard Header(foundIn: bytes) == header else {
            throw TemplateError(
                "'\(name)' would have no header, so Relata could never update or remove it",
                file: overrides.source(named: template)?.file ?? template,
                help: "put {{header}} within the first three lines")
        }
        return RenderedFile(name: name, bytes: bytes)
    }
}
