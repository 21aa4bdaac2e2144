nonisolated extension SchemaStore {
    /// Which classes of a hierarchy have each property, and which each relation leads to.
    ///
    /// A class goes by its tag, which is what storage holds for it, and a property by its label: `Item.duration`. A tag
    /// that only a later version knows breaks no rule. Nothing changes the rules once they are made, so threads share them.
    nonisolated struct _ClassRules: @unchecked Swift.Sendable {
        /// A rule that an object breaks.
        nonisolated struct Fault {
            /// Whether it lacks a value that its class requires. If not, its class is the wrong one.
            let isMissingValue: Swift.Bool
            let description: Swift.String
            let label: Swift.String

            var className: Swift.String { Swift.String(label.prefix { $0 != "." }) }
            var propertyName: Swift.String { Swift.String(label.drop { $0 != "." }.dropFirst()) }
        }

        /// A relation as one of its classes sees it. A side that declares no end has no label.
        typealias Side = (near: Swift.String?, far: Swift.String?)

        private nonisolated struct Reader {
            let tag: (Swift.AnyObject) -> Swift.String?
            var values: [(label: Swift.String, isPresent: (Swift.AnyObject) -> Swift.Bool)] = []
        }

        /// The names of the classes that stand for hierarchies.
        var roots: Swift.Set<Swift.String> = []
        /// The name of each tag's class.
        var names: [Swift.String: Swift.String] = [:]
        /// For a property that not every class has or requires: the classes that have it, and whether each requires it.
        var holders: [Swift.String: [Swift.String: Swift.Bool]] = [:]
        /// For an end that leads to a subclass: the classes that it accepts.
        var targets: [Swift.String: Swift.Set<Swift.String>] = [:]
        private var readers: [Swift.ObjectIdentifier: Reader] = [:]

        init() {}

        mutating func readTag<Model: Swift.AnyObject>(with read: @escaping (Model) -> Swift.String) {
            readers[.init(Model.self)] = Reader(tag: { ($0 as? Model).map(read) })
        }

        mutating func read<Model: Swift.AnyObject>(_ label: Swift.String, isPresent: @escaping (Model) -> Swift.Bool) {
            readers[.init(Model.self)]?.values.append((label, { ($0 as? Model).map(isPresent) ?? false }))
        }

        /// Nil for an object that is in no hierarchy.
        func tag(of object: Swift.AnyObject) -> Swift.String? {
            readers[.init(Swift.type(of: object))]?.tag(object)
        }

        /// Whether only some classes can be on that side.
        func limits(_ side: Side) -> Swift.Bool {
            side.near.flatMap { holders[$0] } != nil || side.far.flatMap { targets[$0] } != nil
        }

        /// Whether an object of that class must have a link on a side that is required.
        func requiresLink(of tag: Swift.String?, on side: Side) -> Swift.Bool {
            guard let tag, let holders = side.near.flatMap({ holders[$0] }) else { return true }
            return holders[tag] == true
        }

        /// Why an object of that class can have no link on that side, if it cannot.
        func fault(ofLinking tag: Swift.String?, on side: Side) -> Fault? {
            guard let tag, let name = names[tag] else { return nil }
            if let label = side.far, targets[label]?.contains(tag) == false {
                return Fault(isMissingValue: false, description: "'\(label)' accepts no \(name)", label: label)
            }
            return side.near.flatMap { fault(of: $0, isPresent: true, in: tag) }
        }

        func fault(of label: Swift.String, isPresent: Swift.Bool, in tag: Swift.String) -> Fault? {
            guard let holders = holders[label], let name = names[tag] else { return nil }
            if isPresent, holders[tag] == nil {
                return Fault(isMissingValue: false, description: "the class \(name) has no '\(label)'", label: label)
            }
            guard !isPresent, holders[tag] == true else { return nil }
            return Fault(isMissingValue: true, description: "the class \(name) requires '\(label)'", label: label)
        }

        /// The first attribute that does not fit the object's class.
        func fault(ofValuesIn object: Swift.AnyObject) -> Fault? {
            guard let reader = readers[.init(Swift.type(of: object))], let tag = reader.tag(object) else { return nil }
            return reader.values.lazy.compactMap { fault(of: $0.label, isPresent: $0.isPresent(object), in: tag) }.first
        }

        /// Why an object of the hierarchy `root` cannot take another's place, if it cannot.
        func fault(ofChanging stored: Swift.String?, to new: Swift.String?, in root: Swift.String) -> Fault? {
            guard let stored, let new, stored != new else { return nil }
            return Fault(
                isMissingValue: false,
                description:
                    "this \(names[stored] ?? stored) is no \(names[new] ?? new), and an object keeps its class",
                label: root + ".concreteClass")
        }
    }
}
