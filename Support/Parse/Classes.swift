import Foundation
import ParseSwift

// MARK: - Hierarchies

nonisolated extension SchemaStore.Error.Code {
    /// An object has a property or a link that its class cannot have, or would change its class.
    public static let wrongClass: Self = .init(description: "wrongClass")
}

nonisolated extension SchemaStore._ClassRules.Fault {
    fileprivate func raise(ifMissing code: SchemaStore.Error.Code = .missingValue) throws {
        throw SchemaStore.Error(isMissingValue ? code : .wrongClass, description)
    }
}

nonisolated extension SchemaStore.End {
    fileprivate var side: SchemaStore._ClassRules.Side { (near.end, far.end) }

    /// Whether only some classes can be on one of the relation's sides.
    fileprivate var limitsClasses: Swift.Bool {
        [side, reversed.side].contains(where: SchemaStore._ClassRules.shared.limits)
    }
}

nonisolated extension SchemaStore.Object {
    /// Nil unless the type stands for a hierarchy.
    fileprivate static var classProperty: SchemaStore._Property<Self>? {
        _properties.first {
            $0.name == "concreteClass" && SchemaStore._ClassRules.shared.roots.contains("\(Self.self)")
        }
    }

    fileprivate static var classKey: Swift.String? { classProperty?.key }

    /// The tag that the value names, or else that of the objects from before the hierarchy, if there are any.
    fileprivate func classTag() throws -> Swift.String? {
        guard let property = Self.classProperty else { return nil }
        var object = self
        if property.isNil(object) { property.applyDefault?(&object) }
        guard case .string(let tag)? = try property.json(object) else { return nil }
        return tag
    }

    /// What is about to be written: each property's label, whether it has a value, and a pointer's end and target.
    fileprivate var writtenProperties:
        [(label: Swift.String, isPresent: Swift.Bool, link: SchemaStore.ClassCheck.Link?)]
    {
        Self._properties.filter { !isSaved || _edits.keys.contains($0.key) }.map { property in
            let end = SchemaStore.End.all(of: Self.self).first { $0.isHolder && $0.relation.key == property.key }
            return ("\(Self.self).\(property.name)", !property.isNil(self), end.map { ($0, property.target?(self)) })
        }
    }
}

nonisolated extension SchemaStore {
    /// Checks objects and links against their classes. For a stored object it asks the server, as a value may lack its class.
    fileprivate nonisolated struct ClassCheck {
        typealias Link = (end: End, target: (any Object)?)

        private let rules: _ClassRules = .shared
        private let client: Client
        private var wanted: [Swift.String: (type: any Object.Type, ids: [Swift.String])] = [:]
        private var stored: [[Swift.String]: Swift.String] = [:]

        static func run(on objects: [any Object], with client: Client) async throws {
            var check = Self(client: client)
            let writes = objects.map { (object: $0, properties: $0.writtenProperties) }
            for (object, properties) in writes {
                let matters = properties.contains {
                    check.rules.holders[$0.label] != nil || $0.label.hasSuffix(".concreteClass")
                }
                if matters, object.isSaved { check.want(object) }
                for case (let end, let target?)? in properties.map(\.link)
                where check.rules.limits(end.reversed.side) && !target.isNewTarget {
                    check.want(target)
                }
            }
            try await check.load()
            for (object, _) in writes { try check.run(on: object) }
        }

        static func run(linking targets: [any Object], to source: Swift.String, along end: End, with client: Client)
            async throws
        {
            guard end.limitsClasses, !targets.isEmpty else { return }
            var check = Self(client: client)
            if check.rules.limits(end.side) { check.want(source, of: end.near.type) }
            for target in targets where check.rules.limits(end.reversed.side) && !target.isNewTarget {
                check.want(target)
            }
            try await check.load()
            try check.rules.fault(ofLinking: check.stored[[end.near.type.className, source]], on: end.side)?.raise()
            for target in targets { try check.run(onTarget: target, of: end) }
        }

        static func run<Model: Object>(editing key: Swift.String, of object: Model, with client: Client) async throws {
            var check = Self(client: client)
            let label = "\(Model.self).\(Model._properties.first { $0.key == key }?.name ?? key)"
            guard check.rules.holders[label] != nil else { return }
            check.want(object)
            try await check.load()
            guard let tag = check.storedTag(of: object) else { return }
            try check.rules.fault(of: label, isPresent: true, in: tag)?.raise()
        }

        private init(client: Client) {
            self.client = client
        }

        private mutating func want(_ object: any Object) {
            if let id = object.objectId { want(id, of: Swift.type(of: object)) }
        }

        private mutating func want(_ id: Swift.String, of type: any Object.Type) {
            wanted[type.className, default: (type, [])].ids.append(id)
        }

        private mutating func load() async throws {
            for (type, ids) in wanted.values {
                guard let key = type.classKey else { continue }
                let rows = try await SchemaStore.unlessHidden { [client] in
                    try await client.rows(SchemaStore.distinct(ids), of: type, keys: [key])
                }
                let firstTag = try type.init().classTag()
                for row in rows ?? [] {
                    guard let id = row.id else { continue }
                    stored[[type.className, id]] = if case .string(let tag)? = row.fields[key] { tag } else { firstTag }
                }
            }
        }

        private func storedTag(of object: any Object) -> Swift.String? {
            object.objectId.flatMap { stored[[Swift.type(of: object).className, $0]] }
        }

        private func run(on object: any Object) throws {
            let properties = object.writtenProperties
            let tag = try object.isSaved ? storedTag(of: object) : object.classTag()
            if object.isSaved, properties.contains(where: { $0.label.hasSuffix(".concreteClass") }) {
                try rules.fault(ofChanging: tag, to: object.classTag(), in: "\(Swift.type(of: object))")?.raise()
            }
            for (label, isPresent, link) in properties {
                if let tag {
                    try rules.fault(of: label, isPresent: isPresent, in: tag)?
                        .raise(ifMissing: link == nil ? .missingValue : .requiredLink)
                }
                if let link, let target = link.target { try run(onTarget: target, of: link.end) }
            }
        }

        private func run(onTarget target: any Object, of end: End) throws {
            let tag = try target.isNewTarget ? target.classTag() : storedTag(of: target)
            try rules.fault(ofLinking: tag, on: end.reversed.side)?.raise()
        }
    }
}

nonisolated extension SchemaStore.Object {
    /// What a factory makes. An argument that was left to its default is no edit, as with an initialiser.
    static func _made(by assign: (inout Self) -> Swift.Void) -> Self {
        let omitted = SchemaStore._Omissions.take()
        var object = Self()
        assign(&object)
        object._edits.keys.subtract(omitted)
        return object
    }
}
