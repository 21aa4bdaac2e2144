/// A default that has been checked against its attribute's type. That of a raw type is a value of its scalar.
package indirect enum DefaultValue: Hashable, Sendable {
    package struct Entry: Hashable, Sendable {
        package var key: String
        package var value: DefaultValue

        package init(key: String, value: DefaultValue) {
            self.key = key
            self.value = value
        }
    }

    case string(String)
    case integer(Int64)
    /// A finite `Double` or `Float`.
    case real(Double)
    case bool(Bool)
    case date(secondsSince1970: Double)
    case now
    case data([UInt8])
    /// In upper case, with hyphens.
    case uuid(String)
    case randomUUID
    /// ASCII text that `URL(string:)` accepts unchanged.
    case url(String)
    /// Digits with an optional minus sign and point, no exponent, and no zeros to spare.
    case decimal(String)
    /// The case's name, not its raw value.
    case enumCase(String)
    /// The elements of an array, or those of a set in the order in which they are stored.
    case array([DefaultValue])
    /// Sorted by key.
    case dictionary([Entry])
    /// Every field of a struct, `GeoPoint` or `File` by name, in declaration order.
    case structure([Entry])
    /// The nil of an optional.
    case null
}
