import RelataMustache
import RelataSchema

// What the Cloud Code checks. It leaves patterns out, as JavaScript reads them differently from Swift.
extension ParseServerViews {
    var constraints: [TemplateValue] {
        guard storage.schema.hasConstraints else { return [] }
        return storage.schema.classes.compactMap { model in
            let classKey = model.attributes.first(where: storage.schema.isClassAttribute).map(storage.key)
            return view(ofType: storage.name(of: model), model.attributes) { attribute in
                [("label", JSON.string("\(model.name).\(attribute.name)").text)]
                    + (attribute.constraints.contains { $0.tags != nil }
                        ? [("classKey", JSON.string(classKey ?? "").text)] : [])
            }
        }
    }

    var structConstraints: [TemplateValue] {
        storage.schema.structs.compactMap { type in
            view(ofType: type.name, type.attributes) { [("label", JSON.string($0.name).text)] }
        }
    }

    private func isChecked(_ attribute: Attribute) -> Bool {
        storage.schema.anyPart(of: attribute) { $0.constraints.contains { $0.kind != .pattern } }
    }

    private func view(ofType name: String, _ attributes: [Attribute], head: (Attribute) -> [(String, String)])
        -> TemplateValue?
    {
        let fields = attributes.filter(isChecked).map { attribute in
            Self.object(
                [("key", JSON.string(storage.key(of: attribute)).text)] + head(attribute) + checks(of: attribute))
        }
        return fields.isEmpty
            ? nil : ["nameLiteral": .text(JSON.string(name).text), "fields": .list(fields.map(TemplateValue.text))]
    }

    private func checks(of attribute: Attribute) -> [(String, String)] {
        let type = attribute.type.withRawValues
        let limits = attribute.constraints.filter { $0.kind != .pattern }.map { constraint in
            let bound =
                switch constraint.bound {
                case .date(let seconds): "new Date(\((seconds * 1000).rounded()))"
                default: storage.json(constraint.bound, of: type)
                }
            let tags = constraint.tags.map {
                [("tags", "[" + $0.map { JSON.string($0).text }.joined(separator: ", ") + "]")]
            }
            return Self.object([("kind", "\"\(constraint.kind.rawValue)\""), ("bound", bound)] + (tags ?? []))
        }
        var members = [("limits", "[" + limits.joined(separator: ", ") + "]")]
        if type.unwrapped == .scalar(.data) { members.append(("isBytes", "true")) }
        if storage.schema.fields(of: type.innermost).contains(where: isChecked) {
            let depth = sequence(first: type) { $0.inner }.count { $0.inner != nil && !$0.isOptional }
            members += [("struct", JSON.string(type.innermost.description).text), ("depth", String(depth))]
        }
        return members
    }

    private static func object(_ members: [(String, String)]) -> String {
        "{ " + members.map { "\($0): \($1)" }.joined(separator: ", ") + " }"
    }
}
