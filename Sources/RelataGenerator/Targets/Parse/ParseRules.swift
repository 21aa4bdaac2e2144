import RelataSchema
import RelataYAML

/// What the Parse target cannot carry.
struct ParseRules {
    private static let objectMembers: Set<String> = ["objectId", "createdAt", "updatedAt", "ACL", "originalData"]
    private static let systemClasses: Set<String> = ["_User", "_Role", "_Session", "_Installation"]

    let storage: ParseStorage

    private var schema: Schema { storage.schema }

    var problems: [Problem] {
        var problems: [Problem] = []
        for type in schema.enums { problems += moduleClash(type.name, at: type.span) }
        for type in schema.ownTypes { problems += moduleClash(type.name, at: type.span) }
        for type in schema.structs {
            problems += moduleClash(type.name, at: type.span)
            for field in type.attributes {
                problems += moduleClash(field.name, in: type.name, at: field.span)
                problems += defaultProblems(of: field)
                guard field.name == schema.name + "Store" else { continue }
                problems += reserved(field.name, in: type.name, "would hide the generated type", at: field.span)
            }
        }
        for model in schema.classes {
            problems += moduleClash(model.name, at: model.span) + systemClass(model) + geoPoints(in: model)
            for attribute in model.attributes {
                problems += memberClash(attribute.name, in: model, at: attribute.span)
                problems += defaultProblems(of: attribute)
            }
            for end in model.ends { problems += memberClash(end.name, in: model, at: end.span) }
            for key in model.uniqueKeys { problems += uniqueProblems(of: key, in: model) }
        }
        return problems
    }

    private func reserved(_ name: String, in type: String?, _ reason: String, at span: SourceSpan) -> [Problem] {
        let whole = type.map { $0 + "." + name } ?? name
        return [
            Problem(
                .reservedName, "'\(whole)' \(reason)", at: span,
                help: "give it another name on this target alone: 'targets: {parse: {rename: {\(whole): NAME}}}'")
        ]
    }

    private func moduleClash(_ name: String, in type: String? = nil, at span: SourceSpan) -> [Problem] {
        guard name == ParseBackend.sdk else { return [] }
        return reserved(name, in: type, "would hide the module that generated Parse code refers to", at: span)
    }

    private func memberClash(_ name: String, in model: ModelClass, at span: SourceSpan) -> [Problem] {
        if Self.objectMembers.contains(name) {
            return reserved(name, in: model.name, "is a property that every ParseObject has already", at: span)
        }
        if name.utf8.first == UInt8(ascii: "_") {
            return reserved(name, in: model.name, "begins with '_', which Parse models keep for themselves", at: span)
        }
        return moduleClash(name, in: model.name, at: span)
    }

    private func systemClass(_ model: ModelClass) -> [Problem] {
        guard Self.systemClasses.contains(model.storedName), !storage.isUser(model) else { return [] }
        let help =
            model.storedName == ParseNames.userClass
            ? "write 'targets: {parse: {user: \(model.name)}}' instead"
            : "give the class another name in storage, and keep the other object's id in a String"
        return [
            Problem(
                .unsupportedOnTarget, "'\(model.storedName)' is a class of the server's own",
                at: model.storedAs?.span ?? model.span, help: help)
        ]
    }

    private func geoPoints(in model: ModelClass) -> [Problem] {
        guard let first = storage.columns(of: model).first(where: { $0.type == "GeoPoint" }) else { return [] }
        let others = model.attributes.filter {
            $0.type.unwrapped == .scalar(.geoPoint) && storage.key(of: $0) != first.key
        }
        return others.map {
            Problem(
                .unsupportedOnTarget,
                "'\(model.name).\($0.name)' would be a second GeoPoint field beside '\(first.key)', "
                    + "and a Parse class can have one",
                at: $0.typeSpan, help: "put it in a struct, or in a class of its own if it has to be searched")
        }
    }

    private func uniqueProblems(of key: PropertyKey, in model: ModelClass) -> [Problem] {
        model.members(of: key).compactMap { member in
            let reason: String
            switch member {
            case .attribute(let attribute):
                switch attribute.type.unwrapped {
                case .array, .set, .dictionary, .structure, .scalar(.geoPoint), .scalar(.file):
                    reason = "it cannot search for a whole \(attribute.type.unwrapped)"
                default:
                    return nil
                }
            case .end(let end):
                guard storage.pointerKey(of: end) == nil else { return nil }
                reason = "an earlier version stored its links in another form than a Pointer of \(model.name)"
            }
            return Problem(
                .unsupportedOnTarget, "Parse cannot keep '\(model.name).\(member.name)' unique: \(reason)",
                at: key.span, help: "take it out of the unique key")
        }
    }

    private func defaultProblems(of attribute: Attribute) -> [Problem] {
        guard let value = attribute.defaultValue else { return [] }
        let name = "'\(schema.name(of: attribute))'"
        var problems: [Problem] = []
        if schema.contains(in: value, of: attribute.type, where: { $1 == .scalar(.file) && $0 != .null }) {
            problems.append(
                Problem(
                    .unsupportedOnTarget, "the default of \(name) names a File, but Parse names a file on upload",
                    at: attribute.span, help: "remove the default, and make the file optional"))
        }
        if schema.contains(in: value, of: attribute.type, where: { value, _ in value.exceedsDouble }) {
            problems.append(
                Problem(
                    .limitedOnTarget,
                    "Parse holds integers up to 2^53 exactly, so saving the default of \(name) will be refused",
                    at: attribute.span, help: "choose a smaller default, or make it a Decimal"))
        }
        return problems
    }
}
