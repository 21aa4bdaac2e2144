import RelataSQLite
import TestSupport

/// Stands for any class where the store needs no more than an identity.
struct Stand: Model {
    typealias _Store = Lineage.Store

    @TaskLocal static var _name: String = ""
    static var _properties: [String] { [] }

    var rowID: RowID<Stand>
    var id: RowID<Stand> { rowID }

    init(_ id: Int) { rowID = RowID(rawValue: Int64(id)) }
    init(_row row: inout _Row) throws { rowID = try row.read() }
    static func _fields(at path: _FieldPath) {}
    func _bind(to bindings: inout _Bindings) {}
}
