import RelataSchema

/// Makes uids and fingerprints. Databases hold them, so neither this nor what is fed to it can ever change.
struct ObjectBoxHash {
    /// Keeps apart the several numbers that come from one identity.
    enum Purpose: UInt64 {
        case entity = 1
        case rowID = 2
        case property = 3
        case exactDate = 4
        case index = 5
        case relation = 6
        case order = 7
        case field = 8
        case uniqueKey = 9
        case step = 10
    }

    private var state: UInt64 = 0

    init(_ purpose: Purpose, _ identity: Identity, _ numbers: UInt64...) {
        add(purpose.rawValue)
        add(identity.rawValue)
        for number in numbers { add(number) }
    }

    /// 63 bits, and above the uids of the entity that records the version.
    var value: UInt64 { max(state >> 1, 5) }

    /// One round of SplitMix64.
    mutating func add(_ number: UInt64) {
        state = (state ^ number) &+ 0x9E37_79B9_7F4A_7C15
        state = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
        state = (state ^ (state >> 27)) &* 0x94D0_49BB_1331_11EB
        state ^= state >> 31
    }

    mutating func add(_ text: String) {
        for byte in text.utf8 { add(UInt64(byte)) }
    }

    mutating func add(_ cardinality: Cardinality) {
        switch cardinality {
        case .many: add(0)
        case .optional: add(1)
        case .required: add(2)
        }
    }

    /// Leaves out the names of enums and structs, which can change within a version.
    mutating func add(_ type: ValueType, in schema: Schema) {
        switch type {
        case .scalar(let scalar), .raw(_, let scalar):
            add(scalar.rawValue)
        case .codable:
            add("<")
        case .set(let inner):
            add("{")
            add(inner, in: schema)
        case .enumeration(let name):
            add(schema.enums[named: name]?.rawType == .int ? "#" : "\"")
        case .structure(let name):
            add(schema.structs[named: name]?.identity.rawValue ?? 0)
        case .array(let inner):
            add("[")
            add(inner, in: schema)
        case .dictionary(let inner):
            add(":")
            add(inner, in: schema)
        case .optional(let inner):
            add("?")
            add(inner, in: schema)
        }
    }
}
