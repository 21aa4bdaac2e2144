import RelataSchema

extension SwiftSpelling {
    /// What an initialiser's parameter for `attribute` defaults to: the schema's default, or nil for an optional.
    func initialValue(of attribute: Attribute) -> String? {
        attribute.defaultValue.map { literal($0, of: attribute.type) } ?? (attribute.type.isOptional ? "nil" : nil)
    }

    /// An expression for `value`, in a place whose type is known to be `type`.
    ///
    /// - Parameter namingTypes: Writes `Format.paperback` for `.paperback`, as macros need. A property that is named
    ///   like the type would hide it.
    func literal(_ value: DefaultValue, of type: ValueType, namingTypes: Bool = false) -> String {
        func nested(_ value: DefaultValue, _ type: ValueType) -> String {
            literal(value, of: type, namingTypes: namingTypes)
        }
        var element: ValueType {
            switch type.unwrapped {
            case .array(let element), .set(let element), .dictionary(let element): element
            default: type
            }
        }
        if case .raw(let name, let scalar) = type.unwrapped, value != .null {
            return "\(schema.name)Store._default(\(reference(to: name)).self, \(nested(value, .scalar(scalar))))"
        }
        switch value {
        case .null: return "nil"
        case .string(let text): return SwiftText.stringLiteral(text)
        case .integer(let number): return String(number)
        case .real(let number):
            return type.unwrapped == .scalar(.float) ? Float(number).description : number.description
        case .bool(let flag): return String(flag)
        case .date(let seconds): return "Foundation.Date(timeIntervalSince1970: \(seconds))"
        case .now: return "Foundation.Date()"
        case .randomUUID: return "Foundation.UUID()"
        case .data(let bytes):
            return bytes.isEmpty ? "Foundation.Data()" : "Foundation.Data([\(Self.list(bytes))] as [Swift.UInt8])"
        case .uuid(let text): return "Foundation.UUID(uuid: (\(Self.list(Self.bytes(ofUUID: text)))))"
        // The validator has checked both texts, so neither fallback is ever used; they stand in for a force unwrap.
        case .url(let text):
            return "Foundation.URL(string: \(SwiftText.stringLiteral(text))) ?? Foundation.URL(fileURLWithPath: \"/\")"
        case .decimal(let digits):
            // A literal with a point would pass through Double.
            return Int32(digits) == nil ? "Foundation.Decimal(string: \"\(digits)\") ?? 0" : digits
        case .enumCase(let name):
            let member = "." + SwiftText.identifier(name)
            if namingTypes { return self.type(type.unwrapped) + member }
            return type.isOptional && (name == "none" || name == "some") ? ".some(\(member))" : member
        case .array(let elements):
            return "[" + elements.map { nested($0, element) }.joined(separator: ", ") + "]"
        case .dictionary(let entries):
            let pairs = entries.map { SwiftText.stringLiteral($0.key) + ": " + nested($0.value, element) }
            return entries.isEmpty ? "[:]" : "[" + pairs.joined(separator: ", ") + "]"
        case .structure(let entries):
            let arguments = zip(entries, schema.fields(of: type)).map {
                SwiftText.label($0.key) + ": " + nested($0.value, $1.type)
            }
            return (namingTypes ? self.type(type.unwrapped) : ".init") + "(" + arguments.joined(separator: ", ") + ")"
        }
    }

    private static func list(_ bytes: [UInt8]) -> String {
        bytes.map { "0x" + String(0x100 + Int($0), radix: 16, uppercase: true).dropFirst() }.joined(separator: ", ")
    }

    private static func bytes(ofUUID text: String) -> [UInt8] {
        let digits = text.compactMap(\.hexDigitValue)
        return stride(from: 1, to: digits.count, by: 2).map { UInt8(digits[$0 - 1] * 16 + digits[$0]) }
    }
}
