nonisolated extension SchemaStoreGraph.Route: SchemaStore._LinkSide {
    var isToMany: Swift.Bool { near.isToMany }
    var isRequired: Swift.Bool { near.isRequired }
    var isOrdered: Swift.Bool { near.isOrdered }
    var cascades: Swift.Bool { near.rule == .cascade }
    var inverse: Self { reversed }
}

nonisolated extension SchemaStoreGraph {
    /// Links and deletes that touch no object until all of them are known to be allowed.
    nonisolated struct Edit {
        private typealias Node = PendingLinks.Node

        private let graph: SchemaStoreGraph
        private var links = PendingLinks()
        private var deleted: [Node] = []

        init(_ graph: SchemaStoreGraph) {
            self.graph = graph
        }

        mutating func add(_ objects: [Object], to route: Route, of source: Object) {
            links.link(objects.map(Node.init), to: Node(source), at: route)
        }

        mutating func remove(from route: Route, of source: Object, where isUnwanted: (Object) -> Swift.Bool) {
            let leavers = links.targets(of: Node(source), at: route).filter { isUnwanted($0.object) }
            links.unlink(leavers, from: Node(source), at: route)
        }

        mutating func replace(_ route: Route, of source: Object, with objects: [Object]) {
            links.replace(with: objects.map(Node.init), of: Node(source), at: route)
        }

        mutating func move(_ object: Object, in route: Route, of source: Object, to index: Swift.Int) throws {
            let end = route.near
            switch links.move(Node(object), to: index, of: Node(source), at: route) {
            case nil: return
            case .unordered: throw end.error(.misuse, "\(end.label) is not ordered")
            case .notAMember: throw end.error(.notFound, "this \(route.far.className) is not in \(end.label)")
            case .outOfRange(let count):
                throw end.error(.misuse, "cannot move to index \(index): \(end.label) has \(count) objects")
            }
        }

        /// Gives the to-one links of a new object to `stored`, which is that object or the one that it overwrites.
        mutating func adoptLinks(of object: Object, for stored: Object) throws {
            #if HIERARCHIES
                for route in graph.routes(from: object) {
                    try route.requireClasses(linking: object, to: route.near.read(object))
                    try route.requireClasses(of: object)
                }
            #endif
            for route in graph.routes(from: object) where !route.near.isToMany {
                guard let target = route.near.read(object).first ?? route.near.claim(object) else {
                    #if HIERARCHIES
                        guard route.requiresLink(of: object) else { continue }
                    #endif
                    if route.near.isRequired, object === stored { throw route.near.missingLink }
                    continue
                }
                if !route.far.isToMany,
                    links.targets(of: Node(target), at: route.reversed).contains(where: {
                        $0.object !== object && $0.object !== stored
                    })
                {
                    throw route.near.error(
                        .uniqueViolation,
                        "another \(route.near.className) has this \(route.far.className) in \(route.near.label)")
                }
                links.write([Node(target)], of: Node(object), at: route, areLinked: object === stored)
                if object !== stored { add([target], to: route, of: stored) }
            }
        }

        mutating func delete(_ objects: [Object]) {
            deleted += objects.map(Node.init)
        }

        /// Applies the rules and then changes the links, or throws and changes nothing.
        ///
        /// - Parameter verify: Sees each object with a new to-one link, once that is set. If it throws, the links go back.
        /// - Returns: The objects to delete, which have no links left.
        mutating func commit(verifying verify: ([Object]) throws -> Swift.Void) throws -> [Object] {
            let doomed = try doomed(with: deleted + links.orphans(among: links.loose).map(\.holder))
            let gone = Swift.Set(doomed)
            if let route = links.missing(among: links.loose.filter { !gone.contains($0.holder) }).first?.side {
                throw route.near.error(
                    .requiredLink,
                    "cannot unlink this \(route.near.className): \(route.near.label) is required; "
                        + "link it to another \(route.far.className) or delete it")
            }
            try links.apply(verifying: verify)
            for node in doomed { graph.unlink(node.object) }
            return doomed.map(\.object)
        }

        private func doomed(with objects: [Node]) throws -> [Node] {
            var walk = SchemaStore._DeleteWalk(
                deleting: objects, classOf: { ID(Swift.type(of: $0.object)) },
                paths: {
                    [graph] node in
                    graph.routes(from: node.object).map {
                        .init(
                            side: $0, cascades: $0.cascades, denies: $0.near.rule == .deny,
                            isRequiredByTargets: $0.far.isRequired)
                    }
                })
            guard let path = walk.finish(reading: links.targets)?.path else { return walk.doomed.flatMap { $0 } }
            let (near, far) = (path.side.near, path.side.far)
            let refusal = "cannot delete this \(near.className): "
            throw path.denies
                ? near.error(.deleteDenied, refusal + "\(near.label) denies it while any \(far.className) is linked")
                : far.error(.deleteDenied, refusal + "it is in the required link \(far.label)")
        }
    }
}
