import Foundation
import ParseSwift

// MARK: - Relations

nonisolated extension SchemaStore {
    /// One end of a relation, for one object.
    public nonisolated struct _Origin: Swift.Sendable {
        fileprivate let objectId: Swift.String?
        fileprivate let end: Swift.String

        fileprivate func linker(_ options: ParseSwift.API.Options) throws -> Linker {
            guard let objectId else { throw Error(.unsaved, "'\(end)' cannot be used before its object is saved") }
            return try Linker(client: Client(options), end: End(named: end), source: objectId)
        }
    }

    /// A to-one that is stored elsewhere than in its object.
    public nonisolated struct ToOne<Target: Object>: Swift.Sendable {
        private let origin: _Origin

        init(_ objectId: Swift.String?, _ end: Swift.String) {
            origin = _Origin(objectId: objectId, end: end)
        }

        /// The linked object, if there is one.
        public func fetch(options: ParseSwift.API.Options = []) async throws -> Target? {
            let targets: [Target] = try await origin.linker(options).targets()
            return targets.first
        }

        /// Links `target` in place of the present one, saving it first if it is new. Nil unlinks the present one.
        @discardableResult
        public func set(to target: Target?, options: ParseSwift.API.Options = []) async throws -> Target? {
            let linker = try origin.linker(options)
            let saved = try await linker.saving(target.map { [$0] } ?? [])
            try await linker.replace(with: saved.map { try $0.savedID() })
            return linker.linked(saved).first
        }
    }

    /// Describes the members of a to-many, and asks the server only when it is used.
    public nonisolated protocol ToManyRelation<Target>: Swift.Sendable {
        associatedtype Target: Object

        var _origin: _Origin { get }
    }

    /// The links of a to-many end.
    public nonisolated struct ToMany<Target: Object>: ToManyRelation {
        /// For generated code: the object and the end that the links are of.
        public let _origin: _Origin

        init(_ objectId: Swift.String?, _ end: Swift.String) {
            _origin = _Origin(objectId: objectId, end: end)
        }
    }

    /// The links of a to-many end that keeps its order.
    public nonisolated struct OrderedToMany<Target: Object>: ToManyRelation {
        /// For generated code: the object and the end that the links are of.
        public let _origin: _Origin

        init(_ objectId: Swift.String?, _ end: Swift.String) {
            _origin = _Origin(objectId: objectId, end: end)
        }

        /// Moves a member so that it ends up at `index`.
        public func move(_ object: Target, to index: Swift.Int, options: ParseSwift.API.Options = []) async throws {
            let (linker, id) = try (_origin.linker(options), object.savedID())
            var order = try await linker.destinations()
            guard let place = order.firstIndex(of: id) else {
                throw Error(.notFound, "\(Target.self) \(id) is not in '\(_origin.end)'")
            }
            guard order.indices.contains(index) else {
                throw Error(.misuse, "cannot move to index \(index): '\(_origin.end)' has \(order.count) objects")
            }
            order.insert(order.remove(at: place), at: index)
            try await linker.reorder(order)
        }
    }
}

