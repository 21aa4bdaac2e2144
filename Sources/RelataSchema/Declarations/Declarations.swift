import RelataYAML

/// A schema as it is written. What needs no resolving is already in the model's terms.
struct SchemaDeclaration {
    /// The name, access, targets, own types, `dropped`, `steps` and `rules`.
    var settings: Schema
    var enums: [EnumDeclaration] = []
    var structs: [TypeDeclaration] = []
    var classes: [TypeDeclaration] = []
    /// The names of the own types that could not be read.
    var lostTypes: Set<String> = []
    /// False if a part that may declare types could not be read.
    var isComplete = true
}

struct EnumDeclaration {
    var type: EnumType
    /// False if some cases could not be read.
    var isComplete: Bool
}

/// A class or a struct.
struct TypeDeclaration {
    var name: Located<String>
    var details = Details.none
    var parent: Located<String>?
    var isAbstract = false
    var familyName: Located<String>?
    var attributes: [AttributeDeclaration] = []
    var ends: [EndDeclaration] = []
    var uniqueKeys: [KeyDeclaration] = []
    var indexes: [KeyDeclaration] = []
    /// Unknown keys that look like properties or classes.
    var strayNames: [String] = []
    /// False if a part that may declare properties could not be read.
    var isComplete = true
}

/// The keys that most declarations share.
final class Details: Sendable {
    /// Shared by the many declarations that have none of them.
    static let none: Details = Details(doc: nil, storedAs: nil, renamedFrom: nil, importedFrom: nil)

    let doc: String?
    let storedAs: Located<String>?
    let renamedFrom: Located<String>?
    let importedFrom: Located<ImportOrigin>?

    init(doc: String?, storedAs: Located<String>?, renamedFrom: Located<String>?, importedFrom: Located<ImportOrigin>?)
    {
        (self.doc, self.storedAs, self.renamedFrom, self.importedFrom) = (doc, storedAs, renamedFrom, importedFrom)
    }
}

struct AttributeDeclaration {
    var name: Located<String>
    /// Nil if it could not be read.
    var type: Located<TypeExpression>?
    var defaultValue: YAMLNode?
    var constraints: [(kind: Constraint.Kind, bound: YAMLNode)] = []
    /// Where it says `searchable: true`.
    var searchableSpan: SourceSpan?
    var details = Details.none
}

struct EndDeclaration {
    enum Inverse: Hashable {
        case oneWay
        case named(String, inClass: String?)
        case unreadable
    }

    var name: Located<String>
    /// Nil if it could not be read.
    var type: Located<TypeExpression>?
    var inverse: Located<Inverse>?
    var kind: Located<RelationKind>?
    var deleteRule: Located<DeleteRule>?
    /// Where it says `ordered: true`.
    var orderedSpan: SourceSpan?
    var key: Located<String>?
    var details = Details.none
    /// False if an option could not be read, so that its default may not be what was meant.
    var isComplete = true
}

/// The names in one unique key or index.
struct KeyDeclaration {
    var names: [Located<String>]
    var span: SourceSpan
}
