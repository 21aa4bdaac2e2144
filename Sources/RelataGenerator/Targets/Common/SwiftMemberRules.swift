import RelataSchema
import RelataYAML

/// Names that clash with what Swift synthesises for a generated struct.
enum SwiftMemberRules {
    /// For the schema's structs, which every target generates alike.
    static func problems(in schema: Schema) -> [Problem] {
        schema.structs.flatMap { type in
            type.attributes.compactMap { problem(withMember: $0.name, of: type.name, at: $0.span) }
        }
    }

    /// For a property of any type that is generated as a `Hashable` struct.
    static func problem(withMember name: String, of type: String, at span: SourceSpan) -> Problem? {
        guard name == "hashValue" else { return nil }
        return clash(of: name, in: type, with: "the member that makes the generated type Hashable", at: span)
    }

    /// A property whose name generated code needs for `member`.
    static func clash(of name: String, in type: String, with member: String, at span: SourceSpan) -> Problem {
        Problem(
            .reservedName, "'\(type).\(name)' clashes with \(member)", at: span,
            help: "choose another name, here or in this target's 'rename'; 'storedAs' can keep this one in storage")
    }
}
