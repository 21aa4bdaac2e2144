// Conditions compare what is inside a collection or struct as they do a column: text by its bytes, numbers by value.
extension _Datum {
    func isEqualInQueries(to other: _Datum) -> Bool {
        switch (self, other) {
        case (.text(let left), .text(let right)):
            left.hasSameBytes(as: right)
        case (.integer(let whole), .real(let real)), (.real(let real), .integer(let whole)):
            Double(exactly: whole) == real
        case (.array(let left), .array(let right)):
            left.elementsEqual(right) { $0.isEqualInQueries(to: $1) }
        case (.object(let left), .object(let right)):
            left.count == right.count
                && left.allSatisfy { key, value in
                    right.index(forKey: key).map {
                        right[$0].key.hasSameBytes(as: key) && right[$0].value.isEqualInQueries(to: value)
                    } ?? false
                }
        default:
            self == other
        }
    }

    /// Whether it is a collection or struct whose JSON can differ from an equal one's, as 0.0 does from -0.0.
    var holdsZero: Bool {
        switch self {
        case .array(let elements): elements.contains { $0 == .real(0) || $0.holdsZero }
        case .object(let members): members.values.contains { $0 == .real(0) || $0.holdsZero }
        default: false
        }
    }

    /// Whether it is neither nil nor JSON.
    var isScalar: Bool {
        switch self {
        case .integer, .real, .bool, .text, .blob: true
        case .null, .array, .object, .json: false
        }
    }

    var holdsCodable: Bool {
        switch self {
        case .json: true
        case .array(let elements): elements.contains(where: \.holdsCodable)
        case .object(let members): members.values.contains(where: \.holdsCodable)
        default: false
        }
    }

    var withUnsignedZeros: _Datum {
        switch self {
        case .real(0): .real(0)
        case .array(let elements): .array(elements.map(\.withUnsignedZeros))
        case .object(let members): .object(members.mapValues(\.withUnsignedZeros))
        default: self
        }
    }
}
