import RelataGenerator
import RelataMustache
import RelataSchema

extension Compilation {
    /// For each file of `target`, its template and what that template sees.
    package func views(for target: TargetName) throws(InvalidSchema) -> [JSON] {
        do throws(Refusal) {
            return try plan(for: target).files.map { file in
                ["file": .string(file.name), "template": .string(file.template), "view": JSON(file.view())]
            }
        } catch {
            throw InvalidSchema(diagnostics: error.findings.diagnostics())
        }
    }
}

extension JSON {
    fileprivate init(_ value: TemplateValue) {
        switch value {
        case .null: self = .null
        case .flag(let flag): self = .bool(flag)
        case .text(let text): self = .string(text)
        case .rendering(let template, _): self = .string(template)
        case .list(let items): self = .array(items.map { JSON($0) })
        case .record(let fields): self = .object(fields.map { ($0.name, JSON($0.value)) })
        }
    }
}
