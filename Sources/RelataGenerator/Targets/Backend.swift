import RelataMustache
import RelataSchema

/// What one target does with a resolved schema. The schemas that it is given already carry its `rename`s.
package protocol Backend: Sendable {
    /// The history as the other methods want it, and what is lost on the way. This is where hierarchies are lowered.
    func prepare(_ history: SchemaHistory) -> (history: SchemaHistory, problems: [Problem])

    /// What this target cannot carry. ``files(for:overrides:)`` is called only if none of it is an error.
    func check(_ history: SchemaHistory) -> [Problem]

    func files(for history: SchemaHistory, overrides: TemplateOverrides) -> [PlannedFile]

    /// Whether stored values can be widened so. If not, a schema that asks for it is refused.
    func canMake(_ conversion: Conversion) -> Bool

    /// Whether generated code can search the attributes that are `searchable`.
    var hasSearch: Bool { get }

    /// How this target keeps `feature` of `end`, for `relata report`.
    func support(for feature: RelationFeature, of end: RelationEnd, in schema: Schema) -> Support

    /// For `relata report`: a class, what can be done to it, who may, and what enforces that.
    func permissionRows(for history: SchemaHistory) -> [[String]]
}

extension Backend {
    package var hasSearch: Bool { false }

    /// None, for a store on the device.
    package func permissionRows(for history: SchemaHistory) -> [[String]] { [] }
}

/// A file that a target wants rendered.
package struct PlannedFile {
    enum Language {
        /// The template renders the declarations alone, so that several can share one header and one set of imports.
        case swift(imports: [String])
        /// The template renders the whole file, and puts `{{header}}` within its first three lines.
        case other
    }

    package var name: String
    var language: Language
    /// A path below Templates, without the extension: `sqlite/model`.
    package var template: String
    /// Makes the record that the template sees. It is a closure so that only one view is in memory at a time.
    package var view: () -> TemplateValue
}

/// A promise that a relation end makes.
package enum RelationFeature {
    case deleteRule
    /// The link cannot be absent.
    case required
    /// A target has one owner.
    case exclusive
    case ordered
}

package enum Support: Equatable {
    /// The store itself does it.
    case native
    /// Generated code or the runtime does it, in the way described.
    case emulated(String)
    case unsupported(String)
}
