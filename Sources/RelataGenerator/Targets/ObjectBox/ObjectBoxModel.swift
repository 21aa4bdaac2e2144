import RelataSchema

/// The numbers by which ObjectBox knows a schema, and what an upgrade must do. ``ObjectBoxReplay`` works them out.
struct ObjectBoxModel {
    /// ObjectBox's name for a part of its model.
    struct ID: Equatable {
        var id: Int
        var uid: UInt64
    }

    struct Entity {
        var id: ID
        var name: String
        var rowID: ID
        var lastProperty: ID
        /// The last version for which the objects that exist must be rewritten or checked.
        var changedIn: Int?
    }

    struct Column {
        var id: ID
        var name: String
        var type: ObjectBoxType
        var index: ID?
        /// The property that keeps what a date's milliseconds do not.
        var exact: ID?
    }

    /// Where a relation's links are.
    struct Link {
        enum Storage {
            case key(Column)
            case table(ID)
        }

        var storage: Storage
        /// Whether they are stored with the class that the relation's owning end leads to.
        var isReversed: Bool
    }

    /// An attribute that the objects of earlier versions lack, and the value that they get.
    struct Addition {
        var version: Int
        var value: DefaultValue
    }

    /// A property that a version with steps drops or converts. Its values stay in the rows until those are written again.
    struct OldColumn {
        var version: Int
        var owner: Identity
        /// The identity of the attribute or the end, and its name in the version before.
        var member: (identity: Identity, name: String)
        var column: Column
        /// Free of declared types. Nil for a key.
        var type: ValueType?
        /// What it holds where nothing is stored, for a database from before that version.
        var initial: Addition?
    }

    /// A property that a step fills.
    struct Filled {
        var version: Int
        var owner: Identity
        var member: Member
        var column: Column
        /// Nil if every object needs a value; or else the tags of the classes that do.
        var requiredOf: [String]?
    }

    var oldColumns: [OldColumn] = []
    var filled: [Filled] = []
    /// Each is keyed by the identity of a class, an attribute, a struct's field or an end.
    var entities: [Identity: Entity] = [:]
    var columns: [Identity: Column] = [:]
    var orders: [Identity: Column] = [:]
    var fieldKeys: [Identity: String] = [:]
    var additions: [Identity: Addition] = [:]
    /// In the order of their versions.
    var fills: [(version: Int, fill: LoweredHierarchy.Fill)] = []
    /// In the order of their versions, each with the identity of its lowered class.
    var demands: [(version: Int, owner: Identity, demand: LoweredHierarchy.Demand)] = []
    /// What an earlier version may have left absent, nil or a removed case reads as.
    var fallbacks: [Identity: DefaultValue] = [:]
    /// By the identity of the owning end.
    var links: [Identity: Link] = [:]

    /// Entity 1 records the version of a database.
    var lastEntity: ID = ID(id: 1, uid: 1)
    var lastIndex: ID?
    var lastRelation: ID?
    /// One for each version. It tells a database of that version from one of another draft of it.
    var fingerprints: [UInt64] = []

    /// The links of `side`, and whether they are stored with its class.
    func link(of side: RelationSide) -> (storage: Link.Storage, isHere: Bool)? {
        links[side.owningEnd.identity].map { ($0.storage, $0.isReversed != side.isOwner) }
    }

    /// The property that holds a member of a key, unless another class does.
    func column(for member: Member, in schema: Schema) -> Column? {
        switch member {
        case .attribute(let attribute):
            return columns[attribute.identity]
        case .end(let end):
            guard case (.key(let column), true)? = link(of: schema.side(of: end)) else { return nil }
            return column
        }
    }
}
