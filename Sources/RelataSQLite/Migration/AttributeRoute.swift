/// How the objects of one class come by the values of an attribute, through one version or several.
struct AttributeRoute {
    private struct Leg {
        var change: LayoutChange
        /// Nil where the attribute is new.
        var before: StoredAttribute?
        var after: StoredAttribute
        /// Whether any value has to be written differently, or is not simply NULL.
        var converts: Bool
    }

    /// Oldest first, from where the values begin.
    private var legs: [Leg] = []

    /// - Parameters:
    ///   - attribute: Of the new layout.
    ///   - stored: A class of the old layout, whose objects have the attribute in the new.
    ///   - change: What lies between.
    init(to attribute: StoredAttribute, for stored: StoredClass, in change: LayoutChange) {
        var later: StoredAttribute? = attribute
        for part in (change.parts.isEmpty ? [change] : change.parts).reversed() {
            guard let after = later else { break }
            let ids = [after.id] + (part.old.version < part.new.version ? after.sources : [])
            later = part.earlier(stored)?.allAttributes.first { ids.contains($0.id) }
            let converts = later.map { part.converts($0, to: after) } ?? (after.defaultValue != nil)
            legs.insert(Leg(change: part, before: later, after: after, converts: converts), at: 0)
        }
    }

    /// The attribute of the old layout that has the values, or nil if they begin as a default.
    var origin: StoredAttribute? { legs[0].before }

    /// Equal for two classes whose values come the same way.
    var identities: [String?] { legs.map(\.before?.id) }

    var converts: Bool { legs.contains(where: \.converts) }

    /// What every object gets, if the attribute is new and its default is the same for all.
    var constant: _Datum? {
        guard origin == nil, !legs.contains(where: { $0.change.hasVaryingDefault($0.after) }) else { return nil }
        return try? value(from: .null)
    }

    func value(from datum: _Datum) throws -> _Datum {
        try legs.reduce(datum) { datum, leg in
            guard leg.converts else { return datum }
            if leg.after.type.unwrapped == .codable, datum != .null {
                return .text(try JSONParser.parse(String._decode(datum)).json())
            }
            return try leg.change.value(of: leg.after, from: leg.before, holding: datum).asColumn()
        }
    }
}
