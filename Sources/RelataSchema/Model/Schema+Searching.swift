extension Schema {
    /// The ends that pass `test`, in file order.
    package func ends(where test: (RelationEnd) -> Bool) -> [RelationEnd] {
        classes.indices.flatMap { classes[$0].ends.filter(test) }
    }

    /// Whether any of ``attributes`` passes `test`, which gets a list and a position in it.
    ///
    /// Reading a field in place takes a fraction of the time that copying the attribute for a closure would.
    @inline(__always)
    func hasAttribute(where test: ([Attribute], Int) -> Bool) -> Bool {
        func holds(_ attributes: [Attribute]) -> Bool { attributes.indices.contains { test(attributes, $0) } }
        return classes.indices.contains { holds(classes[$0].attributes) } || structs.contains { holds($0.attributes) }
    }
}
