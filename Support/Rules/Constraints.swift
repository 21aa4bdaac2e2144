nonisolated extension SchemaStore {
    /// A model or a struct that has constraints.
    public nonisolated protocol Validatable {
        static func _checkConstraints(_ object: Self, with check: inout _Check)
    }

    /// A value that breaks a constraint of the schema.
    public nonisolated struct Violation: Swift.Hashable, Swift.Sendable, Swift.CustomStringConvertible {
        /// The class of the object that was checked, or the struct.
        public let className: Swift.String
        /// Its attribute that holds the value, be it inside a struct.
        public let propertyName: Swift.String
        /// The constraint's key in the schema, such as `maxLength`.
        public let constraint: Swift.String
        /// The limit or the pattern, as text.
        public let bound: Swift.String
        /// All of that, in a sentence.
        public let description: Swift.String
    }

    /// For generated code: collects the violations of one object. Each label is `Class.attribute`, and nil passes.
    public nonisolated struct _Check {
        /// No store takes a value that nests deeper, and a thread's stack would not.
        private static let deepest: Swift.Int = 256

        private(set) var violations: [Violation] = []
        /// The labels of the attributes that hold the struct in hand, outermost first.
        private var holders: [Swift.String] = []

        mutating func require<Value: Swift.Comparable>(_ value: Value?, of label: Swift.String, min bound: Value) {
            // NaN is neither, and so breaks both bounds.
            guard let value, !(value > bound || value == bound) else { return }
            refuse(label, "min", "\(bound)", "must be at least \(bound)")
        }

        mutating func require<Value: Swift.Comparable>(_ value: Value?, of label: Swift.String, max bound: Value) {
            guard let value, !(value < bound || value == bound) else { return }
            refuse(label, "max", "\(bound)", "must be at most \(bound)")
        }

        mutating func require(_ values: (some Swift.Collection)?, of label: Swift.String, minLength bound: Swift.Int) {
            guard let values, values.count < bound else { return }
            refuse(label, "minLength", "\(bound)", "must have a length of at least \(bound)")
        }

        mutating func require(_ values: (some Swift.Collection)?, of label: Swift.String, maxLength bound: Swift.Int) {
            guard let values, values.count > bound else { return }
            refuse(label, "maxLength", "\(bound)", "must have a length of at most \(bound)")
        }

        mutating func require<Object: Validatable>(_ object: Object) {
            Object._checkConstraints(object, with: &self)
        }

        mutating func requireFields<Value: Validatable>(of value: Value, in label: Swift.String) {
            guard holders.count < Self.deepest else { return }
            holders.append(label)
            require(value)
            holders.removeLast()
        }

        mutating func refuse(
            _ label: Swift.String, _ constraint: Swift.String, _ bound: Swift.String, _ demand: Swift.String
        ) {
            let labels = (holders + [label]).map {
                $0.utf8.split(separator: 0x2E).map { Swift.String(decoding: $0, as: Swift.UTF8.self) }
            }
            let names = labels[0] + labels.dropFirst().map { $0[1] }
            violations.append(
                Violation(
                    className: names[0], propertyName: names[1], constraint: constraint, bound: bound,
                    description: "'\(names.joined(separator: "."))' \(demand)"))
        }
    }
}

nonisolated extension SchemaStore.Validatable {
    /// Every constraint that it breaks, for a form to show.
    public var violations: [SchemaStore.Violation] {
        var check = SchemaStore._Check()
        check.require(self)
        return check.violations
    }
}
