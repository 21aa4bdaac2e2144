@_spi(Import) import RelataSQLite
import RelataSources

typealias DestinationClass = ImportDestination.Class
typealias DestinationAttribute = ImportDestination.Attribute

/// Says where one kind of source keeps what a schema describes.
protocol SourceMap {
    /// How the source holds a date that is a number, where `importedFrom` does not say.
    var usualDates: DateEncoding { get }
    /// The tables that hold the user's data.
    var dataTables: [SourceTable] { get }

    /// Nil if the source has no such objects, or if they are left behind. So for the next two.
    func rows(of model: DestinationClass) throws -> ClassRows?
    func value(of attribute: DestinationAttribute, in model: DestinationClass) throws -> ValuePlace?
    /// Where the links of `side` are, seen from it. A one-to-one can be in two places, of which the first counts more.
    func links(of side: ImportDestination.Side, to other: ImportDestination.Side) throws -> [LinkPlace]

    /// The sets of a table's rows that can each go to a class, with what `leavingBehind` calls each.
    func parts(of table: SourceTable) throws -> [(name: String, filter: String?)]
    /// What `leavingBehind` calls a column. Nil for one that holds nothing of the user's.
    func name(of column: SourceTable.Column, in table: SourceTable) -> String?
}

/// The rows of a table that are the objects of one class.
struct ClassRows {
    var table: SourceTable
    /// A test of a row, with no alias.
    var filter: String?
    /// What messages call them.
    var name: String
}

/// Where a row has the value of an attribute.
indirect enum ValuePlace {
    /// A column, and for one of Core Data's external binaries the folder of their files.
    case column(String, externalFolder: String? = nil)
    /// For each field of a struct, in order.
    case fields([ValuePlace?])

    var columns: [String] {
        switch self {
        case .column(let name, _): [name]
        case .fields(let places): places.flatMap { $0?.columns ?? [] }
        }
    }
}

/// A table whose rows each link two objects.
struct LinkPlace {
    struct End {
        /// The column that names the object. Nil if the row is the object.
        var column: String?
        /// What that column refers to, if not the primary key.
        var targetColumn: String?
        /// The column that orders this object's links.
        var order: String?
    }

    var table: SourceTable
    var near: End
    var far: End
    /// Whether it only repeats the links of another place, as far as the source is sound.
    var isMirror: Bool = false

    var reversed: LinkPlace { LinkPlace(table: table, near: far, far: near, isMirror: isMirror) }
    var columns: [String] { [near.column, far.column, near.order, far.order].compactMap { $0 } }
}

/// What the caller has listed as `leavingBehind`.
struct LeftBehind {
    private let names: Set<String>

    init(_ names: [String]) {
        self.names = Set(names.map(\.sqlFolded))
    }

    func has(_ name: String) -> Bool { names.contains(name.sqlFolded) }
}

extension ImportDestination.Class {
    var sourceName: String { origin["name"] ?? name }
}

extension ImportDestination.Attribute {
    var sourceName: String { origin["name"] ?? name }
}
