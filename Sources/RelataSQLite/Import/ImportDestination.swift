/// The empty tables of a schema's first version, as RelataImport needs to know them.
@_spi(Import)
public final class ImportDestination {
    /// What `importedFrom` says: `name`, `as` and `column`.
    public typealias Origin = [String: String]

    /// A class.
    public struct Class {
        /// Its name, and that of its table.
        public let name: String, table: String
        /// Its ancestors from the root down, and then itself.
        public let lineage: [String]
        /// What its table's class column holds for it, if there is one.
        public let tag: (column: String, value: String)?
        /// Whether it has no objects of its own.
        public let isAbstract: Bool
        /// What it is in the source.
        public let origin: Origin
        /// Those that it declares itself.
        public let attributes: [Attribute]
    }

    /// An attribute of a class, or a field of a struct.
    public struct Attribute {
        /// What it holds.
        public enum Kind {
            /// By the name of the type.
            case scalar(String)
            case enumeration(hasIntegers: Bool)
            case structure([Attribute])
            /// A collection or a codable type.
            case json
        }

        /// Its name, and that of its column or member.
        public let name: String, storedName: String
        /// What it holds.
        public let kind: Kind
        /// Whether it can be nil, and whether it has a default.
        public let isOptional: Bool, hasDefault: Bool
        /// What it is in the source.
        public let origin: Origin
        fileprivate let stored: StoredAttribute
    }

    /// One side of a relation.
    public struct Side {
        /// The class on this side, and the quoted column that holds its identity in the relation's table.
        public let className: String, column: String
        /// The end that this class declares, if it does.
        public let end: (name: String, origin: Origin)?
        /// Whether one of its objects has one link at most.
        public let isToOne: Bool
        /// The quoted column that orders the links of one of its objects, if they have an order.
        public let orderColumn: String?
    }

    /// A relation.
    public struct Relation {
        /// The side that stores it, and the other.
        public let owner: Side, target: Side
        /// Nil if the owner's own table holds a key.
        public let linkTable: String?
        /// Whether every owner must have a target.
        public let isRequired: Bool
    }

    /// Every class.
    public let classes: [Class]
    /// Every relation.
    public let relations: [Relation]
    private let layout: Layout
    private let connection: Connection
    /// From tables that a step has written, whose every value is checked.
    private let check: LayoutChange

    /// The connection, in a write transaction with foreign keys off.
    public var handle: OpaquePointer { connection.handle }
    /// The file's absolute path.
    public var path: String { connection.path }

    init(_ layout: Layout, on connection: Connection) {
        func attribute(_ stored: StoredAttribute) -> Attribute {
            let kind: Attribute.Kind =
                switch stored.type.unwrapped {
                case .scalar(let scalar): .scalar(scalar.rawValue)
                case .enumeration(let name): .enumeration(hasIntegers: layout.enums[name]?.hasIntegers == true)
                case .structure(let name): .structure((layout.structs[name] ?? []).map(attribute))
                default: .json
                }
            return Attribute(
                name: stored.name, storedName: stored.storedName, kind: kind, isOptional: stored.type.isOptional,
                hasDefault: stored.defaultValue != nil, origin: stored.importedFrom, stored: stored)
        }
        func side(_ traversal: Traversal) -> Side {
            Side(
                className: traversal.source.name, column: traversal.sourceColumn,
                end: traversal.end.map { ($0.name, $0.importedFrom) }, isToOne: traversal.isToOne,
                orderColumn: traversal.position)
        }
        self.layout = layout
        self.connection = connection
        classes = layout.classes.map { stored in
            Class(
                name: stored.name, table: stored.table, lineage: stored.lineage.map(\.name),
                tag: stored.isInHierarchy ? stored.ownClass.map { (StoredClass.classColumn, $0.tag) } : nil,
                isAbstract: stored.ownClass == nil, origin: stored.importedFrom,
                attributes: stored.attributes.map(attribute))
        }
        relations = layout.relations.map {
            Relation(
                owner: side($0.forward), target: side($0.backward), linkTable: $0.isKey ? nil : $0.storedName,
                isRequired: $0.isRequired)
        }
        let unchecked = Layout(
            json: layout.json, schemaName: layout.schemaName, version: layout.version, enums: layout.enums,
            structs: layout.structs, classes: layout.classes, relations: layout.relations, steps: [],
            scaffold: Scaffold())
        check = LayoutChange(from: unchecked, to: layout)
    }

    /// `datum` in the one form in which a model would store it, or nil if it is no value of the attribute.
    ///
    /// With no datum, that is the attribute's default.
    public func value(of attribute: Attribute, from datum: _Datum?) -> _Datum? {
        guard let datum else { return try? check.value(of: attribute.stored, from: nil, holding: .null) }
        if attribute.stored.type.unwrapped == .codable {
            guard case .text(let json) = datum else {
                return datum == .null ? nil : (try? datum.json()).map(_Datum.json)
            }
            return try? .json(JSONParser.parse(json).json())
        }
        guard (try? hasOnlyKnownFields(datum, attribute.stored.type)) == true else { return nil }
        return try? check.value(of: attribute.stored, from: attribute.stored, holding: datum)
    }

    private func hasOnlyKnownFields(_ datum: _Datum, _ type: StoredType) throws -> Bool {
        guard datum != .null else { return true }
        return switch type.unwrapped {
        case .array(let element): try datum.elements().allSatisfy { try hasOnlyKnownFields($0, element) }
        case .dictionary(let element): try datum.members().values.allSatisfy { try hasOnlyKnownFields($0, element) }
        case .structure(let name):
            try datum.members().allSatisfy { key, value in
                try layout.structs[name]?.first { $0.storedName == key }.map { try hasOnlyKnownFields(value, $0.type) }
                    ?? false
            }
        default: true
        }
    }

    /// Sets a parameter of one of the connection's statements.
    public func bind(_ datum: _Datum, to statement: OpaquePointer, at index: Int32) throws {
        do {
            try datum.bind(to: statement, at: index)
        } catch let error as ValueError {
            throw StoreError.importFailed(error.reason)
        }
    }

    /// The error for a call on the connection that has just returned `status`.
    public func failure(_ status: Int32) -> StoreError { connection.failure(status) }

    /// Makes the identities that `model` gives from now on greater than `rowID`.
    public func retireIdentities(of model: Class, upTo rowID: Int64) throws {
        try connection.raiseSequence(of: model.table, to: rowID)
    }

    /// Call it once all rows are in. It stops at the first two objects that share a unique key, and returns those.
    public func createIndexes() throws -> (className: String, first: Int64, second: Int64, properties: [String])? {
        for index in layout.tables.flatMap(\.indexes) {
            do {
                try connection.run(index.sql)
            } catch let error as StoreError where error.code == .uniqueViolation {
                guard let pair = try Duplicates(under: index, of: layout, on: connection) else {
                    throw StoreError.importFailed(
                        "an object is linked twice in '\(index.table)', where it can have one owner")
                }
                let name = try connection.className(of: pair.second, inTableOf: pair.stored) ?? pair.stored.name
                return (name, pair.first, pair.second, pair.properties)
            }
        }
        return nil
    }
}
