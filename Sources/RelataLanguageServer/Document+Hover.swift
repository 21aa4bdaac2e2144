import RelataEditing
import RelataGenerator
import RelataKit
import RelataSchema

extension Document {
    func hover(at position: JSON) throws(RequestError) -> JSON {
        if let mention = try mention(at: position), let declaration = readable?.index.declarations[mention.name] {
            return hover(describing(declaration), over: mention.range)
        }
        let offset = try text.offset(of: position)
        guard let slot = readable?.index.slots.first(where: { $0.range.contains(offset) }),
            case .key(let section, _) = slot.role, let key = section.keys.first(where: { $0.rawValue == slot.text })
        else { return .null }
        return hover([EditorSchema.meaning(of: key, in: section)], over: slot.range)
    }

    /// Plain text, so that no name or doc is taken for Markdown.
    private func hover(_ lines: [String], over range: Range<Int>) -> JSON {
        [
            "contents": ["kind": "plaintext", "value": .string(lines.joined(separator: "\n"))],
            "range": text.range(range),
        ]
    }

    private func describing(_ declaration: SchemaIndex.Declaration) -> [String] {
        let name = declaration.name
        let heading =
            switch declaration.kind {
            case .modelClass: "class \(name)" + (declaration.parent.map { ": \($0)" } ?? "")
            case .structure: "struct \(name)"
            case .enumeration: "enum \(name)"
            case .ownType: "\(name), a type of your own"
            case .enumCase: "case \(name)"
            case .attribute, .relation: "\(name)" + (declaration.type.map { ": \($0)" } ?? "")
            }
        return [heading] + (declaration.kind == .relation ? resolution(of: name) : [])
            + (declaration.doc.map { ["", $0] } ?? [])
    }

    private func resolution(of name: QualifiedName) -> [String] {
        let schema =
            compilation.evolution?.history.current.schema ?? compilation.partialSchema
            ?? readable.flatMap { SchemaLoader.load($0.text.bytes, fileName: "").partialSchema }
        guard let schema,
            let end = schema.classes.first(where: { $0.name == name.type })?.ends.first(where: {
                $0.name == name.member
            })
        else { return [] }
        let side = schema.side(of: end)
        let pairing =
            switch end.pairing {
            case .oneWay: "one-way"
            case .explicit: "with the inverse \(side.other.name)"
            case .inferred: "with the inferred inverse \(side.other.name)"
            }
        return ["\(end.kind.rawValue), \(pairing)", "Stored by \((side.isOwner ? side : side.other).name)."]
            + [side, side.other].map(Self.effectOfDeleting)
    }

    private static func effectOfDeleting(_ side: RelationSide) -> String {
        let subject = "Deleting \(side.modelClass.name.withArticle)"
        let links = side.end.map { "its '\($0.name)'" } ?? "'\(side.name)'"
        switch side.deleteRule {
        case .cascade: return "\(subject) deletes \(links) too (cascade)."
        case .deny: return "\(subject) is refused unless \(links) is empty (deny)."
        case .nullify, .noAction:
            guard side.end == nil, side.other.isRequired else { return "\(subject) only removes the link (nullify)." }
            return "\(subject) is refused while \(links) leads to it, as that is required."
        }
    }
}
