extension Schema {
    /// How many ancestors a class can have.
    static let deepestHierarchy: Int = 32

    package var hasHierarchies: Bool { classes.contains { $0.hasParent || $0.isAbstract } }

    package func parent(of model: ModelClass) -> ModelClass? {
        model.parentIndex.map { classes[$0] }
    }

    /// Its ancestors from the root down, and then the class itself.
    package func lineage(of model: ModelClass) -> [ModelClass] {
        guard model.hasParent else { return [model] }
        return sequence(first: model, next: parent).reversed()
    }

    package func root(of model: ModelClass) -> ModelClass {
        parent(of: model).map(root) ?? model
    }

    /// The class and its descendants, each parent before its children.
    package func family(of model: ModelClass) -> [ModelClass] {
        [model] + model.childIndices.flatMap { family(of: classes[$0]) }
    }

    /// The classes that an object of `model` can have.
    package func concreteClasses(in model: ModelClass) -> [ModelClass] {
        family(of: model).filter { !$0.isAbstract }
    }

    /// All that an object of the class has, the ancestors' first.
    package func allMembers(of model: ModelClass) -> [Member] {
        lineage(of: model).flatMap(\.members)
    }

    /// The position of a class, and then those of its ancestors, the nearest first.
    func ancestry(of index: Int) -> [Int] {
        Array(sequence(first: index) { classes[$0].parentIndex })
    }

    /// Whether one class is the other or descends from it.
    func areInLine(_ first: Int, _ second: Int) -> Bool {
        ancestry(of: first).contains(second) || ancestry(of: second).contains(first)
    }
}

extension [ModelClass] {
    enum ParentRefusal {
        case ring
        case tooDeep
    }

    /// Gives each class its parent, except where that is refused.
    ///
    /// - Parameter parents: One position for each class.
    mutating func link(toParents parents: [Int?]) -> [(index: Int, reason: ParentRefusal)] {
        var parents = parents
        var refusals: [(index: Int, reason: ParentRefusal)] = []
        func ancestors(of index: Int) -> some Collection<Int> {
            [Int](sequence(first: index) { parents[$0] }.dropFirst().prefix(Schema.deepestHierarchy + 1))
        }
        for index in indices where parents[index] != nil && ancestors(of: index).contains(index) {
            parents[index] = nil
            refusals.append((index, .ring))
        }
        for index in indices where parents[index] != nil && ancestors(of: index).count > Schema.deepestHierarchy {
            parents[index] = nil
            refusals.append((index, .tooDeep))
        }
        for (index, parent) in parents.enumerated() {
            guard let parent else { continue }
            self[index].parentIndex = parent
            self[parent].childIndices.append(index)
        }
        return refusals
    }
}

extension ModelClass {
    /// The name of the column or property that says which class an object of a hierarchy has.
    package static let classProperty: String = "concreteClass"

    /// Whether an enum stands for the class together with its descendants.
    package var hasFamily: Bool { hasSubclasses || isAbstract }

    /// What a link to the class leads to in Swift: its family's enum if there is one, or else its struct.
    package var familyTypeName: String {
        hasFamily ? familyName?.value ?? (isAbstract ? name : "Any" + name) : name
    }

    /// The name with its first word in lower case: `URLItem` gives `urlItem`.
    package var caseName: String {
        let capitals = name.prefix(while: \.isUppercase)
        let next = name.dropFirst(capitals.count).first
        let head = capitals.count > 1 && next?.isLowercase == true ? capitals.dropLast() : capitals
        return head.lowercased() + name.dropFirst(head.count)
    }
}
