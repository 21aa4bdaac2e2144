import RelataSchema

@testable import SupportRules

/// A side of Kinds, as the rules want it.
struct Side: SchemaStore._LinkSide {
    let side: RelationSide

    var isToMany: Bool { side.isToMany }
    var isRequired: Bool { side.isRequired }
    var isOrdered: Bool { side.isOrdered }
    var cascades: Bool { side.deleteRule == .cascade }
    var inverse: Side { Side(side: side.other) }
}

/// The plainest storage that the rules can run on: a list of names for each side of each object.
struct MemoryGraph: SchemaStore._LinkStorage {
    typealias Failure = Never

    struct Refusal: Error {}

    /// Stands for a class, which the walk knows by an object's identity.
    final class Class {
        let sides: [Side]

        init(sides: [RelationSide]) {
            self.sides = sides.map(Side.init)
        }
    }

    var objects: [String: Class] = [:]
    private var links: [String: [RelationSide.ID: [String]]] = [:]
    private var loose: [SchemaStore._LooseLink<String, Side>] = []

    func targets(of source: String, at side: Side) -> [String] {
        links[source]?[side.side.id] ?? []
    }

    func linked(among candidates: [String], to source: String, at side: Side) -> Set<String> {
        Set(targets(of: source, at: side)).intersection(candidates)
    }

    mutating func write(_ targets: [String], of source: String, at side: Side, areLinked: Bool) {
        for target in targets {
            for (object, side, other) in [(source, side, target), (target, side.inverse, source)] {
                arrange(
                    self.targets(of: object, at: side).filter { $0 != other } + (areLinked ? [other] : []), of: object,
                    at: side)
            }
        }
    }

    mutating func arrange(_ targets: [String], of source: String, at side: Side) {
        links[source, default: [:]][side.side.id] = targets
    }

    mutating func note(_ link: SchemaStore._LooseLink<String, Side>) {
        loose.append(link)
    }

    /// Ends an edit as a target does. After a throw, the caller discards this copy.
    mutating func commit(deleting names: [String] = []) throws {
        var walk = SchemaStore._DeleteWalk(
            deleting: names + orphans(among: loose).map(\.holder),
            classOf: { [objects] in objects[$0].map(ObjectIdentifier.init) ?? ObjectIdentifier(Class.self) },
            paths: { [objects] name in
                (objects[name]?.sides ?? []).map {
                    .init(
                        side: $0, cascades: $0.cascades, denies: $0.side.deleteRule == .deny,
                        isRequiredByTargets: $0.inverse.isRequired)
                }
            })
        guard walk.finish(reading: targets) == nil else { throw Refusal() }
        for name in walk.doomed.joined() {
            for side in objects.removeValue(forKey: name)?.sides ?? [] {
                write(targets(of: name, at: side), of: name, at: side, areLinked: false)
            }
        }
        guard missing(among: loose.filter { objects[$0.holder] != nil }).isEmpty else { throw Refusal() }
        loose = []
    }
}
