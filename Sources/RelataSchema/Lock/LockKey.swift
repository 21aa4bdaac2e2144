/// Every key that the format of a lock file defines. The raw values are a stored format.
enum LockKey: String, CaseIterable {
    case version, requires, name, enums, types, structs, classes, options, renames, dropped, steps
    case id, storedAs, renamedFrom, importedFrom, `as`, column
    case raw, codable, inherits, abstract, attributes, relations, unique, indexes
    case type, `default`, droppedCases, sources, filledBy, replaces, searchable
    case min, max, minLength, maxLength, pattern
    case kind, inverse, deleteRule, ordered, owner, key
    case cloudKit, minimumOS, user

    /// Those that can stand in one kind of map.
    struct Group: ExpressibleByArrayLiteral {
        private var bits: UInt64 = 0

        init(arrayLiteral keys: LockKey...) {
            for key in keys { insert(key) }
        }

        func contains(_ key: LockKey) -> Bool { bits & key.bit != 0 }
        func contains(_ other: Group) -> Bool { other.bits & ~bits == 0 }
        mutating func insert(_ key: LockKey) { bits |= key.bit }
    }

    /// Tells the key that some bytes spell, without making a string of them.
    struct Finder {
        /// The spellings of all keys, one after another.
        private var spellings: [UInt8] = []
        /// By ``slot(of:)``, and then in the next free place.
        private var slots: [(key: LockKey, spelling: Range<Int>)?] = Array(repeating: nil, count: 512)

        init() {
            for key in allCases {
                let bytes = Array(key.rawValue.utf8)
                var slot = bytes.withUnsafeBufferPointer(Self.slot)
                while slots[slot] != nil { slot += 1 }
                slots[slot] = (key, spellings.count..<spellings.count + bytes.count)
                spellings += bytes
            }
        }

        func key(spelled bytes: UnsafeBufferPointer<UInt8>) -> LockKey? {
            var slot = Self.slot(of: bytes)
            while let (key, spelling) = slots[slot] {
                if spelling.count == bytes.count,
                    bytes.indices.allSatisfy({ bytes[$0] == spellings[spelling.lowerBound + $0] })
                {
                    return key
                }
                slot += 1
            }
            return nil
        }

        private static func slot(of bytes: UnsafeBufferPointer<UInt8>) -> Int {
            (Int(bytes.first ?? 0) &* 11 &+ bytes.count) & 0xFF
        }
    }

    /// An enum with no payloads is stored as its position among the cases, of which there are fewer than 64.
    private var bit: UInt64 { 1 &<< UInt64(unsafeBitCast(self, to: UInt8.self)) }
}
