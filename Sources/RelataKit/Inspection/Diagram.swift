import RelataSchema

/// A schema as boxes and lines, before it is put into the words of one diagram language.
package struct Diagram {
    struct Box {
        var name: String
        var rows: [String]
        var isAbstract: Bool
    }

    /// One relation. `from` and `to` are the names of boxes.
    struct Line {
        var from: String
        var to: String
        var fromMultiplicity: String
        var toMultiplicity: String
        /// Each end with its delete rule, starting with the one that `from` declares.
        var labels: [String]

        var isOneWay: Bool { labels.count == 1 }
    }

    let name: String
    let boxes: [Box]
    let lines: [Line]
    let parents: [(parent: String, child: String)]

    package init(_ schema: Schema) {
        name = schema.name
        boxes = schema.classes.map {
            Box(name: $0.name, rows: $0.attributes.map { "\($0.name): \($0.type)" }, isAbstract: $0.isAbstract)
        }
        parents = schema.classes.compactMap { model in schema.parent(of: model).map { ($0.name, model.name) } }
        // A parent reads best above its children.
        lines = schema.relations.map { Self.line(from: $0.other.end?.kind == .oneToMany ? $0.other : $0) }
    }

    private static func line(from side: RelationSide) -> Line {
        Line(
            from: side.modelClass.name, to: side.other.modelClass.name,
            fromMultiplicity: multiplicity(side.other.cardinality), toMultiplicity: multiplicity(side.cardinality),
            labels: [side.end, side.other.end].compactMap { $0 }.map {
                "\($0.name) (\($0.deleteRule.rawValue)\($0.isOrdered ? ", ordered" : ""))"
            })
    }

    private static func multiplicity(_ cardinality: Cardinality) -> String {
        switch cardinality {
        case .required: "1"
        case .optional: "0..1"
        case .many: "0..*"
        }
    }
}
