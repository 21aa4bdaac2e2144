import Foundation

/// A schema of two hierarchies, which can be edited at random. Not every edit is one that a lock file allows.
package struct RandomHierarchy {
    package struct Attribute {
        package var name: String
        /// Nil for an optional; otherwise it is required.
        package var defaultValue: Int?
    }

    package struct Relation {
        package var name: String
        /// The ``Class/number`` of the class that it leads to.
        package var target: Int
        package var isToMany: Bool
        package var hasInverse: Bool
        package var cascades: Bool
    }

    package struct Class {
        /// It stays through renames.
        package let number: Int
        package var name: String
        package var parent: Int?
        package var isAbstract: Bool = false
        package var attributes: [Attribute] = []
        package var relations: [Relation] = []

        /// What the class column holds.
        package var firstName: String { "C\(number)" }
    }

    package private(set) var classes: [Class] = []
    private let name: String
    private var dropped: [String] = []
    private var serial: Int = 0

    package init(name: String, using random: inout SeededGenerator) {
        self.name = name
        for _ in 0..<2 { addClass(under: nil) }
        for _ in 0..<4 { addClass(under: classes.randomElement(using: &random)?.number) }
        for _ in 0..<8 { addProperty(to: Int.random(in: classes.indices, using: &random), using: &random) }
    }

    package subscript(number: Int) -> Class? { classes.first { $0.number == number } }

    /// From the root down.
    package func lineage(of number: Int) -> [Class] {
        self[number].map { ($0.parent.map(lineage) ?? []) + [$0] } ?? []
    }

    package func isIn(_ number: Int, family: Int) -> Bool {
        lineage(of: number).contains { $0.number == family }
    }

    package var yaml: String {
        var text = "name: \(name)\ndropped: [\(dropped.joined(separator: ", "))]\nclasses:\n"
        for model in classes {
            let attributes = model.attributes.map { attribute in
                "\(attribute.name): " + (attribute.defaultValue.map { "{type: Int, default: \($0)}" } ?? "'Int?'")
            }
            var ends = model.relations.map { relation in
                let target = self[relation.target]?.name ?? ""
                return "\(relation.name): {type: '\(relation.isToMany ? "[\(target)]" : target + "?")', "
                    + (relation.hasInverse ? "" : "inverse: none, ")
                    + "deleteRule: \(relation.cascades ? "cascade" : "nullify")}"
            }
            for owner in classes {
                ends += owner.relations.filter { $0.hasInverse && $0.target == model.number }.map {
                    "\($0.name)Back: {type: [\(owner.name)], inverse: \($0.name)}"
                }
            }
            text += "  \(model.name):\n    abstract: \(model.isAbstract)\n    storedAs: \(model.firstName)\n"
            text += model.parent.flatMap { self[$0] }.map { "    inherits: \($0.name)\n" } ?? ""
            text +=
                "    attributes: {\(attributes.joined(separator: ", "))}\n    relations: {\(ends.joined(separator: ", "))}\n"
        }
        return text + "rules: {cascade-to-shared: off, empty-abstract: off, missing-lock: off}\n"
    }

    package mutating func edit(using random: inout SeededGenerator) {
        let place = Int.random(in: classes.indices, using: &random)
        let model = classes[place]
        let children = classes.indices.filter { classes[$0].parent == model.number }
        switch Int.random(in: 0..<13, using: &random) {
        case 0 where classes.count < 12:
            addClass(under: model.number)
        case 1 where classes.count < 12:
            addClass(under: model.parent)
            classes[classes.count - 1].isAbstract = Bool.random(using: &random)
            classes[place].parent = serial
        case 2 where model.parent != nil || children.count == 1:
            for child in children { classes[child].parent = model.parent }
            classes.remove(at: place)
            for index in classes.indices { classes[index].relations.removeAll { $0.target == model.number } }
            dropped.append(model.name)
        case 3:
            classes[place].name += "x"
        case 4:
            classes[place].isAbstract.toggle()
        case 5, 6:
            guard let parent = classes.firstIndex(where: { $0.number == model.parent }) else { return }
            move(from: place, to: [parent], using: &random)
        case 7:
            move(from: place, to: children.filter { _ in Bool.random(using: &random) }, using: &random)
        case 8:
            guard let index = model.relations.indices.randomElement(using: &random) else { return }
            let target = model.relations[index].target
            let relatives =
                classes.filter { $0.parent == target }.map(\.number) + (self[target]?.parent.map { [$0] } ?? [])
            classes[place].relations[index].target = relatives.randomElement(using: &random) ?? target
        case 9 where model.parent != nil:
            let root = lineage(of: model.number)[0].number
            let others = classes.filter { isIn($0.number, family: root) && !isIn($0.number, family: model.number) }
            classes[place].parent = others.randomElement(using: &random)?.number
        default:
            addProperty(to: place, using: &random)
        }
    }

    /// Writes what the help of a `data-loss` asks for.
    private mutating func allowLoss(of name: String) {
        dropped.append(name)
    }

    private mutating func addClass(under parent: Int?) {
        serial += 1
        classes.append(Class(number: serial, name: "\(name)C\(serial)", parent: parent))
    }

    /// Often one that a sibling has too.
    private mutating func addProperty(to place: Int, using random: inout SeededGenerator) {
        let model = classes[place]
        let siblings = classes.filter { $0.parent != nil && $0.parent == model.parent && $0.number != model.number }
        let repeats = Bool.random(using: &random)
        serial += 1
        if Bool.random(using: &random) {
            let old = siblings.flatMap(\.attributes).filter { old in !model.attributes.contains { $0.name == old.name }
            }
            let new = Attribute(name: "a\(serial)", defaultValue: Bool.random(using: &random) ? -serial : nil)
            classes[place].attributes.append(repeats ? old.first ?? new : new)
        } else {
            let old = siblings.flatMap(\.relations).filter { old in
                !old.hasInverse && !model.relations.contains { $0.name == old.name }
            }
            let new = Relation(
                name: "r\(serial)", target: classes.randomElement(using: &random)?.number ?? model.number,
                isToMany: Bool.random(using: &random), hasInverse: Bool.random(using: &random),
                cascades: Int.random(in: 0..<4, using: &random) == 0)
            classes[place].relations.append(repeats ? old.first ?? new : new)
        }
    }

    /// A property that moves up takes its namesakes along.
    private mutating func move(from place: Int, to heirs: [Int], using random: inout SeededGenerator) {
        guard let first = heirs.first else { return }
        let model = classes[place]
        let losers = [place] + classes.indices.filter { isIn(classes[$0].number, family: classes[first].number) }
        if Bool.random(using: &random), let attribute = model.attributes.randomElement(using: &random) {
            for loser in losers { classes[loser].attributes.removeAll { $0.name == attribute.name } }
            for heir in heirs { classes[heir].attributes.append(attribute) }
        } else if let relation = model.relations.randomElement(using: &random) {
            for loser in losers { classes[loser].relations.removeAll { $0.name == relation.name } }
            for heir in relation.hasInverse ? [first] : heirs { classes[heir].relations.append(relation) }
        }
    }
}

extension RandomHierarchy {
    /// Allows each loss that the edits since `lock` bring. False if they are refused all the same.
    package mutating func makeLockable(after lock: String?) -> Bool {
        for _ in 0..<8 {
            do {
                _ = try ShippedVersions.evolution(of: yaml, lock: lock)
                return true
            } catch {
                let problems = (error as? ShippedVersions.Refused)?.problems ?? []
                guard let help = problems.first?.help, problems.allSatisfy({ $0.code == .dataLoss }),
                    let entry = help.components(separatedBy: "dropped: [").last?.split(whereSeparator: {
                        ",]".contains($0)
                    }).first
                else { return false }
                allowLoss(of: String(entry))
            }
        }
        return false
    }
}
