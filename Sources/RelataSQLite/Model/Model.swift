/// A generated struct that stands for one row of a class's table.
///
/// Requirements that begin with an underscore are for generated code and the runtime alone.
public protocol Model: Sendable, Hashable, Codable, Identifiable {
    /// The store whose schema declares this class.
    associatedtype _Store: Store
    /// What `$0` is in a query's closures.
    associatedtype Fields: Sendable

    /// The object's identity, or ``RowID/unsaved`` until it is inserted.
    var rowID: RowID<Self> { get set }

    static var _name: String { get }
    /// The name, after `=` for a struct whose class has subclasses.
    static var _classKey: String { get }
    /// The stored properties after `rowID`, in the order in which they are read and bound.
    static var _properties: [String] { get }
    /// The key path of each of those, in the same order. A family lists those that all of its cases have.
    static var _keyPaths: [PartialKeyPath<Self>] { get }
    static func _fields(at path: _FieldPath) -> Fields

    /// For a family, the struct of each case.
    static var _cases: [any Model.Type] { get }
    /// The position among those of the case that `object` has.
    static func _case(of object: Self) -> Int

    /// Throws for the first constraint that `object` breaks, among those of the properties that `isChecked` takes.
    static func _validate(_ object: Self, where isChecked: (String) -> Bool) throws
    static var _hasConstraints: Bool { get }
    /// For each attribute, the last version after which its stored values must be held against its constraints.
    static var _checkedIn: [String: Int] { get }

    init(_row: inout _Row) throws
    func _bind(to bindings: inout _Bindings)
}

extension Model {
    /// For the runtime: the name, for a class that has no subclasses and for a family.
    public static var _classKey: String { _name }
    /// For the runtime: none, for a struct.
    public static var _cases: [any Model.Type] { [] }
    /// For the runtime: of no meaning for a struct.
    @inlinable
    public static func _case(of object: Self) -> Int { 0 }
    /// For the runtime: does nothing, for a class that has no constraints.
    @inlinable
    public static func _validate(_ object: Self, where isChecked: (String) -> Bool) throws {}
    /// For the runtime: false, for a class that has no constraints.
    public static var _hasConstraints: Bool { false }
    /// For the runtime: none, for a model from a template that does not list them.
    public static var _keyPaths: [PartialKeyPath<Self>] { [] }
    /// For the runtime: none, for a class whose constraints have not been tightened.
    public static var _checkedIn: [String: Int] { [:] }

    /// Every object of this class, oldest first.
    public static var all: Query<Self> { Query(Selection(className: _classKey)) }

    /// The objects that meet a condition: `Student.where { $0.name.hasPrefix("A") }`.
    public static func `where`(_ condition: (Fields) -> some ConditionConvertible) -> Query<Self> {
        all.where(condition)
    }

    /// Every object, sorted: `Student.order { $0.name.descending }`.
    public static func order(by key: (Fields) -> some SortKey) -> Query<Self> {
        all.order(by: key)
    }

    /// The name of the attribute or key at `keyPath`, if it is one.
    static func _property(at keyPath: PartialKeyPath<Self>) -> String? {
        // The properties of every case begin with those that the whole family has.
        zip(_keyPaths, (_cases.first ?? self)._properties).first { $0.0 == keyPath }?.1
    }
}

/// The identity of `object`, which must have been inserted.
@inlinable
func savedID<Object: Model>(of object: Object) throws -> Int64 {
    try savedID(object.rowID)
}

@inlinable
func savedID<Object: Model>(_ rowID: RowID<Object>) throws -> Int64 {
    guard rowID != .unsaved else { throw StoreError.unsaved(Object._name) }
    return rowID.rawValue
}
