import RelataSchema

// The arguments from which generated code builds its description of a class.
extension ObjectBoxViews {
    /// In the order of their ids, as ObjectBox wants new properties.
    func columns(of modelClass: ModelClass) -> [String] {
        var columns: [(id: Int, text: String)] = []
        func add(_ column: ObjectBoxModel.Column?, as name: String? = nil) {
            guard let column else { return }
            var text = SwiftText.stringLiteral(name ?? column.name)
            if let name, name != column.name { text += ", storedAs: " + SwiftText.stringLiteral(column.name) }
            text += ", .\(column.type.rawValue), id: \(column.id.literal)"
            if let index = column.index { text += ", index: " + index.literal }
            if let exact = column.exact { text += ", exact: " + exact.literal }
            columns.append((column.id.id, text))
        }
        for attribute in modelClass.attributes { add(model.columns[attribute.identity], as: attribute.name) }
        for side in sides[modelClass.identity] ?? [] {
            add(side.end.flatMap { model.orders[$0.identity] })
            if case (.key(let column), true)? = model.link(of: side) { add(column, as: side.end?.name) }
        }
        return columns.sorted { $0.id < $1.id }.map(\.text)
    }

    func ends(of modelClass: ModelClass, type: String) -> [String] {
        (sides[modelClass.identity] ?? []).map { side in
            var text =
                side.end.map { "\(SwiftText.stringLiteral($0.name)), \\\(type).\(SwiftText.identifier($0.name)), " }
                ?? ""
            let cardinality = side.isRequiredWhereHeld ? .required : side.cardinality
            text += "to: .\(cardinality.rawValue), \(spelling.reference(to: side.other.modelClass.name)).self, "
            text += "inverse: \(positions[side.other.id] ?? 0), in: " + storage(of: side)
            if side.deleteRule != .nullify { text += ", rule: ." + side.deleteRule.rawValue }
            if let end = side.end, let order = model.orders[end.identity] { text += ", order: \(order.id.id)" }
            return text
        }
    }

    /// What an upgrade does to the objects of one class of a hierarchy. Its check of all links does the rest.
    var classUpgrades: [String] {
        model.demands.compactMap { version, owner, demand in
            guard let root = schema.classes.first(where: { $0.identity == owner }), let lowered = root.lowered,
                let column = model.columns[lowered.classAttribute]
            else { return nil }
            let action: String
            switch demand.kind {
            case .deletion: action = ".delete"
            case .absence: action = ".refuse(\(SwiftText.stringLiteral(demand.className)))"
            case .unlinking(let side):
                guard let position = sides[owner]?.firstIndex(where: side.matches) else { return nil }
                action = ".unlink(end: \(position))"
            case .noLinks, .link: return nil
            }
            let values =
                [".text(\(SwiftText.stringLiteral(demand.tag)))"] + (demand.tag == lowered.firstTag ? [".null"] : [])
            return "version: \(version), table: \(SwiftText.stringLiteral(root.name)), column: \(column.id.id), "
                + "tags: [\(values.joined(separator: ", "))], action: \(action)"
        }
    }

    private func storage(of side: RelationSide) -> String {
        guard let link = model.link(of: side) else { return "" }
        return switch link.storage {
        case .key(let column): ".\(link.isHere ? "key" : "backlink")(\(column.id.id))"
        case .table(let id): link.isHere ? ".relation" + id.literal : ".inverseRelation(\(id.id))"
        }
    }
}

extension ObjectBoxModel.ID {
    var literal: String { "(\(id), \(ObjectBoxViews.hex(uid)))" }
}
