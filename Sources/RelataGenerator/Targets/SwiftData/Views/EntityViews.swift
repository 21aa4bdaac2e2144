import RelataMustache
import RelataSchema

extension StoredEntity {
    /// The declaration of each stored property.
    ///
    /// - Parameter details: The doc comment and the access level of a property.
    func propertyViews(
        details: (StoredProperty) -> (doc: String?, access: AccessLevel?) = { _ in (nil, nil) }
    ) -> [TemplateValue] {
        // The same property must carry the modifier whatever the order in the file.
        let marked = revision == nil ? nil : properties.min { $0.markRank < $1.markRank }?.name
        return properties.map { property in
            let (doc, access) = details(property)
            return [
                "name": .text(property.name), "type": .text(property.type), "doc": .docComment(doc),
                "default": TemplateValue(property.initialValue), "access": TemplateValue(access?.rawValue),
                "macro": TemplateValue(property.macro(hashModifier: property.name == marked ? revision : nil)),
            ]
        }
    }

    /// The keys of `#Unique`, in an order that does not depend on the file's.
    var compoundKeyViews: TemplateValue {
        let keys = compoundKeys.map { roles in roles.compactMap { role in properties.first { $0.role == role }?.name } }
        return .list(
            keys.sorted { $0.lexicographicallyPrecedes($1) }.map { ["members": .list($0.map(TemplateValue.text))] })
    }

    /// The class as an earlier version or a bridge declares it.
    var frozenView: TemplateValue {
        var required = properties.filter { $0.initialValue == nil && !$0.isOptional }
        // Locking a version puts its properties in this order, which must not change what a step calls.
        if isForSteps { required.sort { $0.name < $1.name } }
        return [
            "entity": .text(name), "stored": .list(propertyViews()), "compoundKeys": compoundKeyViews,
            "parameters": .list(required.map { ["name": .text($0.name), "type": .text($0.type)] }),
            "accessors": .list(
                accessors.map {
                    [
                        "name": .text($0.name), "type": .text($0.type), "getter": .text($0.getter),
                        "setter": .text($0.setter),
                    ]
                }),
        ]
    }
}

extension StoredProperty {
    fileprivate var markRank: (Int, String) { (link == nil ? 0 : 1, name) }

    fileprivate func macro(hashModifier: String?) -> String? {
        var arguments: [String] = isUnique ? [".unique"] : []
        if let link { arguments.append("deleteRule: ." + link.deleteRule.rawValue) }
        if let originalName { arguments.append("originalName: " + SwiftText.stringLiteral(originalName)) }
        // On both sides, it would be a circular reference to the compiler.
        if let link, isInverse { arguments.append("inverse: \\\(link.target).\(link.inverse)") }
        if let hashModifier { arguments.append("hashModifier: " + SwiftText.stringLiteral(hashModifier)) }
        guard !arguments.isEmpty else { return nil }
        return (link == nil ? "@Attribute(" : "@Relationship(") + arguments.joined(separator: ", ") + ")"
    }
}
