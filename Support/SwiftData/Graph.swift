/// The schema's relations, and what linking and deleting mean. It needs only that setting one end sets the other.
///
/// It is a value that holds nothing but names and key paths, so threads can share it.
nonisolated struct SchemaStoreGraph: @unchecked Swift.Sendable {
    typealias Object = Swift.AnyObject
    typealias ID = Swift.ObjectIdentifier

    nonisolated enum Rule {
        case nullify, cascade, deny
    }

    /// One end of a relation, with its types erased.
    nonisolated struct End {
        let className: Swift.String
        let name: Swift.String
        let path: Swift.AnyKeyPath
        let rule: Rule
        let read: (Object) -> [Object]
        let write: (Object, [Object]) -> Swift.Void
        var isToMany = false
        var isOrdered = false
        var isRequired = false
        /// The target that the initialiser was given, if another object held it.
        var claim: (Object) -> Object? = { _ in nil }

        func error(_ code: SchemaStoreError.Code, _ description: Swift.String) -> SchemaStoreError {
            .init(code, description, className: className, propertyNames: [name])
        }

        var label: Swift.String { "'\(className).\(name)'" }
        var missingLink: SchemaStoreError { error(.requiredLink, "\(label) is required") }
    }

    /// A relation as one of its ends sees it.
    nonisolated struct Route {
        let near: End
        let far: End

        var reversed: Route { Route(near: far, far: near) }
    }

    private var routesByPath: [Swift.AnyKeyPath: Route] = [:]
    private var routesByClass: [ID: [Route]] = [:]

    mutating func relate(_ end: End, _ inverse: End) {
        for route in [Route(near: end, far: inverse), Route(near: inverse, far: end)] {
            routesByPath[route.near.path] = route
            routesByClass[ID(Swift.type(of: route.near.path).rootType), default: []].append(route)
        }
    }

    func route(_ path: Swift.AnyKeyPath) throws -> Route {
        guard let route = routesByPath[path] else {
            throw SchemaStoreError(.misuse, "\(path) is no relation of the schema")
        }
        return route
    }

    func routes(from object: Object) -> [Route] {
        routesByClass[ID(Swift.type(of: object))] ?? []
    }

    func neighbors(of object: Object) -> [Object] {
        routes(from: object).flatMap { $0.near.read(object) }
    }

    /// Removes every link of `object`, under no rule.
    func unlink(_ object: Object) {
        for route in routes(from: object) where !route.near.read(object).isEmpty { route.near.write(object, []) }
    }

    func requireLinks(of object: Object) throws {
        #if HIERARCHIES
            for route in routes(from: object) { try route.requireClasses(of: object) }
        #endif
        for route in routes(from: object) where route.near.isRequired && route.near.read(object).isEmpty {
            #if HIERARCHIES
                guard route.requiresLink(of: object) else { continue }
            #endif
            throw route.near.missingLink
        }
    }
}

nonisolated extension SchemaStoreGraph.End {
    init<Source, Target: Swift.AnyObject>(
        _ className: Swift.String, _ name: Swift.String, _ path: Swift.ReferenceWritableKeyPath<Source, Target?>,
        rule: SchemaStoreGraph.Rule = .nullify, isRequired: Swift.Bool = false,
        claim: Swift.KeyPath<Source, Target?>? = nil
    ) {
        self.init(
            className: className, name: name, path: path, rule: rule,
            read: { ($0 as? Source)?[keyPath: path].map { [$0] } ?? [] },
            write: { ($0 as? Source)?[keyPath: path] = $1.first as? Target }, isRequired: isRequired)
        if let claim { self.claim = { ($0 as? Source)?[keyPath: claim] } }
    }

    init<Source, Target: Swift.AnyObject>(
        _ className: Swift.String, _ name: Swift.String, _ path: Swift.ReferenceWritableKeyPath<Source, [Target]>,
        rule: SchemaStoreGraph.Rule = .nullify, isOrdered: Swift.Bool = false
    ) {
        self.init(
            className: className, name: name, path: path, rule: rule, read: { ($0 as? Source)?[keyPath: path] ?? [] },
            write: { ($0 as? Source)?[keyPath: path] = $1.compactMap { $0 as? Target } }, isToMany: true,
            isOrdered: isOrdered)
    }

    init<Source, Target: Swift.AnyObject>(
        _ className: Swift.String, _ name: Swift.String,
        optional path: Swift.ReferenceWritableKeyPath<Source, [Target]?>
    ) {
        self.init(
            className: className, name: name, path: path, rule: .nullify,
            read: { ($0 as? Source)?[keyPath: path] ?? [] },
            write: { ($0 as? Source)?[keyPath: path] = $1.compactMap { $0 as? Target } }, isToMany: true)
    }
}
