import RelataSchema

/// The names that SwiftData keeps for itself, and those that generated code derives.
///
/// A name in one of these lists is stored under another, so the lists are a stored format and can never change. To
/// refuse a further name, add a rule.
struct SwiftDataNames {
    /// Members of every model, or of the Core Data object behind it, and the modules that `@Model` refers to.
    static let reservedProperties: Set<String> = [
        "description", "debugDescription", "deleted", "isDeleted", "isInserted", "isUpdated", "isFault", "entity",
        "hash", "hashValue", "hasChanges", "className", "superclass", "objectID", "managedObjectContext",
        "modelContext", "persistentModelID", "persistentBackingData", "schemaMetadata", "ID", "Root", "SwiftData",
        "Observation", "_$backingData", "_$observationRegistrar", "_SwiftDataNoType",
    ]

    /// What SwiftData's macros are called, and what they refer to without naming its module.
    static let reservedTypes: Set<String> = [
        "SwiftData", "Observation", "Observable", "PersistentModel", "BackingData", "Schema", "Model", "Attribute",
        "Relationship", "Transient", "Index", "Unique", "KeyPath", "Sendable", "_PersistedProperty", "_SwiftDataNoType",
    ]

    /// What means something else inside a model or its version.
    static let nestedNames: Set<String> = [
        "ID", "Root", "models", "versionIdentifier", "by", "hash", "hashValue", "id", "schemaMetadata", "access",
        "withMutation", "_uniqueKeys", "_overwrite",
    ]

    /// Swift's keywords as of 6.2. Later ones are contextual, so a declaration can use them without backticks.
    static let keywords: Set<String> = [
        "any", "as", "associatedtype", "async", "await", "borrow", "borrowing", "break", "case", "catch", "class",
        "consume", "consuming", "continue", "copy", "default", "defer", "deinit", "discard", "do", "each", "else",
        "enum", "extension", "fallthrough", "false", "fileprivate", "for", "func", "guard", "if", "import", "in",
        "inout", "internal", "is", "isolated", "let", "nil", "nonisolated", "operator", "precedencegroup", "private",
        "protocol", "public", "repeat", "rethrows", "return", "sending", "some", "static", "struct", "subscript",
        "super", "switch", "then", "throw", "throws", "true", "try", "typealias", "unsafe", "var", "where", "while",
        "yield",
    ]

    /// The schema's name.
    let prefix: String

    var store: String { prefix + "Store" }
    var error: String { store + "Error" }
    var model: String { store + "Model" }
    var graph: String { store + "Graph" }
    var order: String { store + "Order" }
    var json: String { store + "JSON" }
    var plan: String { prefix + "MigrationPlan" }

    func version(_ number: Int) -> String { "\(prefix)SchemaV\(number)" }
    func bridge(to number: Int) -> String { "\(prefix)BridgeToV\(number)" }

    /// Whether generated code declares the type `name`, or could once there are more versions.
    func isGenerated(_ name: String) -> Bool {
        // Each type is a file, and disks ignore letter case.
        let (name, prefix) = (name.lowercased().utf8, prefix.lowercased().utf8)
        guard name.starts(with: prefix) else { return false }
        let rest = name.dropFirst(prefix.count)
        let fixed = ["store", "storeerror", "storemodel", "storegraph", "storeorder", "storejson", "migrationplan"]
        return fixed.contains { rest.elementsEqual($0.utf8) }
            || ["schemav", "bridgetov"].contains {
                rest.starts(with: $0.utf8) && (0x30...0x39).contains(rest.dropFirst($0.utf8.count).first ?? 0)
            }
    }

    /// Whether the macros can take `name` as it is. They build other names from it, which fails with backticks.
    static func isPlain(_ name: String) -> Bool {
        name.utf8.first != UInt8(ascii: "_") && !name.utf8.contains(UInt8(ascii: "$"))
            && !keywords.contains(name)
    }

    /// The words as one plain name in camel case. This is a stored format.
    static func joined(_ words: String...) -> String {
        var bytes: [UInt8] = []
        for word in words {
            let start = bytes.count
            bytes += word.utf8.lazy.map { $0 == UInt8(ascii: "$") ? UInt8(ascii: "_") : $0 }
            if start > 0, start < bytes.count, (0x61...0x7A).contains(bytes[start]) { bytes[start] -= 0x20 }
        }
        return (bytes.first == UInt8(ascii: "_") ? "stored" : "") + String(decoding: bytes, as: UTF8.self)
    }

    /// `wanted`, with underscores after it until it is free.
    static func free(_ wanted: String, isTaken: (String) -> Bool) -> String {
        var name = wanted
        while isTaken(name) { name += "_" }
        return name
    }
}
