import RelataGenerator
import RelataSchema

/// The schema language as a JSON Schema, for completion in editors.
///
/// It knows shapes and words, not names: it should accept whatever Relata does, and only Relata judges the rest.
package enum EditorSchema {
    package static var json: JSON {
        let about: [JSON.Member] = [("$schema", "http://json-schema.org/draft-07/schema#"), ("title", "Relata schema")]
        let extras: [JSON.Member] = [
            ("type", "object"), ("patternProperties", ["^x-": [:]]), ("required", ["classes"]),
            ("definitions", definitions),
        ]
        return .object(about + keys(of: .topLevel) + extras)
    }

    /// What a key says, in a sentence or two.
    package static func meaning(of key: SchemaKey, in section: SchemaSection) -> String {
        value(of: key, in: section).meaning
    }

    private static var definitions: JSON {
        let types = Scalar.allCases.map(\.rawValue)
        // Unquoted, `[T]` is a list to YAML, and `[String: T]` a list that holds a map.
        let element: JSON = ["anyOf": [type, ["type": "object", "additionalProperties": type]]]
        let collection: JSON = ["type": "array", "minItems": .integer(1), "maxItems": .integer(1), "items": element]
        let targets = TargetName.allCases.map { (name: $0.rawValue, value: section(.target($0))) }
        return [
            "type": ["anyOf": [oneOf(types + types.map { $0 + "?" }), text, collection]],
            "targets": .object(closedMap(of: targets) + [("type", ["object", "null"])]),
        ]
    }

    private static let type: JSON = ["$ref": "#/definitions/type"]
    /// YAML takes some words for numbers, Booleans or null, which Relata reads as the text that they are.
    private static let text: JSON = ["type": ["string", "number", "boolean", "null"]]
    private static let number: JSON = ["type": ["number", "string"]]
    private static let flag: JSON = ["anyOf": [["type": "boolean"], ["type": "string"]]]

    private static var grants: JSON {
        list(of: ["anyOf": [oneOf(["public", "authenticated", "primaryKey", "role:", "owner:"]), text]])
    }

    private static func value(of key: SchemaKey, in section: SchemaSection) -> (meaning: String, shape: JSON) {
        switch key {
        case .name where section == .importOrigin: ("The table, entity, column or property in the source.", text)
        case .name: ("Prefixes the store and the support types. The default is the file's name.", text)
        case .access: ("The access level of generated code. The default is public.", word(AccessLevel.allCases))
        case .targets: ("What to generate code for. The default is sqlite.", targets)
        case .enums: ("Enums by name: a list of cases, or a map with 'cases'.", map(of: either(cases, .enumeration)))
        case .structs: ("Values that are kept inside a row, by name.", map(of: self.section(.structure)))
        case .classes: ("The kinds of stored object, by name.", map(of: self.section(.modelClass)))
        case .dropped: ("Classes and properties (Book.subtitle) whose data may be discarded.", list(of: text))
        case .rules: ("The level of each warning: error, warning or off.", rules)
        case .output: ("The folder for the files, relative to this one. The default is Generated/<target>.", text)
        case .rename: ("Other names on this target alone, as in {Book.description: summary}.", map(of: text))
        case .cloudKit: ("Whether the models must sync with CloudKit.", flag)
        case .minimumOS: ("The oldest iOS major version to support.", number)
        case .user: ("The class that is the server's _User.", text)
        case .permissions:
            (
                "Who may use all classes, or a map by class with 'default'.",
                ["anyOf": [grants, map(of: either(grants, .permission))]]
            )
        case .read: ("Who may find, count and get.", grants)
        case .write: ("Who may create, update and delete.", grants)
        case .find, .count, .get, .create, .update, .delete: ("Who may \(key.rawValue) objects.", grants)
        case .exactNames: ("Classes and fields of the server (GameScore.score) to name as they are.", list(of: text))
        case .inherits: ("The parent class, whose properties, keys and rules this one has too.", text)
        case .abstract: ("Whether only the class's descendants have objects.", flag)
        case .familyName: ("The name of the enum that stands for the class and its descendants.", text)
        case .doc: ("Becomes the doc comment.", text)
        case .cases: ("A list of names, or a map from names to raw values.", ["anyOf": [cases, map(of: text)]])
        case .attributes:
            ("Values by name.", map(of: property(section == .structure ? .structAttribute : .attribute)))
        case .relations: ("Links by name: X is required, X? optional and [X] to-many.", map(of: property(.relation)))
        case .unique where section == .attribute: ("No two objects have the same value.", flag)
        case .unique: ("Unique keys, each a list of properties.", list(of: list(of: text)))
        case .indexes: ("Indexes, each a list of properties.", list(of: list(of: text)))
        case .storedAs: ("The table, column or field name, where it must differ from the Swift name.", text)
        case .renamedFrom: ("The name in the last locked version, so that the data is kept.", text)
        case .type: ("A type: T, T?, [T], Set<T> or [String: T].", ["allOf": [type]])
        case .default: ("A value of the type, an enum's case, now (Date) or random (UUID).", [:])
        case .index: ("Whether to index this attribute.", flag)
        case .searchable: ("Whether a full-text search covers this String. Only SQLite has one.", flag)
        case .inverse: ("The other class's end of this relation, or none. Write it on one end only.", text)
        case .kind: ("The kind of relation, read from this end.", word(RelationKind.allCases))
        case .deleteRule: ("What deleting this object does to those it links to.", word(DeleteRule.allCases))
        case .ordered: ("Whether a to-many keeps the order that it is given.", flag)
        case .key: ("The name of the property that holds a to-one's key. The default is <name>ID.", text)
        case .min: ("The lowest number or earliest date that is allowed.", text)
        case .max: ("The highest number or latest date that is allowed.", text)
        case .minLength: ("The fewest Unicode scalars, bytes or elements that are allowed.", number)
        case .maxLength: ("The most Unicode scalars, bytes or elements that are allowed.", number)
        case .pattern: ("A regular expression that the whole text must match.", text)
        case .types: ("Swift types that you declare yourself, by name.", map(of: self.section(.ownType)))
        case .raw:
            (
                "The type of its rawValue, as which it is stored.",
                oneOf(Scalar.allCases.filter { $0.builtInFields == nil }.map(\.rawValue))
            )
        case .codable: ("Whether it is stored as JSON.", flag)
        case .import: ("The module that declares it, if that is another than the models'.", text)
        case .steps:
            (
                "Your functions that run once in a migration, in order.",
                list(of: ["anyOf": [text, map(of: self.section(.step))]])
            )
        case .importedFrom: ("What it is in the database that the app had before.", either(text, .importOrigin))
        case .as: ("How the source holds a Date or Data.", word(ImportOrigin.Encoding.allCases))
        case .column: ("The column of the join table that holds this class's key.", text)
        case .fills: ("The properties (Feed.authorName) that start as nil and get their values here.", list(of: text))
        }
    }

    private static var cases: JSON { ["type": "array", "items": text] }

    private static var targets: JSON {
        list(of: ["anyOf": [word(TargetName.allCases), ["$ref": "#/definitions/targets"]]])
    }

    private static var rules: JSON {
        let codes = DiagnosticCode.allCases.filter(\.isAdjustable)
        return ["properties": .object(codes.map { ($0.rawValue, word(RuleLevel.allCases)) })]
    }

    private static func keys(of section: SchemaSection) -> [JSON.Member] {
        closedMap(
            of: section.keys.map { key in
                let (meaning, shape) = value(of: key, in: section)
                guard case .object(let members) = shape else { return (key.rawValue, shape) }
                return (key.rawValue, .object([("description", .string(meaning))] + members))
            })
    }

    private static func closedMap(of members: [JSON.Member]) -> [JSON.Member] {
        [("properties", .object(members)), ("additionalProperties", false)]
    }

    /// An empty section may be left blank, or be `[]`.
    private static let mapOrEmpty: [JSON.Member] = [("type", ["object", "null", "array"]), ("maxItems", .integer(0))]

    private static func section(_ section: SchemaSection) -> JSON {
        .object(mapOrEmpty + keys(of: section))
    }

    private static func map(of value: JSON) -> JSON {
        .object(mapOrEmpty + [("additionalProperties", value)])
    }

    private static func property(_ section: SchemaSection) -> JSON {
        ["anyOf": [type, .object([("type", "object"), ("required", ["type"])] + keys(of: section))]]
    }

    private static func either(_ short: JSON, _ long: SchemaSection) -> JSON {
        ["anyOf": [short, section(long)]]
    }

    /// A single value is a list of one.
    private static func list(of item: JSON) -> JSON {
        ["anyOf": [["type": "array", "items": item], item]]
    }

    /// Offers the usual spellings, and accepts others too: `.cascade`, `1:N`.
    private static func word(_ words: [some RawRepresentable<String>]) -> JSON {
        ["anyOf": [oneOf(words.map(\.rawValue)), text]]
    }

    private static func oneOf(_ words: [String]) -> JSON {
        ["enum": .array(words.map(JSON.string))]
    }
}
