import RelataSchema

/// A schema on its way from a source to YAML. Its parts refer to each other, so that a rename reaches every use.
final class Draft {
    /// How a name in the schema finds its source where there is no `importedFrom`.
    enum Matching {
        case exact
        /// Without regard to ASCII case, and for a to-one with `ID` after it.
        case sql
        /// Nothing is imported, as the rows stay on their server. `storedAs` keeps a name.
        case stored
    }

    let matching: Matching
    var enums: [DraftEnum] = []
    var structs: [DraftType] = []
    var classes: [DraftType] = []
    /// What the source has that belongs to no class.
    var omissions: [String] = []
    /// The class that is a Parse server's user.
    var user: DraftType?
    private var typeNames = NameSpace()

    init(matching: Matching) {
        self.matching = matching
    }

    func typeName(_ wanted: String) -> String { typeNames.claim(wanted) }
}

/// Something that has a line in the schema, and decisions to state there.
class DraftLine {
    var name: String
    var notes: [String] = []

    init(name: String) {
        self.name = name
    }
}

final class DraftEnum: DraftLine {
    var cases: [(name: String, rawValue: String)] = []
}

/// A class or a struct.
final class DraftType: DraftLine {
    let sourceName: String
    var storedAs: String?
    var parent: DraftType?
    var isAbstract = false
    var familyName: String?
    var properties: [DraftProperty] = []
    var uniqueKeys: [[DraftProperty]] = []
    var indexes: [[DraftProperty]] = []
    /// What the source's class has, and this one lacks.
    var omissions: [String] = []
    /// For Parse: who may do each operation.
    var permissions: [(operation: String, grants: [String])] = []

    init(name: String, sourceName: String) {
        self.sourceName = sourceName
        super.init(name: name)
    }

    var lineage: [DraftType] { (parent?.lineage ?? []) + [self] }

    /// `wanted`, with a number after it if a property has that name, be it inherited.
    func freeName(_ wanted: String) -> String {
        var names = NameSpace(lineage.flatMap(\.properties).map(\.name))
        return names.claim(wanted)
    }

    @discardableResult
    func add(_ wanted: String, from sourceName: String?, holding content: DraftProperty.Content) -> DraftProperty {
        let property = DraftProperty(name: freeName(wanted), sourceName: sourceName, content: content)
        if property.name != wanted, sourceName != nil {
            property.notes.append("renamed, as another property is called '\(wanted)'")
        }
        properties.append(property)
        return property
    }
}

/// An attribute, a field of a struct, or an end of a relation.
final class DraftProperty: DraftLine {
    enum Content {
        case builtIn(String)
        /// An enum or a struct.
        case declared(DraftLine)
        case toOne(DraftType)
        case toMany(DraftType)
    }

    /// Nil for an end that the source knows only from its other side.
    let sourceName: String?
    var content: Content
    var isOptional = true
    var encoding: ImportOrigin.Encoding?
    var joinColumn: String?
    /// These are YAML.
    var defaultValue: String?
    var constraints: [(key: String, value: String)] = []
    /// Unowned, as two ends name each other. Their classes keep them.
    unowned var inverse: DraftProperty?
    /// Whether this end of the two has the `inverse`.
    var statesInverse = false
    /// Whether a one-way end is its targets' only owner.
    var isExclusive = false
    var deleteRule: DeleteRule = .nullify
    var isOrdered = false
    var key: String?

    init(name: String, sourceName: String?, content: Content) {
        self.sourceName = sourceName
        self.content = content
        super.init(name: name)
    }

    var target: DraftType? {
        switch content {
        case .toOne(let type), .toMany(let type): type
        default: nil
        }
    }

    var isToMany: Bool { if case .toMany = content { true } else { false } }

    /// This end gets the `inverse`, so `other` stores a relation that either could.
    func pair(with other: DraftProperty) {
        (inverse, other.inverse, statesInverse) = (other, self, true)
    }
}
