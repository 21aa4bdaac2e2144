nonisolated extension SchemaStoreGraph {
    /// The objects' links with the changes of one edit laid over them, since SwiftData cannot undo a part of its work.
    nonisolated struct PendingLinks: SchemaStore._LinkStorage {
        typealias Failure = Swift.Never

        /// An object, by its identity.
        nonisolated struct Node: Swift.Hashable {
            let object: Object

            init(_ object: Object) {
                self.object = object
            }

            static func == (left: Node, right: Node) -> Swift.Bool { left.object === right.object }

            func hash(into hasher: inout Swift.Hasher) {
                hasher.combine(ID(object))
            }
        }

        private nonisolated struct Slot: Swift.Hashable {
            let node: Node
            let path: Swift.AnyKeyPath
        }

        /// How one end of one object differs from what is stored.
        private nonisolated struct Change {
            let object: Object
            let end: End
            /// The targets whose stored links no longer count.
            var touched: Swift.Set<Node> = []
            var added: [Node] = []
            /// False for a to-many that follows from its other end, and so need not even be loaded.
            var isWritten = false

            var targets: [Node] { end.read(object).map(Node.init).filter { !touched.contains($0) } + added }
        }

        private(set) var loose: [SchemaStore._LooseLink<Node, Route>] = []
        private var changes: [Change] = []
        private var positions: [Slot: Swift.Int] = [:]

        func targets(of source: Node, at route: Route) -> [Node] {
            positions[Slot(node: source, path: route.near.path)].map { changes[$0].targets }
                ?? route.near.read(source.object).map(Node.init)
        }

        func linked(among candidates: [Node], to source: Node, at route: Route) -> Swift.Set<Node> {
            Swift.Set(targets(of: source, at: route)).intersection(candidates)
        }

        mutating func write(_ targets: [Node], of source: Node, at route: Route, areLinked: Swift.Bool) {
            for target in targets {
                for (node, end, other) in [(source, route.near, target), (target, route.far, source)] {
                    let index = position(of: node, at: end)
                    if !changes[index].touched.insert(other).inserted { changes[index].added.removeAll { $0 == other } }
                    if areLinked { changes[index].added.append(other) }
                    if !end.isToMany || end.isOrdered || (end.path == route.near.path && route.far.isToMany) {
                        changes[index].isWritten = true
                    }
                }
            }
        }

        mutating func arrange(_ targets: [Node], of source: Node, at route: Route) {
            let index = position(of: source, at: route.near)
            changes[index].touched.formUnion(targets)
            changes[index].added = targets
            changes[index].isWritten = true
        }

        mutating func note(_ link: SchemaStore._LooseLink<Node, Route>) {
            loose.append(link)
        }

        /// Sets the links on the objects, and takes them back if `verify` throws.
        func apply(verifying verify: ([Object]) throws -> Swift.Void) throws {
            let written = changes.filter(\.isWritten)
            let before = written.map { $0.end.read($0.object) }
            for change in written { change.end.write(change.object, change.targets.map(\.object)) }
            do {
                try verify(written.filter { !$0.end.isToMany && !$0.added.isEmpty }.map(\.object))
            } catch {
                for (change, targets) in Swift.zip(written, before) { change.end.write(change.object, targets) }
                throw error
            }
        }

        private mutating func position(of node: Node, at end: End) -> Swift.Int {
            let slot = Slot(node: node, path: end.path)
            if let index = positions[slot] { return index }
            positions[slot] = changes.count
            changes.append(Change(object: node.object, end: end))
            return changes.count - 1
        }
    }
}