nonisolated extension SchemaStore.ToManyRelation {
    /// Every member, in order if the relation is ordered.
    public func all(options: ParseSwift.API.Options = []) async throws -> [Target] {
        try await _origin.linker(options).targets()
    }

    /// A query for the members, to narrow, sort or count. It knows nothing of the relation's own order.
    public func query(options: ParseSwift.API.Options = []) async throws -> ParseSwift.Query<Target> {
        try await ParseSwift.Query<Target>(_origin.linker(options).membership(of: Target.self))
    }

    /// Links `object`, last if the relation is ordered, and saves it first if it is new.
    ///
    /// An object that can have only one owner leaves its former one. If it is linked already, nothing changes.
    @discardableResult
    public func add(_ object: Target, options: ParseSwift.API.Options = []) async throws -> Target {
        try await add(contentsOf: [object], options: options)[0]
    }

    /// Links several objects, and saves those that are new.
    @discardableResult
    public func add(contentsOf objects: some Swift.Sequence<Target>, options: ParseSwift.API.Options = []) async throws
        -> [Target]
    {
        let linker = try _origin.linker(options)
        let objects = [Target](objects)
        if let ids = linker.idsNeedingNoCheck(objects) {
            try await linker.client.edit([linker.source: ids], along: linker.end, adding: true)
            return objects
        }
        let saved = try await linker.saving(objects)
        try await linker.add(saved.map { try $0.savedID() })
        return linker.linked(saved)
    }

    /// Unlinks `object`, if it is linked. If its link is required, it is deleted under `cascade`; otherwise that throws.
    public func remove(_ object: Target, options: ParseSwift.API.Options = []) async throws {
        try await remove(contentsOf: [object], options: options)
    }

    /// Unlinks several objects.
    public func remove(contentsOf objects: some Swift.Sequence<Target>, options: ParseSwift.API.Options = [])
        async throws
    {
        let linker = try _origin.linker(options)
        let linked = try await linker.destinations(among: objects.map { try $0.savedID() })
        try await linker.client.unlink([linker.source: linked], along: linker.end)
    }

    /// Links exactly `objects`, in that order if the relation is ordered, and removes the others.
    @discardableResult
    public func replace(with objects: some Swift.Sequence<Target>, options: ParseSwift.API.Options = []) async throws
        -> [Target]
    {
        let linker = try _origin.linker(options)
        let saved = try await linker.saving(.init(objects))
        try await linker.replace(with: saved.map { try $0.savedID() })
        return linker.linked(saved)
    }
}

