import RelataSchema

/// Writes the Swift that turns values of one version into values of the next.
struct ValueConverter {
    /// A function called `converted`, from one version's copy of a struct to the next one's.
    struct Function {
        var from: String
        var to: String
        /// The arguments of the initialiser, with their labels.
        var arguments: [String]
    }

    let older: FrozenValues
    let newer: FrozenValues
    private let difference: SchemaDifference
    private let json: String
    private let store: String
    private(set) var olderTypes: [ValueType] = []
    private(set) var newerTypes: [ValueType] = []
    private var convertedStructs: [(old: ValueType, new: ValueType)] = []
    private var seenStructs: Set<ValueType> = []

    init(_ difference: SchemaDifference, names: SwiftDataNames) {
        self.difference = difference
        older = FrozenValues(difference.older, names: names)
        newer = FrozenValues(difference.newer, names: names)
        (json, store) = (names.json, names.store)
    }

    /// Statements that fill the stored property `target` of `object`: from `source`, or else with the default.
    mutating func fill(_ target: String, for attribute: Attribute, from source: String?) -> [String] {
        // A codable value is never looked into.
        if let source, attribute.type.unwrapped.isCodable { return ["object.\(target) = object.\(source)"] }
        let isJSON = StoredForm(attribute.type) == .json
        var value = newer.defaultValue(of: attribute) ?? "nil"
        var type = attribute.type
        if let source, let old = difference.earlier(attribute) {
            if isJSON {
                olderTypes.append(old.type)
                // Decoding gives an optional.
                if attribute.defaultValue == nil, !type.isOptional { type = .optional(type) }
                let decoded = "\(json).decode(\(older.type(old.type.unwrapped)).self, from: object.\(source))"
                value = converted(decoded, from: .optional(old.type.unwrapped), to: type, in: attribute)
            } else {
                value = converted("object.\(source)", from: old.type, to: type, in: attribute)
            }
        }
        guard isJSON else { return ["object.\(target) = \(value)"] }
        newerTypes.append(type)
        let blank = type == attribute.type ? "" : " ?? Foundation.Data()"
        let encoded = type.isOptional ? "\(target).map(\(json).encode)\(blank)" : "\(json).encode(\(target))"
        return ["let \(target): \(newer.type(type)) = \(value)", "object.\(target) = \(encoded)"]
    }

    /// Those that the statements so far call, and those that they call in turn.
    mutating func functions() -> [Function] {
        var functions: [Function] = []
        while functions.count < convertedStructs.count {
            let (old, new) = convertedStructs[functions.count]
            let isBuiltIn = if case .scalar = new { true } else { false }
            let arguments = difference.newer.schema.fields(of: new).map { field in
                let value =
                    (isBuiltIn ? field : difference.earlier(field)).map {
                        converted("old." + SwiftText.identifier($0.name), from: $0.type, to: field.type, in: field)
                    } ?? newer.defaultValue(of: field) ?? "nil"
                return SwiftText.label(field.name) + ": " + value
            }
            functions.append(Function(from: older.type(old), to: newer.type(new), arguments: arguments))
        }
        return functions
    }

    private mutating func converted(
        _ value: String, from old: ValueType, to new: ValueType, in attribute: Attribute
    ) -> String {
        let removed = (difference.change(of: attribute)?.removedCases ?? []).map {
            older.spelling.literal($0.rawValue.value, of: .scalar(.string))
        }
        let list = removed.isEmpty ? nil : "[" + removed.joined(separator: ", ") + "]"
        return converted(
            value, from: old.withoutOwnTypes, to: new.withoutOwnTypes, removed: list,
            fallback: newer.defaultValue(of: attribute))
    }

    /// - Parameters:
    ///   - removed: An array literal of the raw values that the innermost enum has lost.
    ///   - fallback: What replaces one of those, or a nil that is no longer allowed.
    private mutating func converted(
        _ value: String, from old: ValueType, to new: ValueType, removed: String?, fallback: String?
    ) -> String {
        switch (old, new) {
        case (.optional(let old), _):
            var mapped = value
            let inner = converted("$0", from: old, to: .optional(new.unwrapped), removed: removed, fallback: fallback)
            if inner != "$0" { mapped += ".\(old.isEnum ? "flatMap" : "map") { \(inner) }" }
            return new.isOptional ? mapped : "\(mapped) ?? \(fallback ?? "nil")"
        case (.enumeration, _):
            return removed.map { "\($0).contains(\(value)) ? \(fallback ?? "nil") : \(value)" } ?? value
        case (_, .optional(let new)):
            return converted(value, from: old, to: new, removed: removed, fallback: fallback)
        case (.array(let oldElement), .set(let element)), (.set(let oldElement), .set(let element)):
            let elements = converted(
                value, from: .array(oldElement), to: .array(element), removed: removed, fallback: nil)
            return "\(store)._sorted(Swift.Set(\(elements)))"
        case (.set(let oldElement), _):
            return converted(value, from: .array(oldElement), to: new, removed: removed, fallback: fallback)
        case (.array(let oldElement), .array(let element)), (.dictionary(let oldElement), .dictionary(let element)):
            let isArray = old == .array(oldElement)
            if let removed, element.isEnum {
                return "\(value).filter { !\(removed).contains(\(isArray ? "$0" : "$0.value")) }"
            }
            let inner = converted("$0", from: oldElement, to: element, removed: removed, fallback: nil)
            return inner == "$0" ? value : "\(value).\(isArray ? "map" : "mapValues") { \(inner) }"
        case (_, .scalar(let scalar)) where scalar.builtInFields == nil:
            return old == new ? value : "\(newer.type(new))(\(value))"
        default:
            if seenStructs.insert(new).inserted { convertedStructs.append((old, new)) }
            return "converted(\(value))"
        }
    }
}

extension ValueType {
    fileprivate var isEnum: Bool {
        if case .enumeration = self { true } else { false }
    }
}
