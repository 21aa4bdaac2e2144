import RelataYAML

/// Something that a class declares.
package indirect enum Member: Named {
    case attribute(Attribute)
    case end(RelationEnd)

    package var name: String {
        switch self {
        case .attribute(let attribute): attribute.name
        case .end(let end): end.name
        }
    }

    package var span: SourceSpan {
        switch self {
        case .attribute(let attribute): attribute.span
        case .end(let end): end.span
        }
    }

    package var identity: Identity {
        switch self {
        case .attribute(let attribute): attribute.identity
        case .end(let end): end.identity
        }
    }

    package var sources: [Identity] {
        switch self {
        case .attribute(let attribute): attribute.sources
        case .end(let end): end.sources
        }
    }

    package var filling: Filling? {
        switch self {
        case .attribute(let attribute): attribute.filling
        case .end(let end): end.filling
        }
    }

    package var doc: String? {
        switch self {
        case .attribute(let attribute): attribute.doc
        case .end(let end): end.doc
        }
    }

    package var attribute: Attribute? {
        if case .attribute(let attribute) = self { attribute } else { nil }
    }

    package var end: RelationEnd? {
        if case .end(let end) = self { end } else { nil }
    }
}

extension ModelClass {
    /// The attributes and then the ends.
    package var members: [Member] { attributes.map(Member.attribute) + ends.map(Member.end) }

    /// The names of the attributes and ends, and then those that `key` gives.
    package var declaredNames: [(name: String, span: SourceSpan)] {
        var names: [(name: String, span: SourceSpan)] = []
        names.reserveCapacity(attributes.count + ends.count)
        for index in attributes.indices { names.append((attributes[index].name, attributes[index].span)) }
        for index in ends.indices { names.append((ends[index].name, ends[index].span)) }
        for index in ends.indices { if let key = ends[index].key { names.append((key.value, key.span)) } }
        return names
    }

    package func declares(_ name: String) -> Bool {
        attributes.contains { $0.name == name } || ends.contains { $0.name == name }
    }

    /// What one of the class's unique keys or indexes is made of, in order. For a class that has no parent.
    package func members(of key: PropertyKey) -> [Member] {
        key.positions.map { member(at: $0, among: []) }
    }

    fileprivate func member(at position: PropertyKey.Position, among classes: [ModelClass]) -> Member {
        switch position {
        case .attribute(let index): .attribute(attributes[index])
        case .end(let index): .end(ends[index])
        case .inherited(let owner, let position): classes[owner].member(at: position, among: classes)
        }
    }
}

extension Schema {
    /// What one of the class's unique keys or indexes is made of, in order.
    package func members(of key: PropertyKey, in model: ModelClass) -> [Member] {
        key.positions.map { model.member(at: $0, among: classes) }
    }

    /// - Parameter member: Of a class, not of a struct.
    package func declarer(of member: Member) -> ModelClass {
        switch member {
        case .attribute(let attribute): declaringClass(of: attribute) ?? ModelClass(name: name(of: attribute).type)
        case .end(let end): declaringClass(of: end)
        }
    }
}
