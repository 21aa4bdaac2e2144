import Foundation

/// It cannot fail, and its `Codable` is not that of its raw value.
public nonisolated struct Speed: RawRepresentable, Codable, Hashable, Sendable {
    /// How many times faster.
    public let rawValue: Double

    /// Any number will do.
    public init(rawValue: Double) { self.rawValue = rawValue }
    /// Reads a list of one.
    public init(from decoder: any Decoder) throws { rawValue = try [Double](from: decoder)[0] }
    /// Writes a list of one.
    public func encode(to encoder: any Encoder) throws { try [rawValue].encode(to: encoder) }
}

/// It refuses empty text too, so nothing can stand in for one.
public nonisolated struct Handle: RawRepresentable, Codable, Hashable, Sendable {
    /// A later release of the type may accept less.
    nonisolated(unsafe) static var banned: String = ""

    /// The name after its `@`.
    public let rawValue: String

    /// Nil without the `@`.
    public init?(rawValue: String) {
        guard rawValue.hasPrefix("@"), rawValue != Self.banned else { return nil }
        self.rawValue = rawValue
    }

    init(_ name: String) { rawValue = "@" + name }
}

/// Swift would encode it as an object.
public nonisolated struct Token: RawRepresentable, Codable, Hashable, Sendable {
    /// The identifier.
    public let rawValue: UUID
    /// Any will do.
    public init(rawValue: UUID) { self.rawValue = rawValue }
}

/// Its stored text does not sort as it does.
public nonisolated struct Cost: RawRepresentable, Codable, Hashable, Sendable {
    /// The amount.
    public let rawValue: Decimal
    /// Any will do.
    public init(rawValue: Decimal) { self.rawValue = rawValue }
}

/// Bytes have two stored forms.
public nonisolated struct Digest: RawRepresentable, Codable, Hashable, Sendable {
    /// The bytes.
    public let rawValue: Data
    /// Any will do.
    public init(rawValue: Data) { self.rawValue = rawValue }
}

/// It holds what a `Double`, or a server, would change.
public nonisolated struct Chapter: Codable, Hashable, Sendable {
    var title: String
    var size: UInt64 = .max
    var exact: Decimal = Decimal(string: "0.12345678901234567") ?? 0
    var start: Date = Date(timeIntervalSinceReferenceDate: 0.1 + 0.2)
    var extras: [String: Double] = ["$a.b": .infinity, "zero": -0.0]
}

/// Its JSON is text, which can look like other JSON.
public nonisolated struct Note: Codable, Hashable, Sendable {
    var text: String

    init(_ text: String) { self.text = text }
    /// Reads the text alone.
    public init(from decoder: any Decoder) throws { text = try String(from: decoder) }
    /// Writes the text alone.
    public func encode(to encoder: any Encoder) throws { try text.encode(to: encoder) }
}