nonisolated extension SchemaStore {
    /// Reads and edits one end of a relation for one object, whichever side stores it.
    fileprivate nonisolated struct Linker {
        let client: Client
        let end: End
        let source: Swift.String

        func destinations(among candidates: [Swift.String]? = nil) async throws -> [Swift.String] {
            try await client.links(of: [source], along: end, among: candidates)[source] ?? []
        }

        func membership<Target: Object>(of _: Target.Type) async throws -> ParseSwift.QueryConstraint {
            guard let constraint = end.membership(of: source) else {
                return try await ParseSwift.containedIn(key: "objectId", array: destinations())
            }
            guard end.isHolder else { return constraint }
            // Sorted by `createdAt`, the server would page a Relation's links, which outlive their members.
            let members = ParseSwift.Query<Target>(constraint)
            return ParseSwift.matchesKeyInQuery(key: "objectId", queryKey: "objectId", query: members)
        }

        func targets<Target: Object>() async throws -> [Target] {
            if end.orderKey == nil, let constraint = end.membership(of: source) {
                return try await ParseSwift.Query<Target>(constraint).all(options: client.options)
            }
            let ids = try await destinations()
            let objects: [Swift.String: Target] = try await client.objects(ids)
            return ids.compactMap { objects[$0] }
        }

        /// The objects, once the new ones are saved and the others are known to be stored.
        func saving<Target: Object>(_ objects: [Target]) async throws -> [Target] {
            try await client.requireStored([source], of: end.near.type)
            try await client.requireStored(objects.filter { !$0.isNewTarget }.compactMap(\.objectId), of: Target.self)
            #if HIERARCHIES
                try await ClassCheck.run(linking: objects, to: source, along: end, with: client)
            #endif
            var saved = try await Saving(client.options).save(objects.filter(\.isNewTarget)).makeIterator()
            return objects.map { $0.isNewTarget ? saved.next() ?? $0 : $0 }
        }

        /// Nil unless one write can add them all.
        ///
        /// A Relation takes a member twice without harm, and never yields one that another client has deleted.
        func idsNeedingNoCheck(_ objects: [some Object]) -> [Swift.String]? {
            guard end.isHolder, end.relation.form == .relation, !end.far.isToOne, end.orderKey == nil,
                end.far.orderKey == nil, !objects.isEmpty
            else { return nil }
            #if HIERARCHIES
                guard !end.limitsClasses else { return nil }
            #endif
            let ids = objects.filter { $0.createdAt != nil }.compactMap(\.objectId)
            return ids.count == objects.count && !ids.contains(where: Tombstones.shared.contains) ? ids : nil
        }

        /// The objects as they are once linked: those that hold the pointer have it.
        func linked<Target: Object>(_ objects: [Target]) -> [Target] {
            guard end.relation.form == .pointer,
                let pointing = Target._properties.first(where: { $0.key == end.relation.key })?.pointing
            else { return objects }
            return objects.map { pointing($0, source) }
        }

        func add(_ wanted: [Swift.String]) async throws {
            let linked = try await Swift.Set(destinations(among: wanted))
            try await link(SchemaStore.distinct(wanted).filter { !linked.contains($0) })
        }

        func replace(with wanted: [Swift.String]) async throws {
            let wanted = SchemaStore.distinct(wanted)
            let present = try await destinations()
            let (isWanted, isPresent) = (Swift.Set(wanted), Swift.Set(present))
            let newcomers = wanted.filter { !isPresent.contains($0) }
            let leavers = present.filter { !isWanted.contains($0) }
            // Newcomers move in first, so that the delete of an orphan cannot reach them through the place they
            // leave. A refusal has to come before that.
            if end.relation.isRequired, !newcomers.isEmpty, !leavers.isEmpty {
                try end.checkOrphaning(leavers[0])
                _ = try await client.doomed(with: leavers, of: end.far.type, cut: (end.relation, leavers + newcomers))
            }
            try await link(newcomers)
            // A to-one has made room for its newcomer already.
            if !end.near.isToOne || newcomers.isEmpty { try await client.unlink([source: leavers], along: end) }
            if wanted != present.filter(isWanted.contains) + newcomers { try await reorder(wanted) }
        }

        func reorder(_ order: [Swift.String]) async throws {
            guard let key = end.orderKey else { return }
            let pointers = order.map { JSON.pointer(to: $0, of: end.far.type) }
            try await client.update([Row(id: source, fields: [key: .array(pointers)])], of: end.near.type)
        }

        private func link(_ newcomers: [Swift.String]) async throws {
            guard !newcomers.isEmpty else { return }
            guard end.relation.form == .pointer else {
                if end.far.isToOne { try await client.evict(from: newcomers, along: end.reversed) }
                if end.near.isToOne { try await client.evict(from: [source], along: end) }
                try await client.edit([source: newcomers], along: end, adding: true)
                return try await client.edit(
                    SchemaStore.inverted([source: newcomers]), along: end.reversed, adding: true)
            }
            // An end whose own object holds the pointer is a property, so the newcomers are the holders.
            let rows = newcomers.map {
                Row(id: $0, fields: [end.relation.key: .pointer(to: source, of: end.near.type)])
            }
            try await client.checkUniqueKeys(of: rows, in: end.far.type)
            try await client.store(rows, of: end.far.type)
        }
    }
}

nonisolated extension SchemaStore.Client {
    fileprivate func objects<Model: SchemaStore.Object>(_ ids: [Swift.String]) async throws -> [Swift.String: Model] {
        var objects: [Swift.String: Model] = [:]
        for chunk in SchemaStore.chunks(of: SchemaStore.distinct(ids), size: 200) {
            let query = ParseSwift.Query<Model>(ParseSwift.containedIn(key: "objectId", array: chunk))
            for object in try await query.all(options: options) { objects[try object.savedID()] = object }
        }
        return objects
    }

    /// Each source with its targets.
    fileprivate func pair<Source: SchemaStore.Object, Target: SchemaStore.Object>(
        _ sources: [Source], along end: SchemaStore.End
    ) async throws -> [(Source, [Target])] {
        let links = try await links(of: sources.compactMap(\.objectId), along: end)
        let targets: [Swift.String: Target] = try await objects(links.values.flatMap { $0 })
        return try sources.map { try ($0, links[$0.savedID(), default: []].compactMap { targets[$0] }) }
    }
}
