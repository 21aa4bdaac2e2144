extension LockNode {
    func valueType(in schema: Schema) throws(LockError) -> ValueType {
        try parse("a type of this version") { Self.type(spelled: $0.utf8[...], in: schema, depth: 0) }
    }

    private static func type(spelled text: Substring.UTF8View, in schema: Schema, depth: Int) -> ValueType? {
        guard depth < 256 else { return nil }
        switch (text.first, text.last) {
        case (_, UInt8(ascii: "?")):
            let wrapped = type(spelled: text.dropLast(), in: schema, depth: depth + 1)
            return wrapped.flatMap { $0.isOptional ? nil : .optional($0) }
        case (UInt8(ascii: "["), UInt8(ascii: "]")):
            let (inner, key) = (text.dropFirst().dropLast(), "String: ".utf8)
            return inner.starts(with: key)
                ? type(spelled: inner.dropFirst(key.count), in: schema, depth: depth + 1).map { .dictionary($0) }
                : type(spelled: inner, in: schema, depth: depth + 1).map { .array($0) }
        case (UInt8(ascii: "S"), UInt8(ascii: ">")) where text.starts(with: "Set<".utf8):
            return type(spelled: text.dropFirst(4).dropLast(), in: schema, depth: depth + 1).map { .set($0) }
        default:
            // Declared types come first, in case a later Relata has a built-in type of the same name.
            let name = String(decoding: text, as: UTF8.self)
            if schema.enums[named: name] != nil { return .enumeration(name) }
            if schema.structs[named: name] != nil { return .structure(name) }
            return schema.ownTypes[named: name]?.valueType ?? Scalar(rawValue: name).map { .scalar($0) }
        }
    }

    func rawValue(isText: Bool) throws(LockError) -> EnumType.RawValue {
        isText ? .string(try text()) : .integer(try parse("an integer") { Int64($0) })
    }

    func defaultValue(of type: ValueType, in schema: Schema) throws(LockError) -> DefaultValue {
        switch type {
        case .optional(let wrapped):
            return isNull ? .null : try defaultValue(of: wrapped, in: schema)
        case .array(let element), .set(let element):
            return .array(try items().map { item throws(LockError) in try item.defaultValue(of: element, in: schema) })
        case .dictionary(let value):
            let entries = try entries().map { entry throws(LockError) in
                DefaultValue.Entry(key: entry.name, value: try entry.node.defaultValue(of: value, in: schema))
            }
            return .dictionary(entries.sorted { $0.key < $1.key })
        case .enumeration(let name):
            return try parse("a case of '\(name)'") { text in
                schema.enums[named: name]?.cases.first { $0.name == text }.map { .enumCase($0.name) }
            }
        case .structure, .scalar(.geoPoint), .scalar(.file):
            return try structure(of: schema.fields(of: type), in: schema)
        case .codable(let name):
            throw error("the codable type '\(name)' can have no default")
        case .scalar(let scalar), .raw(_, let scalar):
            return try parse("a value of type \(scalar.rawValue)") { Self.value(spelled: $0, of: scalar) }
        }
    }

    /// Those of the attribute that this node declares.
    func constraints(on type: ValueType, in schema: Schema) throws(LockError) -> [Constraint] {
        var constraints: [Constraint] = []
        for kind in Constraint.Kind.allCases {
            guard let node = LockKey(rawValue: kind.rawValue).flatMap({ self[$0] }) else { continue }
            guard let scalar = kind.boundType(for: type) else {
                throw node.error("'\(kind)' does not apply to \(type)")
            }
            constraints.append(Constraint(kind: kind, bound: try node.defaultValue(of: .scalar(scalar), in: schema)))
        }
        return constraints
    }

    private func structure(of fields: [Attribute], in schema: Schema) throws(LockError)
        -> DefaultValue
    {
        try allowKeys(where: fields.map(\.name).contains)
        return .structure(
            try fields.map { field throws(LockError) in
                DefaultValue.Entry(
                    key: field.name, value: try value(named: field.name).defaultValue(of: field.type, in: schema))
            })
    }

    private static func value(spelled text: String, of scalar: Scalar) -> DefaultValue? {
        var finite: Double? { Double(text).flatMap { $0.isFinite ? $0 : nil } }
        switch scalar {
        case .string: return .string(text)
        case .int, .int64: return Int64(text).map { .integer($0) }
        case .int32: return Int32(text).map { .integer(Int64($0)) }
        case .int16: return Int16(text).map { .integer(Int64($0)) }
        case .double, .float: return finite.map { .real($0) }
        case .bool: return Bool(text).map { .bool($0) }
        case .date: return text == "now" ? .now : finite.map { .date(secondsSince1970: $0) }
        case .data: return bytes(inHexadecimal: text).map { .data($0) }
        case .uuid: return text == "random" ? .randomUUID : isUUID(text) ? .uuid(text) : nil
        case .url: return !text.isEmpty && text.utf8.allSatisfy { $0 > 0x20 && $0 < 0x7F } ? .url(text) : nil
        case .decimal: return isDecimal(text) ? .decimal(text) : nil
        case .geoPoint, .file: return nil
        }
    }

    private static func isDecimal(_ text: String) -> Bool {
        Double(text) != nil
            && text.utf8.allSatisfy { $0.isASCIIDigit || $0 == UInt8(ascii: "-") || $0 == UInt8(ascii: ".") }
    }

    private static func isUUID(_ text: String) -> Bool {
        let groups = text.split(separator: "-", omittingEmptySubsequences: false)
        return groups.map(\.utf8.count) == [8, 4, 4, 4, 12] && bytes(inHexadecimal: groups.joined()) != nil
    }

    private static func bytes(inHexadecimal text: String) -> [UInt8]? {
        let digits = text.utf8.compactMap { Character(Unicode.Scalar($0)).hexDigitValue }
        guard digits.count == text.utf8.count, digits.count.isMultiple(of: 2) else { return nil }
        return stride(from: 0, to: digits.count, by: 2).map { UInt8(digits[$0] << 4 | digits[$0 + 1]) }
    }
}
