/// Stored as a sorted array, so that equal sets have equal text.
extension Set: StoredValue where Element: SortableValue {
    /// For generated code: the value that `datum` stores.
    public static func _decode(_ datum: _Datum) throws -> Set<Element> {
        Set(try [Element]._decode(datum))
    }

    /// For generated code: the stored form of the value.
    public func _encode() throws -> _Datum {
        .set(of: try map { try $0._encode() }, areDecimals: Element.isCollated)
    }
}

extension _Datum {
    /// An array of the elements in their order, without repeats.
    static func set(of elements: [_Datum], areDecimals: Bool) -> _Datum {
        var seen: Set<_Datum> = []
        return .array(elements.filter { seen.insert($0).inserted }.sorted { $0.precedes($1, asDecimal: areDecimals) })
    }

    private func precedes(_ other: _Datum, asDecimal: Bool) -> Bool {
        switch (self, other) {
        case (.integer(let left), .integer(let right)): left < right
        case (.real(let left), .real(let right)): left < right
        case (.bool(let left), .bool(let right)): !left && right
        case (.blob(let left), .blob(let right)): left.lexicographicallyPrecedes(right)
        case (.text(var left), .text(var right)) where asDecimal:
            left.withUTF8 { left in right.withUTF8 { DecimalText.compare(.init(left), .init($0)) < 0 } }
        case (.text(let left), .text(let right)): left.utf8.lexicographicallyPrecedes(right.utf8)
        default: false
        }
    }
}
