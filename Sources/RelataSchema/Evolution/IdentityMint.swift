/// Makes the identities of whatever first appears in one version.
///
/// An identity depends on nothing but that version, the parent and the name, so editing one part of a draft moves no
/// other part's.
struct IdentityMint {
    /// Keeps apart an attribute and an end that have one name. The raw values are hashed.
    private enum Kind: UInt64 {
        case modelClass = 1
        case structure = 2
        case attribute = 3
        case end = 4
    }

    private let version: Int
    private let isTaken: (Identity) -> Bool
    private(set) var minted: Set<Identity> = []

    /// - Parameter isTaken: Whether an earlier version has used an identity.
    init(version: Int, isTaken: @escaping (Identity) -> Bool = { _ in false }) {
        self.version = version
        self.isTaken = isTaken
    }

    /// Gives an identity to every declaration of `schema` that has none.
    mutating func complete(_ schema: inout Schema) {
        minted.reserveCapacity(
            schema.classes.indices.reduce(0) {
                $0 + 1 + schema.classes[$1].attributes.count + schema.classes[$1].ends.count
            })
        for index in schema.classes.indices {
            complete(&schema.classes[index])
        }
        var structs = Array(schema.structs)
        for index in structs.indices {
            complete(&structs[index], as: .structure, in: .unassigned)
            let parent = structs[index].identity
            complete(&structs[index].attributes, as: .attribute, in: parent)
        }
        schema.structs = NamedList(structs)
    }

    private mutating func complete(_ modelClass: inout ModelClass) {
        complete(&modelClass, as: .modelClass, in: .unassigned)
        complete(&modelClass.attributes, as: .attribute, in: modelClass.identity)
        complete(&modelClass.ends, as: .end, in: modelClass.identity)
    }

    private mutating func complete(_ members: inout [some Evolving], as kind: Kind, in parent: Identity) {
        for index in members.indices where members[index].identity == .unassigned {
            complete(&members[index], as: kind, in: parent)
        }
    }

    private mutating func complete(_ declaration: inout some Evolving, as kind: Kind, in parent: Identity) {
        guard declaration.identity == .unassigned else { return }
        var hash = StableHash()
        hash.add(UInt64(version))
        hash.add(parent.rawValue)
        hash.add(kind.rawValue)
        var name = declaration.name
        name.withUTF8 { hash.add($0) }
        repeat {
            declaration.identity = Identity(rawValue: hash.value >> 1)
            hash.add(0)
        } while declaration.identity == .unassigned || isTaken(declaration.identity)
            || !minted.insert(declaration.identity).inserted
    }
}
