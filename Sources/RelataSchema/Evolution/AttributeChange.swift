/// What becomes of the values of an attribute or a struct's field that two versions both have.
package struct AttributeChange: Sendable {
    package let old: Attribute
    package let new: Attribute
    /// Apart from ``becomesRequired``, and from what changes inside an enum or a struct.
    package let type: TypeChange
    /// The enum cases whose values are discarded, inside any collections and optionals.
    package let removedCases: [EnumType.Case]

    package var isRenamed: Bool { old.name != new.name }
    package var becomesRequired: Bool { old.type.isOptional && !new.type.isOptional }

    /// Whether some values give way to the default, or to nothing.
    package var replacesValues: Bool { becomesRequired || !removedCases.isEmpty }

    /// Whether an array becomes a set, and so loses its order and its repeats.
    package var becomesSet: Bool { new.type.holdsSet && !old.type.holdsSet }

    /// The change of the scalar inside any collections and optionals, if that is widened.
    package var conversion: Conversion? {
        guard type == .widened, case .scalar(let from) = old.type.innermost.withRawValues,
            case .scalar(let to) = new.type.innermost.withRawValues,
            from != to
        else { return nil }
        return Conversion(from: from, to: to)
    }
}

/// The widening of one scalar to another. Each target says whether it can make it.
package struct Conversion: Sendable {
    package let from: Scalar
    package let to: Scalar

    /// Whether what was stored can be read as it is.
    package var keepsRepresentation: Bool { from.representation == to.representation && to.representation != .fields }

    /// Whether it takes an integer to any other number, or one floating-point type to another.
    package var isNumeric: Bool {
        switch (from.representation, to.representation) {
        case (.integer, .integer), (.integer, .real), (.integer, .decimal), (.real, .real): true
        default: false
        }
    }
}

extension SchemaDifference {
    package func change(of attribute: Attribute) -> AttributeChange? {
        guard let old = earlier(attribute) else { return nil }
        return AttributeChange(
            old: old, new: attribute,
            type: change(from: attribute.type.isOptional ? old.type : old.type.unwrapped, to: attribute.type),
            removedCases: removedCases(from: old, to: attribute))
    }

    /// One for each attribute and field that both versions have.
    package var attributeChanges: [AttributeChange] {
        newer.schema.attributes.compactMap(change)
    }

    private func removedCases(from old: Attribute, to new: Attribute) -> [EnumType.Case] {
        // An object whose class has gone is deleted, and never given another.
        if newer.schema.isClassAttribute(new) { return [] }
        guard let now = newer.schema.enumeration(heldBy: new), let was = older.schema.enumeration(heldBy: old) else {
            return []
        }
        let kept = Set(now.cases.map(\.rawValue)).subtracting(new.droppedCases)
        return was.cases.filter { !kept.contains($0.rawValue) }
    }
}
