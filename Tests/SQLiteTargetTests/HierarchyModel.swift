import TestSupport

/// The objects of a ``RandomHierarchy`` in plain lists. It goes by names, and knows nothing of identities or tables.
struct HierarchyModel {
    struct Object {
        var classNumber: Int
        var values: [String: Int]
    }

    struct Link: Hashable {
        var name: String
        var owner: Int
        var target: Int
    }

    private(set) var schema: RandomHierarchy
    /// By identity.
    var objects: [Int: Object] = [:]
    private(set) var links: Set<Link> = []

    init(_ schema: RandomHierarchy) {
        self.schema = schema
    }

    func relation(_ name: String, of id: Int) -> RandomHierarchy.Relation? {
        objects[id].flatMap { schema.lineage(of: $0.classNumber).flatMap(\.relations).first { $0.name == name } }
    }

    func accepts(_ link: Link) -> Bool {
        guard let relation = relation(link.name, of: link.owner), let target = objects[link.target] else {
            return false
        }
        return schema.isIn(target.classNumber, family: relation.target)
    }

    mutating func add(_ link: Link) {
        if relation(link.name, of: link.owner)?.isToMany == false {
            links = links.filter { ($0.name, $0.owner) != (link.name, link.owner) }
        }
        links.insert(link)
    }

    mutating func delete(_ id: Int) {
        let victims = links.filter { $0.owner == id && relation($0.name, of: id)?.cascades == true }.map(\.target)
        objects[id] = nil
        links = links.filter { $0.owner != id && $0.target != id }
        for victim in victims { delete(victim) }
    }

    /// Nil if the data does not fit.
    func migrated(to next: RandomHierarchy) -> HierarchyModel? {
        var model = HierarchyModel(next)
        for (id, object) in objects {
            guard let now = next[object.classNumber] else { continue }
            guard !now.isAbstract else { return nil }
            var values: [String: Int] = [:]
            for attribute in next.lineage(of: now.number).flatMap(\.attributes) {
                values[attribute.name] = object.values[attribute.name] ?? attribute.defaultValue
            }
            model.objects[id] = Object(classNumber: now.number, values: values)
        }
        for link in links {
            if model.accepts(link) {
                model.links.insert(link)
            } else if model.objects[link.target] != nil, model.relation(link.name, of: link.owner)?.hasInverse == false
            {
                return nil
            }
        }
        return model
    }
}
