import RelataYAML

/// Follows a class, struct or property through renames. Unique in a schema's whole history, and below 2^63.
package struct Identity: Hashable, Comparable, Sendable {
    package var rawValue: UInt64

    package init(rawValue: UInt64) {
        self.rawValue = rawValue
    }

    /// What a declaration has until it becomes part of a ``SchemaHistory``.
    package static let unassigned: Identity = Identity(rawValue: 0)

    package static func < (left: Identity, right: Identity) -> Bool {
        left.rawValue < right.rawValue
    }

    /// What sets and dictionaries call. An identity is a hash already, so one multiplication does for `Hasher`.
    package func _rawHashValue(seed: Int) -> Int {
        let product = (rawValue ^ UInt64(truncatingIfNeeded: seed)).multipliedFullWidth(by: 0x9E37_79B9_7F4A_7C15)
        return Int(truncatingIfNeeded: product.high ^ product.low)
    }
}

/// A kind of stored object.
package struct ModelClass: Annotated {
    package var name: String
    package var span: SourceSpan = .startOfFile
    package var identity: Identity = .unassigned
    package var annotations: Annotations = Annotations()
    /// Positions in ``Schema/classes``. Outside this module, ``Schema/parent(of:)`` and its like lead there.
    var parentIndex: Int?
    var childIndices: [Int] = []
    package var parentSpan: SourceSpan?
    /// Whether it has no objects of its own.
    package var isAbstract: Bool = false
    /// What the enum of the class and its descendants is called, if not by the derived name.
    package var familyName: Located<String>?
    /// The hierarchy that the class stands for, on a target without inheritance.
    package var lowered: LoweredHierarchy?
    /// Those that the class itself declares, as are its ends and keys.
    package var attributes: [Attribute] = []
    package var ends: [RelationEnd] = []
    /// From the class's `unique` and from each attribute's, without repeats.
    package var uniqueKeys: [PropertyKey] = []
    /// From the class's `indexes` and from each attribute's `index`, without repeats or those that equal a unique key.
    package var indexes: [PropertyKey] = []

    package init(name: String) {
        self.name = name
    }

    package var hasParent: Bool { parentIndex != nil }
    package var hasSubclasses: Bool { !childIndices.isEmpty }
    package var isInHierarchy: Bool { hasParent || hasSubclasses || isAbstract }
}

/// A value that a class or struct holds.
package struct Attribute: Property {
    /// A position in the schema's classes or structs, or the built-in type that has the field.
    enum Declarer {
        case modelClass(Int)
        case structure(Int)
        case scalar(Scalar)
    }

    package var name: String
    var declarer: Declarer
    package var span: SourceSpan = .startOfFile
    package var identity: Identity = .unassigned
    package var type: ValueType
    package var typeSpan: SourceSpan = .startOfFile
    /// As written, or empty for a required collection. An optional with no default has none here.
    package var defaultValue: DefaultValue?
    package var constraints: [Constraint] = []
    /// Whether a full-text search covers it.
    package var isSearchable: Bool = false
    /// Raw values that this version has given to other cases. What the version before stored under them is discarded.
    package var droppedCases: [EnumType.RawValue] = []
    package var annotations: Annotations = Annotations()

    init(name: String, of declarer: Declarer, type: ValueType) {
        self.name = name
        self.declarer = declarer
        self.type = type
    }

    /// The attribute under its own name and constraints with another type, and with no default, doc or history.
    package func bare(as type: ValueType) -> Attribute {
        var bare = Attribute(name: name, of: declarer, type: type)
        bare.constraints = constraints
        return bare
    }
}

/// One unique key or index. ``Schema/members(of:in:)`` gives its properties.
package struct PropertyKey: Sendable {
    indirect enum Position: Hashable, Sendable {
        /// Among the class's attributes.
        case attribute(Int)
        /// Among the class's ends: a to-one whose key the class holds.
        case end(Int)
        /// In the ancestor that has this position among the classes.
        case inherited(Int, Position)
    }

    let positions: [Position]
    package var span: SourceSpan

    init(_ positions: [Position], at span: SourceSpan) {
        self.positions = positions
        self.span = span
    }

    /// Whether it has several properties.
    package var isCompound: Bool { positions.count > 1 }
}
