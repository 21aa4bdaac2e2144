import RelataYAML

/// What a class or property can have and mostly has not. It is kept out of line, since declarations are copied
/// all the time, and a copy pays for every field.
package struct Annotations: Sendable {
    fileprivate struct Values {
        var doc: String?
        var storedAs: Located<String>?
        var renamedFrom: Located<String>?
        var importedFrom: ImportOrigin?
        var sources: [Identity] = []
        var filling: Filling?
    }

    private enum Storage {
        case empty
        indirect case filled(Values)
    }

    private var storage: Storage = .empty

    fileprivate func read<Value>(_ value: (Values) -> Value?) -> Value? {
        if case .filled(let values) = storage { value(values) } else { nil }
    }

    /// - Parameter isEmpty: Whether the value that `change` sets is the one that goes without saying.
    fileprivate mutating func write(isEmpty: Bool, _ change: (inout Values) -> Void) {
        if isEmpty, case .empty = storage { return }
        var values = read { $0 } ?? Values()
        change(&values)
        storage = .filled(values)
    }
}

/// A class, an attribute or an end.
package protocol Annotated: Named {
    var annotations: Annotations { get set }
}

extension Annotated {
    package var doc: String? {
        get { annotations.read { $0.doc } }
        set { annotations.write(isEmpty: newValue == nil) { $0.doc = newValue } }
    }

    package var storedAs: Located<String>? {
        get { annotations.read { $0.storedAs } }
        set { annotations.write(isEmpty: newValue == nil) { $0.storedAs = newValue } }
    }

    package var renamedFrom: Located<String>? {
        get { annotations.read { $0.renamedFrom } }
        set { annotations.write(isEmpty: newValue == nil) { $0.renamedFrom = newValue } }
    }

    package var importedFrom: ImportOrigin? {
        get { annotations.read { $0.importedFrom } }
        set { annotations.write(isEmpty: newValue == nil) { $0.importedFrom = newValue } }
    }

    package var storedName: String { storedAs?.value ?? name }
}

/// An attribute or an end.
package protocol Property: Annotated {}

extension Property {
    /// Properties of the version before, besides its own earlier form, whose values it takes as it moves in a hierarchy.
    package var sources: [Identity] {
        get { annotations.read { $0.sources } ?? [] }
        set { annotations.write(isEmpty: newValue.isEmpty) { $0.sources = newValue } }
    }

    package var filling: Filling? {
        get { annotations.read { $0.filling } }
        set { annotations.write(isEmpty: newValue == nil) { $0.filling = newValue } }
    }
}
