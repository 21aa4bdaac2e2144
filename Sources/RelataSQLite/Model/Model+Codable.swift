// Models are coded by the same generated code that reads and binds their rows. The result is what Swift would
// synthesise, without the type of keys and two long functions for each class, which take it longest to compile.
extension Model {
    /// Reads each property under its own name.
    ///
    /// A missing `rowID` means an unsaved object, a missing optional nil, and any other attribute its constant default.
    public init(from decoder: any Decoder) throws {
        var row = _Row(decoding: PropertyDecoder(try decoder.container(keyedBy: PropertyKey.self), for: Self.self))
        try self.init(_row: &row)
    }

    /// Writes each property that is not nil under its own name.
    public func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: PropertyKey.self)
        try container.encode(rowID, forKey: PropertyKey(stringValue: StoredClass.rowID))
        let properties = PropertyEncoder(container, names: Self._properties)
        var bindings = _Bindings(to: .encoder(.passUnretained(properties)))
        withExtendedLifetime(properties) { _bind(to: &bindings) }
        if let failure = bindings.failure { throw failure.error }
    }
}

struct PropertyKey: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(stringValue: String) {
        self.stringValue = stringValue
    }

    init?(intValue: Int) { nil }
}

@usableFromInline
final class PropertyDecoder {
    private let container: KeyedDecodingContainer<PropertyKey>
    private let model: any Model.Type
    private let names: [String]

    init(_ container: KeyedDecodingContainer<PropertyKey>, for model: any Model.Type) {
        self.container = container
        self.model = model
        self.names = model._properties
    }

    /// - Parameter place: 0 for `rowID`, and then the properties in turn.
    @usableFromInline
    func decode<Value: StoredValue>(at place: Int32) throws -> Value {
        let name = place == 0 ? StoredClass.rowID : names[Int(place) - 1]
        if place == 0, !container.contains(PropertyKey(stringValue: name)) { return try Value._decode(.integer(0)) }
        return try container.decodeProperty(name) {
            let layout = try model.currentLayout
            return (try layout.storedClass(named: model._classKey).attribute(named: name), layout)
        }
    }
}

@usableFromInline
final class PropertyEncoder {
    private var container: KeyedEncodingContainer<PropertyKey>
    private let names: [String]

    init(_ container: KeyedEncodingContainer<PropertyKey>, names: [String]) {
        self.container = container
        self.names = names
    }

    @usableFromInline
    func encode<Value: StoredValue>(_ value: Value, at place: Int32) throws {
        if Value.isOptional, try value == Value._decode(.null) { return }
        try container.encode(value, forKey: PropertyKey(stringValue: names[Int(place)]))
    }
}

extension StoredValue {
    static var isOptional: Bool { Self.self != _Wrapped.self }
}
