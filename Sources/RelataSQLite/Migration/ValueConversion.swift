#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// Carries stored values from their old type to their new one, at any depth.
extension LayoutChange {
    /// Whether any stored value of `before` has to be written differently as one of `after`.
    func converts(_ before: StoredAttribute, to after: StoredAttribute) -> Bool {
        var visited: Set<[String]> = []
        return old.scaffold?.written.contains(after.id) == true || converts(before, to: after, &visited)
    }

    /// What `after` holds where `before` held `datum`. With no `before`, the attribute is new.
    func value(of after: StoredAttribute, from before: StoredAttribute?, holding datum: _Datum) throws -> _Datum {
        if let before,
            let converted = try convert(datum, from: before.type, to: after.type, dropping: droppedCases(of: after))
        {
            return converted
        }
        if let fallback = after.defaultValue { return try materialize(fallback, as: after.type) }
        guard after.type.isOptional else { throw ValueError("'\(after.name)' needs a value, and has no default") }
        return .null
    }

    /// Whether the default of `attribute`, or of a field at any depth inside it, is or holds `now` or `random`.
    func hasVaryingDefault(_ attribute: StoredAttribute) -> Bool {
        func varies(_ datum: _Datum) -> Bool {
            switch datum {
            case .array(let elements): elements.contains(where: varies)
            case .object(let members): members.values.contains(where: varies)
            default: datum == .text("now") || datum == .text("random")
            }
        }
        var (pending, visited) = ([attribute], Set<String>())
        while let next = pending.popLast() {
            if next.type.innermost != .scalar(.string), next.defaultValue.map(varies) == true { return true }
            if case .structure(let name) = next.type.innermost, visited.insert(name).inserted {
                pending += new.structs[name] ?? []
            }
        }
        return false
    }

    private func converts(_ before: StoredAttribute, to after: StoredAttribute, _ visited: inout Set<[String]>) -> Bool
    {
        !droppedCases(of: after).isEmpty || converts(before.type, to: after.type, &visited)
    }

    private func converts(_ before: StoredType, to after: StoredType, _ visited: inout Set<[String]>) -> Bool {
        if before.isOptional && !after.isOptional { return true }
        switch (before.unwrapped, after.unwrapped) {
        case (.array(let before), .array(let after)), (.dictionary(let before), .dictionary(let after)),
            (.set(let before), .set(let after)), (.set(let before), .array(let after)):
            return converts(before, to: after, &visited)
        case (.codable, .codable):
            return false
        case (.enumeration(let before), .enumeration(let after)):
            return !keepsCases(of: before, in: after)
        case (.structure(let before), .structure(let after)):
            guard visited.insert([before, after]).inserted else { return false }
            let (oldFields, newFields) = (old.structs[before] ?? [], new.structs[after] ?? [])
            return oldFields.contains { field in !newFields.contains { $0.id == field.id } }
                || newFields.contains { field in
                    guard let earlier = oldFields.first(where: { $0.id == field.id }) else {
                        return field.defaultValue ?? .null != .null
                    }
                    return earlier.storedName != field.storedName || converts(earlier, to: field, &visited)
                }
        case (.scalar(let before), .scalar(let after)):
            return before.representation != after.representation
        default:
            return true
        }
    }

    /// Nil if the value has no counterpart: a dropped enum case, or nil where that is no longer allowed.
    private func convert(_ datum: _Datum, from before: StoredType, to after: StoredType, dropping dropped: Set<_Datum>)
        throws -> _Datum?
    {
        if datum == .null { return after.isOptional ? _Datum.null : nil }
        switch (before.unwrapped, after.unwrapped) {
        case (.array(let before), .array(let after)), (.set(let before), .array(let after)):
            return .array(
                try datum.elements().compactMap { try convert($0, from: before, to: after, dropping: dropped) })
        case (.array(let before), .set(let after)), (.set(let before), .set(let after)):
            return try Self.set(
                of: datum.elements().compactMap { try convert($0, from: before, to: after, dropping: dropped) }, after)
        case (.codable, .codable):
            return datum
        case (.dictionary(let before), .dictionary(let after)):
            return .object(
                try datum.members().compactMapValues { try convert($0, from: before, to: after, dropping: dropped) })
        case (.enumeration(let before), .enumeration(let after)):
            if new.enums[after]?.rawValues.contains(datum) == true, !dropped.contains(datum) { return datum }
            guard old.enums[before]?.rawValues.contains(datum) == true else {
                throw datum.mismatch("a case of \(before)")
            }
            return nil
        case (.structure(let before), .structure(let after)):
            let (members, oldFields) = (try datum.members(), old.structs[before] ?? [])
            return try object(of: after) { field in
                let earlier = oldFields.first { $0.id == field.id }
                return try value(of: field, from: earlier, holding: earlier.flatMap { members[$0.storedName] } ?? .null)
            }
        case (.scalar, .scalar(let after)) where old.scaffold != nil:
            return try after.canonical(datum)
        case (.scalar(let before), .scalar(let after)):
            switch (before.representation, after.representation) {
            case (.integer, .real), (.real, .real): return try Double._decode(datum)._encode()
            case (.integer, .decimal): return try Decimal._decode(datum)._encode()
            case (let before, let after) where before == after: return datum
            default: throw Self.cannotHold
            }
        default:
            throw Self.cannotHold
        }
    }

    private static func set(of elements: [_Datum], _ type: StoredType) throws -> _Datum {
        guard case .scalar(let scalar) = type else { return .set(of: elements, areDecimals: false) }
        return .set(of: try elements.map(scalar.canonical), areDecimals: scalar == .decimal)
    }

    private static let cannotHold: ValueError = ValueError(
        "its type has changed to one that cannot hold the old values")

    /// A default as it is stored, worked out afresh each time, so that every row gets its own UUID.
    private func materialize(_ fallback: _Datum, as type: StoredType) throws -> _Datum {
        switch (fallback, type.unwrapped) {
        case (.null, _): .null
        case (.text("now"), .scalar(.date)): try Date()._encode()
        case (.text("random"), .scalar(.uuid)): UUID()._encode()
        case (_, .scalar(.data)): try Data._decode(fallback)._encode()
        case (.array(let elements), .array(let type)): .array(try elements.map { try materialize($0, as: type) })
        case (.array(let elements), .set(let type)):
            try Self.set(of: elements.map { try materialize($0, as: type) }, type)
        case (.object(let members), .dictionary(let type)):
            .object(try members.mapValues { try materialize($0, as: type) })
        case (.object(let members), .structure(let name)):
            try object(of: name) { try materialize(members[$0.storedName] ?? .null, as: $0.type) }
        default: fallback
        }
    }

    private func object(of structure: String, _ value: (StoredAttribute) throws -> _Datum) rethrows -> _Datum {
        var members: [String: _Datum] = [:]
        for field in new.structs[structure] ?? [] {
            let datum = try value(field)
            members[field.storedName] = datum == .null ? nil : datum
        }
        return .object(members)
    }
}

extension StoredScalar {
    /// The value as a model would store it. It throws if `datum` is no value of this type.
    fileprivate func canonical(_ datum: _Datum) throws -> _Datum {
        let type: any StoredValue.Type =
            switch self {
            case .string: String.self
            case .int, .int64: Int64.self
            case .int16: Int16.self
            case .int32: Int32.self
            case .double: Double.self
            case .float: Float.self
            case .bool: Bool.self
            case .date: Date.self
            case .data: Data.self
            case .uuid: UUID.self
            case .url: URL.self
            case .decimal: Decimal.self
            }
        return try type._decode(datum)._encode()
    }
}
