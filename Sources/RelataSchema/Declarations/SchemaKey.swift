/// Every key that the schema language defines.
package enum SchemaKey: String, CaseIterable, Sendable {
    case name, access, targets, enums, structs, types, classes, dropped, steps, rules
    case output, rename, cloudKit, minimumOS, user, permissions, exactNames
    case read, write, find, count, get, create, update, delete
    case inherits, abstract, familyName
    case doc, cases, attributes, relations, unique, indexes, storedAs, renamedFrom
    case type, `default`, index, searchable, inverse, kind, deleteRule, ordered, key
    case min, max, minLength, maxLength, pattern
    case importedFrom, `as`, column
    case raw, codable, `import`, fills

    /// Whether writing it can give up stored values.
    var canDiscardData: Bool { self == .dropped || self == .fills || self == .steps }
}

/// A map with a fixed set of keys.
package enum SchemaSection: Hashable, Sendable {
    case topLevel
    case target(TargetName)
    case permission
    case enumeration
    case structure
    case structAttribute
    case modelClass
    case attribute
    case relation
    case ownType
    case step
    case importOrigin

    package var keys: [SchemaKey] {
        switch self {
        case .topLevel: [.name, .access, .targets, .enums, .structs, .types, .classes, .dropped, .steps, .rules]
        case .target(.swiftdata): [.output, .rename, .cloudKit, .minimumOS]
        case .target(.parse): [.output, .rename, .user, .permissions, .exactNames]
        case .target: [.output, .rename]
        case .permission: [.read, .write, .find, .count, .get, .create, .update, .delete]
        case .enumeration: [.cases, .doc]
        case .structure: [.attributes, .doc, .renamedFrom]
        case .structAttribute:
            [
                .type, .default, .min, .max, .minLength, .maxLength, .pattern, .doc, .storedAs, .renamedFrom,
                .importedFrom,
            ]
        case .modelClass:
            [
                .attributes, .relations, .unique, .indexes, .inherits, .abstract, .familyName, .doc, .storedAs,
                .renamedFrom, .importedFrom,
            ]
        case .attribute:
            [
                .type, .default, .unique, .index, .searchable, .min, .max, .minLength, .maxLength, .pattern, .doc,
                .storedAs,
                .renamedFrom, .importedFrom,
            ]
        case .relation:
            [.type, .inverse, .kind, .deleteRule, .ordered, .key, .doc, .storedAs, .renamedFrom, .importedFrom]
        case .ownType: [.raw, .codable, .import, .renamedFrom]
        case .step: [.fills]
        case .importOrigin: [.name, .as, .column]
        }
    }

    var noun: String {
        switch self {
        case .topLevel: "a schema"
        case .target(let name): "the \(name.rawValue) target"
        case .permission: "an entry of 'permissions'"
        case .enumeration: "an enum"
        case .structure: "a struct"
        case .structAttribute: "a struct's attribute"
        case .modelClass: "a class"
        case .attribute: "an attribute"
        case .relation: "a relation"
        case .ownType: "a type of your own"
        case .step: "a step"
        case .importOrigin: "'importedFrom'"
        }
    }
}
