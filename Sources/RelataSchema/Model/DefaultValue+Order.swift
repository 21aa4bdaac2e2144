extension DefaultValue {
    /// Whether it comes before `other`. Values that have no order between them, such as `now` and a date, do not.
    func isBelow(_ other: DefaultValue) -> Bool {
        switch (self, other) {
        case (.integer(let left), .integer(let right)): left < right
        case (.real(let left), .real(let right)), (.date(let left), .date(let right)): left < right
        case (.integer(let left), .real(let right)): Double(left) < right
        case (.real(let left), .integer(let right)): left < Double(right)
        case (.integer(let left), .decimal(let right)): Self.isBelow(String(left), right)
        case (.decimal(let left), .integer(let right)): Self.isBelow(left, String(right))
        case (.decimal(let left), .decimal(let right)): Self.isBelow(left, right)
        case (.string(let left), .string(let right)), (.uuid(let left), .uuid(let right)),
            (.url(let left), .url(let right)):
            left.utf8.lexicographicallyPrecedes(right.utf8)
        case (.data(let left), .data(let right)): left.lexicographicallyPrecedes(right)
        case (.bool(let left), .bool(let right)): !left && right
        default: false
        }
    }

    /// What `minLength` and `maxLength` count.
    var length: DefaultValue? {
        switch self {
        case .string(let text): .integer(Int64(text.unicodeScalars.count))
        case .data(let bytes): .integer(Int64(bytes.count))
        case .array(let elements): .integer(Int64(elements.count))
        case .dictionary(let entries): .integer(Int64(entries.count))
        default: nil
        }
    }

    /// Compares digits that have no zeros to spare.
    private static func isBelow(_ left: String, _ right: String) -> Bool {
        let isNegative = left.hasPrefix("-")
        guard isNegative == right.hasPrefix("-") else { return isNegative }
        let (low, high) = isNegative ? (right.utf8, left.utf8) : (left.utf8, right.utf8)
        let widths = [low, high].map { $0.prefix { $0 != UInt8(ascii: ".") }.count }
        return widths[0] == widths[1] ? low.lexicographicallyPrecedes(high) : widths[0] < widths[1]
    }
}

extension EnumType.RawValue {
    package var value: DefaultValue {
        switch self {
        case .string(let text): .string(text)
        case .integer(let number): .integer(number)
        }
    }
}
