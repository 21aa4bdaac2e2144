import RelataMustache

/// Flags that tell an override which parts of the support code are there. It is emitted whole, so all are true.
enum SupportFlags {
    static let objectBoxUses: [String] = [
        "relations", "toOne", "toMany", "keys", "backlinks", "manyToMany", "required", "order", "cascade", "refusals",
        "unique", "checks", "upgrades",
    ]
    static let objectBoxStores: [String] = [
        "string", "bool", "int16", "int32", "float", "double", "reals", "date", "data", "uuid", "url", "decimal",
        "int32Array", "int64Array", "floatArray", "stringArray", "optionals", "arrays", "dictionaries", "enums",
        "structs", "json",
    ]
    static let parseUses: [String] = [
        "enumAttributes", "structs", "uniqueKeys", "fileAttributes", "fileArrayAttributes", "recoding", "data",
        "decimals",
        "wideIntegers", "files", "dictionaries", "recodedArrays", "recodedOptionals", "relations", "pointers", "toOnes",
        "toManys", "unorderedToManys", "orderedToManys", "heldToManys", "handles",
    ]
    static let swiftData: [String] = [
        "checksValues", "hasKeys", "checksOnSave", "hasLinkKeys", "hasOrder", "hasToOne", "hasToMany", "hasClaims",
    ]

    static func fields(_ names: [String]) -> [TemplateValue.Field] {
        names.map { .init($0, .flag(true)) }
    }
}

extension TemplateValue {
    /// The record with more fields.
    func adding(_ more: [Field]) -> TemplateValue {
        if case .record(let fields) = self { .record(fields + more) } else { self }
    }
}
