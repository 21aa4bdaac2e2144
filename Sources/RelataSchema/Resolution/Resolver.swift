import RelataYAML

/// A schema on its way to being resolved, with what the model does not keep: how it was written and what went wrong.
///
/// A property whose type is wrong stays as a stand-in attribute, so that its name is still known.
struct Resolver {
    struct ClassState {
        /// Parallel to the class's ends.
        var ends: [EndDeclaration] = []
        var endPositions: [String: Int] = [:]
        /// The properties that could not be resolved and may have been meant as ends, with the inverse each names.
        var lostEnds: [String: EndDeclaration.Inverse?] = [:]
        var isComplete: Bool

        /// Whether `name` may be a property that could not be read, so that its absence is no further mistake.
        func mayHaveLost(_ name: String) -> Bool {
            !isComplete || lostEnds.keys.contains(name)
        }
    }

    var schema: Schema
    var classes: [ClassState] = []
    /// The ends whose pairing is unknown because of an error. Rules that depend on the pairing skip them.
    var unsettled: Set<EndPosition> = []

    subscript(position: EndPosition) -> RelationEnd {
        get { schema.classes[position.owner].ends[position.index] }
        _modify { yield &schema.classes[position.owner].ends[position.index] }
    }

    /// Every end, in file order.
    var endPositions: [EndPosition] {
        classes.indices.flatMap { owner in classes[owner].ends.indices.map { EndPosition(owner: owner, index: $0) } }
    }

    func declaration(of position: EndPosition) -> EndDeclaration {
        classes[position.owner].ends[position.index]
    }

    func inverse(of position: EndPosition) -> EndPosition? {
        self[position].inverseIndex.map { EndPosition(owner: self[position].targetIndex, index: $0) }
    }

    func className(_ index: Int) -> String {
        schema.classes[index].name
    }

    /// `'School.students'`
    func cited(_ position: EndPosition) -> String {
        "\(className(position.owner)).\(self[position].name)".cited
    }
}
