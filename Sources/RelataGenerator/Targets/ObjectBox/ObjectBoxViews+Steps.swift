import RelataMustache
import RelataSchema

extension ObjectBoxViews {
    /// What Templates/objectbox/steps sees besides the steps. What belongs to a class that has gone is left out.
    var stepFields: [TemplateValue.Field] {
        let classes = Dictionary(schema.classes.map { ($0.identity, $0) }) { first, _ in first }
        // By identity, since the order of the file changes when it is locked.
        let olds = model.oldColumns.filter { classes[$0.owner] != nil }.sorted {
            ($0.version, $0.member.identity) < ($1.version, $1.member.identity)
        }
        let oldViews = olds.enumerated().compactMap { place, old in
            classes[old.owner].map { view(of: old, at: place, in: $0) }
        }
        let fills = model.filled.sorted { ($0.version, $0.member.identity) < ($1.version, $1.member.identity) }
            .compactMap { filled in classes[filled.owner].flatMap { arguments(for: filled, of: $0, among: olds) } }
        return [.init("oldValues", .list(oldViews)), .init("fills", .list(fills.map(TemplateValue.text)))]
    }

    /// For each class, the properties that hold an own type, at any depth.
    var ownColumns: TemplateValue {
        .list(
            schema.classes.compactMap { owner in
                let ids = owner.attributes.filter { schema.anyPart(of: $0) { $0.type.innermost.isOwn } }
                    .compactMap { model.columns[$0.identity]?.id.id }
                return ids.isEmpty ? nil : .text("\(SwiftText.stringLiteral(owner.name)): \(ids.sorted())")
            })
    }

    private func view(of old: ObjectBoxModel.OldColumn, at place: Int, in owner: ModelClass) -> TemplateValue {
        var codec = old.type.map(storedCodec) ?? ".key"
        var arguments = "version: \(old.version), table: \(SwiftText.stringLiteral(owner.name)), "
        arguments += "column: .init(\"\", .\(old.column.type.rawValue), id: \(old.column.id.literal)"
        arguments += (old.column.exact.map { ", exact: " + $0.literal } ?? "") + ")"
        if let initial = old.initial, let type = old.type {
            let typed = "\(storeName)._Codec<\(spelling.type(type))>" + codec
            arguments +=
                ", initial: (\(initial.version), { try \(typed).encode(\(spelling.literal(initial.value, of: type))) })"
        }
        codec = ".optional(\(codec))"
        var name = model.name(of: old)
        while owner.declares(name) { name += "_" }
        return [
            "class": .text(spelling.reference(to: owner.name)), "name": .text(name),
            "type": .text(old.type.map(spelling.type) ?? "ObjectBox.Id"), "codec": .text(codec),
            "place": .text(String(place)), "version": .text(String(old.version)), "arguments": .text(arguments),
        ]
    }

    private func arguments(
        for filled: ObjectBoxModel.Filled, of owner: ModelClass, among olds: [ObjectBoxModel.OldColumn]
    )
        -> String?
    {
        guard let filling = filled.member.filling else { return nil }
        let current = owner.members.first { model.column(for: $0, in: schema)?.id == filled.column.id }
        let retired = olds.lastIndex { $0.member.identity == filled.member.identity }
        guard let place = current.map({ _ in ".column(\(filled.column.id.id))" }) ?? retired.map({ ".old(\($0))" })
        else {
            return nil
        }
        let replaced = olds.indices.filter {
            olds[$0].version == filled.version && filling.replaces.contains(olds[$0].member.identity)
        }
        let classColumn = owner.lowered.flatMap { model.columns[$0.classAttribute]?.id.id } ?? 0
        let need =
            filled.requiredOf.map {
                $0.isEmpty ? ".none" : ".classes(\(HierarchyViews.literal(of: $0)), column: \(classColumn))"
            } ?? ".all"
        return "version: \(filled.version), step: \(SwiftText.stringLiteral(filling.step)), "
            + "table: \(SwiftText.stringLiteral(owner.name)), name: \(SwiftText.stringLiteral((current ?? filled.member).name)), "
            + "place: \(place), requiredOf: \(need), replaces: \(replaced)"
    }
}
