import RelataGenerator
import RelataKit
import RelataSchema

extension Option {
    static let target: Option = Option(
        name: "--target", shortName: "-t", valueName: "target", choices: TargetName.allCases.map(\.rawValue),
        repeats: true, help: "Use this target instead of the schema's list. Can be repeated.")
    static let strict: Option = Option(name: "--strict", help: "Treat warnings as errors.")
    static let templates: Option = Option(
        name: "--templates", valueName: "dir", help: "Replace built-in templates with those in this folder.")

    /// The first of `choices` is the default.
    static func format(_ choices: String...) -> Option {
        Option(name: "--format", valueName: "format", choices: choices, help: "The default is \(choices[0]).")
    }
}

extension Arguments {
    /// Nil where the schema's own list stands.
    var targets: [TargetName]? {
        has(.target) ? values(of: .target).compactMap(TargetName.init) : nil
    }

    /// The schema at `path`, or else the first operand, loaded but not yet validated for its targets.
    func compilation(of path: String? = nil) throws(FileError) -> Compilation {
        Compilation(try SchemaSource(reading: path ?? operands[0]), targets: targets)
    }

    func overrides() throws -> TemplateOverrides {
        try value(of: .templates).map(TemplateOverrides.init(folder:)) ?? .none
    }
}

extension Compilation {
    /// Prints the diagnostics, and returns whether work can go on.
    func passes(strict: Bool = false) -> Bool {
        let count = Console.showDiagnostics(of: self)
        guard strict, !hasErrors, count > 0 else { return !hasErrors }
        Console.error("\(source.path) has warnings, which --strict does not allow")
        return false
    }
}

extension GeneratedCode {
    /// Prints the warnings about templates, and returns whether work can go on.
    func passes(strict: Bool = false) -> Bool {
        for warning in templateWarnings { Console.note(warning.description + "\n\n") }
        guard strict, !templateWarnings.isEmpty else { return true }
        Console.error("the templates have warnings, which --strict does not allow")
        return false
    }
}
