/// Whether the stored values of one type can be read as another.
package enum TypeChange: Comparable, Sendable {
    case same
    /// Every old value is also a value of the new type.
    case widened
    case incompatible
}

extension SchemaDifference {
    /// An enum's cases, a struct's fields and whether a collection is a set are compared apart from this.
    func change(from old: ValueType, to new: ValueType) -> TypeChange {
        switch (old, new) {
        case (.optional(let old), .optional(let new)), (.array(let old), .array(let new)),
            (.dictionary(let old), .dictionary(let new)), (.set(let old), .set(let new)),
            (.array(let old), .set(let new)), (.set(let old), .array(let new)):
            change(from: old, to: new)
        case (_, .optional(let new)):
            max(.widened, change(from: old, to: new))
        case (.raw(_, let old), _):
            change(from: .scalar(old), to: new)
        case (_, .raw(_, let new)):
            change(from: old, to: .scalar(new))
        case (.codable(let old), .codable(let new)):
            old == new || newer.schema.ownTypes[named: new]?.renamedFrom?.value == old ? .same : .incompatible
        case (.scalar(let old), .scalar(let new)):
            old == new ? .same : old.widerTypes.contains(new) ? .widened : .incompatible
        case (.enumeration(let old), .enumeration(let new)):
            older.schema.enums[named: old]?.rawType == newer.schema.enums[named: new]?.rawType ? .same : .incompatible
        case (.structure(let old), .structure(let new)):
            older.schema.structs[named: old]?.identity == newer.schema.structs[named: new]?.identity
                ? .same : .incompatible
        default:
            .incompatible
        }
    }

    /// Whether two attributes of one type have the same default, however their cases and fields are named and ordered.
    func haveSameDefault(_ old: Attribute, _ new: Attribute) -> Bool {
        isSame(old.defaultValue ?? .null, of: old.type.innermost, as: new.defaultValue ?? .null, of: new.type.innermost)
    }

    /// The types are the innermost ones, as the values themselves show the collections around them.
    private func isSame(_ old: DefaultValue, of oldType: ValueType, as new: DefaultValue, of newType: ValueType) -> Bool
    {
        switch (old, new) {
        case (.enumCase(let old), .enumCase(let new)):
            return older.schema.enums[named: oldType.description]?.cases.first { $0.name == old }?.rawValue
                == newer.schema.enums[named: newType.description]?.cases.first { $0.name == new }?.rawValue
        case (.array(let old), .array(let new)):
            return old.elementsEqual(new) { isSame($0, of: oldType, as: $1, of: newType) }
        case (.dictionary(let old), .dictionary(let new)):
            return old.elementsEqual(new) {
                $0.key == $1.key && isSame($0.value, of: oldType, as: $1.value, of: newType)
            }
        case (.structure(let oldEntries), .structure(let newEntries)):
            guard case .structure(let name) = newType else { return old == new }
            return (newer.schema.structs[named: name]?.attributes ?? []).allSatisfy { field in
                // A field that is new or has another type is a change of its own.
                guard let oldField = earlier(field), change(from: oldField.type, to: field.type) == .same else {
                    return true
                }
                return isSame(
                    oldEntries.first { $0.key == oldField.name }?.value ?? .null, of: oldField.type.innermost,
                    as: newEntries.first { $0.key == field.name }?.value ?? .null, of: field.type.innermost)
            }
        default:
            return old == new
        }
    }
}

extension Scalar {
    /// The other types that hold every value of this one exactly. No target has a table of its own.
    fileprivate var widerTypes: [Scalar] {
        switch self {
        case .int16: [.int32, .int, .int64, .float, .double, .decimal]
        case .int32: [.int, .int64, .double, .decimal]
        case .int: [.int64, .decimal]
        case .int64: [.int, .decimal]
        case .float: [.double]
        default: []
        }
    }
}
