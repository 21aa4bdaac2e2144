// A missing key takes its attribute's constant default, which the layout holds. Inside a struct that is the second
// try, so that whatever the struct's own `Decodable` conformance accepts is read as it says.

extension KeyedDecodingContainer<PropertyKey> {
    /// - Parameter description: Is called only if a key is missing.
    func decodeProperty<Value: StoredValue>(_ name: String, description: () throws -> (StoredAttribute?, Layout)) throws
        -> Value
    {
        let key = PropertyKey(stringValue: name)
        let isMissing = !contains(key)
        if isMissing, Value.isOptional { return try Value._decode(.null) }
        // "now" is no date and "random" no UUID, so those defaults never apply.
        if isMissing, let datum = try description().0?.defaultValue, let value = try? Value._decode(inner: datum) {
            return value
        }
        do {
            return try decode(Value.self, forKey: key)
        } catch DecodingError.keyNotFound(let missing, let context) where !isMissing {
            guard case (let attribute?, let layout) = try description(),
                let fields = layout.fields(inside: attribute.type)
            else { throw DecodingError.keyNotFound(missing, context) }
            return try Value.decode(
                from: superDecoder(forKey: key), filling: StructShape(fields: fields, layout: layout))
        }
    }
}

/// The fields of the struct that a value is, or that its collections hold.
struct StructShape {
    let fields: [StoredAttribute]
    let layout: Layout
}

/// Gives a struct's initialiser its fields from a decoder.
struct StructDecoder {
    let container: KeyedDecodingContainer<PropertyKey>
    let shape: StructShape

    func read<Value: StoredValue>(_ storedName: String) throws -> Value {
        let field = shape.fields.first { $0.storedName == storedName }
        return try container.decodeProperty(field?.name ?? storedName) { (field, shape.layout) }
    }
}

private protocol StructHolder {
    init(from decoder: any Decoder, filling shape: StructShape) throws
}

extension StoredValue {
    fileprivate static func decode(from decoder: any Decoder, filling shape: StructShape) throws -> Self {
        var value: Self?
        if let type = self as? any StoredStruct.Type {
            let fields = StructDecoder(container: try decoder.container(keyedBy: PropertyKey.self), shape: shape)
            value = try type.init(_fields: _StructFields(decoding: fields)) as? Self
        } else if let type = self as? any StructHolder.Type {
            value = try type.init(from: decoder, filling: shape) as? Self
        }
        return try value ?? Self(from: decoder)
    }
}

extension Optional: StructHolder where Wrapped: StoredValue {
    fileprivate init(from decoder: any Decoder, filling shape: StructShape) throws {
        self = try decoder.singleValueContainer().decodeNil() ? nil : Wrapped.decode(from: decoder, filling: shape)
    }
}

extension Array: StructHolder where Element: StoredValue {
    fileprivate init(from decoder: any Decoder, filling shape: StructShape) throws {
        var container = try decoder.unkeyedContainer()
        self = []
        while !container.isAtEnd { append(try Element.decode(from: container.superDecoder(), filling: shape)) }
    }
}

extension Dictionary: StructHolder where Key == String, Value: StoredValue {
    fileprivate init(from decoder: any Decoder, filling shape: StructShape) throws {
        let container = try decoder.container(keyedBy: PropertyKey.self)
        self = [:]
        for key in container.allKeys {
            self[key.stringValue] = try Value.decode(from: container.superDecoder(forKey: key), filling: shape)
        }
    }
}

extension Layout {
    fileprivate func fields(inside type: StoredType) -> [StoredAttribute]? {
        switch type {
        case .structure(let name): structs[name]
        case .array(let inner), .dictionary(let inner), .optional(let inner): fields(inside: inner)
        default: nil
        }
    }
}

private let parsedLayouts = Locked<[ObjectIdentifier: Layout]>([:])

extension Model {
    static var currentLayout: Layout {
        get throws {
            try parsedLayouts.withLock { layouts in
                let key = ObjectIdentifier(_Store.self)
                let layout =
                    try layouts[key] ?? LayoutParser.parse(_Store._layouts.last ?? "", from: "the generated store")
                layouts[key] = layout
                return layout
            }
        }
    }
}
