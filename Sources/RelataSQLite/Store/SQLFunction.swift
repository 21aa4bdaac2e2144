/// A function of your own for raw SQL. List it in ``StoreOptions/functions``.
///
/// ```swift
/// SQLFunction("initial") { (name: String) in String(name.prefix(1)) }
/// ```
public struct SQLFunction: Sendable {
    let name: String
    private let arity: Int32
    private let body: @Sendable ([_Datum]) throws -> _Datum

    /// A function whose arguments and result are stored as attributes of their types are. What it throws, the statement throws.
    public init<each Argument: StoredValue, Result: StoredValue>(
        _ name: String, _ body: @escaping @Sendable (repeat each Argument) throws -> Result
    ) {
        var arity: Int32 = 0
        for _ in repeat (each Argument).self { arity += 1 }
        self.name = name
        self.arity = arity
        self.body = { data in
            var place = 0
            func next<Value: StoredValue>(_: Value.Type) throws -> Value {
                place += 1
                do {
                    return try Value._decode(data[place - 1])
                } catch let error as ValueError {
                    throw error.storeError(.undecodableValue, property: "argument \(place) of '\(name)'")
                }
            }
            return try body(repeat try next((each Argument).self))._encode()
        }
    }

    func add(to connection: Connection) throws {
        try requireUsable(name)
        try connection.addFunction(name, arity: arity, body)
    }
}

/// An order of texts of your own, for `collated(by:)` and for raw SQL. List it in ``StoreOptions/collations``.
///
/// ```swift
/// SQLCollation("byLength") { $0.count < $1.count }
/// ```
public struct SQLCollation: Sendable {
    let name: String
    private let precedes: @Sendable (String, String) -> Bool

    /// A collation that sorts as `sorted(by: precedes)` would.
    public init(_ name: String, precedes: @escaping @Sendable (String, String) -> Bool) {
        self.name = name
        self.precedes = precedes
    }

    func add(to connection: Connection) throws {
        try requireUsable(name)
        try connection.addCollation(name, precedes: precedes)
    }
}

private func requireUsable(_ name: String) throws {
    guard name.isEmpty || name.utf8.count > 255 || name.utf8.contains(0) || name.lowercased().hasPrefix("relata_")
    else {
        return
    }
    throw StoreError(
        .misuse,
        "\(name.debugDescription) cannot name a function or collation: it must have 1 to 255 bytes, and not begin with 'relata_'"
    )
}
