import RelataMustache
import RelataSchema

extension ObjectBoxViews {
    func entity(of modelClass: ModelClass) -> TemplateValue {
        guard let entity = model.entities[modelClass.identity] else { return .null }
        let type = spelling.reference(to: modelClass.name)
        let declaresID = modelClass.declares("id")
        let privateNames = privateNames(for: modelClass.attributes.map(\.name) + ["lazyState"], in: modelClass)
        let attributes = zip(modelClass.attributes, privateNames)
        let parameters = attributes.map(parameter) + modelClass.ends.filter(\.holdsKey).map(parameter)
        let storedName = entity.name == modelClass.name ? nil : SwiftText.stringLiteral(entity.name)
        return .record(
            spelling.declarationFields(name: modelClass.name, doc: modelClass.doc) + [
                .init("type", .text(type)),
                .init("store", .text(storeName)),
                .init("declaresID", .flag(declaresID)),
                .init("lazyStateName", TemplateValue(privateNames.last)),
                .init("properties", .list(attributes.map(property))),
                .init("parameters", .list(parameters)),
                .init("relations", .list(modelClass.ends.enumerated().map(relation))),
                .init("handles", .list(handles(of: modelClass, type: type, declaresID: declaresID))),
                .init("sortHandles", .list(sortHandles(of: modelClass, type: type))),
                .init("nameLiteral", .text(SwiftText.stringLiteral(modelClass.name))),
                .init("storedNameLiteral", TemplateValue(storedName)),
                .init("id", .text(entity.id.literal)),
                .init("rowID", .text(entity.rowID.literal)),
                .init("lastProperty", .text(entity.lastProperty.literal)),
                .init("columns", .list(columns(of: modelClass).map(TemplateValue.text))),
                .init("ends", .list(ends(of: modelClass, type: type).map(TemplateValue.text))),
                .init("uniqueKeys", TemplateValue(uniqueKeys(of: modelClass))),
                .init("changedIn", TemplateValue(entity.changedIn.map(String.init))),
                .init("additions", .list(modelClass.attributes.compactMap(addition) + fills(of: modelClass))),
                .init("initAccess", .text(modelClass.lowered == nil ? schema.access.rawValue : "private")),
                .init(
                    "factories",
                    HierarchyViews(spelling: spelling).factories(of: modelClass, result: type) {
                        $0.holdsKey ? link(as: $0) : nil
                    }),
            ])
    }

    func targetType(of end: RelationEnd) -> String {
        spelling.reference(to: schema.target(of: end).name)
    }

    /// The private property behind each name, which must hide no member and no type.
    private func privateNames(for names: [String], in modelClass: ModelClass) -> [String] {
        var taken = Set(modelClass.attributes.map(\.name) + modelClass.ends.map(\.name))
        return names.map { plainName in
            var name = "_" + plainName
            while unavailableNames.contains(name) || !taken.insert(name).inserted { name += "_" }
            return SwiftText.identifier(name)
        }
    }

    private func property(_ attribute: Attribute, backedBy backingName: String) -> TemplateValue {
        let mayBeUnreadable = schema.lacksStandIn(attribute)
        let type = mayBeUnreadable ? .optional(attribute.type) : attribute.type
        return [
            "name": .text(SwiftText.identifier(attribute.name)), "type": .text(spelling.type(type)),
            "doc": .docComment(attribute.doc), "id": .text(String(model.columns[attribute.identity]?.id.id ?? 0)),
            "backingName": .text(backingName), "codec": .text(storedCodec(type)), "fallback": fallback(of: attribute),
            "ignoresNil": .flag(mayBeUnreadable),
            "isReadOnly": .flag(schema.isClassAttribute(attribute)),
            "isEditedInPlace": .flag(canBeLarge(type) && !mayBeUnreadable),
        ]
    }

    /// An edit in place spares a large value a copy, but makes every access pay for an exclusivity check.
    private func canBeLarge(_ type: ValueType) -> Bool {
        switch type.unwrapped.withRawValues {
        case .scalar(let scalar): [.text, .bytes, .fields].contains(scalar.representation)
        case .enumeration: false
        default: true
        }
    }

    private func parameter(_ attribute: Attribute, backedBy backingName: String) -> TemplateValue {
        [
            "name": .text(SwiftText.identifier(attribute.name)), "type": .text(spelling.type(attribute.type)),
            "default": TemplateValue(spelling.initialValue(of: attribute)), "isLink": .flag(false),
            "backingName": .text(backingName),
        ]
    }

    /// A required link can be left out too, since adding the object to the other end sets it.
    private func link(as end: RelationEnd) -> (type: String, default: String?) {
        end.cardinality == .optional || !end.isOneWay ? (targetType(of: end) + "?", "nil") : (targetType(of: end), nil)
    }

    private func parameter(_ end: RelationEnd) -> TemplateValue {
        let link = link(as: end)
        return [
            "name": .text(SwiftText.identifier(end.name)), "type": .text(link.type),
            "default": TemplateValue(link.default), "isLink": .flag(true),
        ]
    }

    private func relation(position: Int, end: RelationEnd) -> TemplateValue {
        [
            "name": .text(SwiftText.identifier(end.name)),
            "type": .text("ObjectBox.\(end.isToMany ? "ToMany" : "ToOne")<\(targetType(of: end))>"),
            "doc": .docComment(end.doc), "position": .text(String(position)),
        ]
    }

    private func addition(_ attribute: Attribute) -> TemplateValue? {
        model.additions[attribute.identity].map {
            [
                "name": .text(SwiftText.identifier(attribute.name)), "version": .text(String($0.version)),
                "value": .text(spelling.literal($0.value, of: attribute.type)), "condition": .null,
            ]
        }
    }

    /// What only the objects of some classes of a lowered hierarchy are given, oldest first.
    private func fills(of modelClass: ModelClass) -> [TemplateValue] {
        guard modelClass.lowered != nil else { return [] }
        return model.fills.compactMap { version, fill in
            guard let attribute = modelClass.attributes.first(where: { $0.identity == fill.attribute }) else {
                return nil
            }
            let name = SwiftText.identifier(attribute.name)
            let condition =
                HierarchyViews.literal(of: fill.tags) + ".contains(self.concreteClass.rawValue)"
                + (fill.kind == .replacingNil ? ", self.\(name) == nil" : "")
            return [
                "name": .text(name), "version": .text(String(version)), "condition": .text(condition),
                "value": .text(spelling.literal(fill.value, of: attribute.type)),
            ]
        }
    }

    private func handles(of modelClass: ModelClass, type: String, declaresID: Bool) -> [TemplateValue] {
        var handles: [TemplateValue] = []
        func add(_ name: String, _ type: String, _ arguments: String) {
            handles.append([
                "name": .text(SwiftText.identifier(name)), "type": .text(type), "arguments": .text(arguments),
            ])
        }
        add(
            declaresID ? "rowID" : "id", "ObjectBox.Property<\(type), ObjectBox.Id, ObjectBox.Id>",
            "propertyId: 1, isPrimaryKey: true")
        for attribute in modelClass.attributes {
            guard let column = model.columns[attribute.identity] else { continue }
            let value = column.type.handleValue(for: attribute.type)
            add(attribute.name, "ObjectBox.Property<\(type), \(value), Swift.Void>", "propertyId: \(column.id.id)")
        }
        for end in modelClass.ends {
            let target = targetType(of: end)
            switch model.link(of: schema.side(of: end)) {
            case (.key(let column), true)?:
                add(
                    end.name, "ObjectBox.Property<\(type), ObjectBox.EntityId<\(target)>, \(target)>",
                    "propertyId: \(column.id.id)")
            case (.key(let column), false)?:
                add(end.name, "ObjectBox.ToManyProperty<\(target)>", ".valuePropertyId(\(column.id.id))")
            case (.table(let id), let isHere)?:
                add(
                    end.name, "ObjectBox.ToManyProperty<\(target)>",
                    ".\(isHere ? "relationId" : "backlinkRelationId")(\(id.id))")
            case nil:
                break
            }
        }
        return handles
    }

    /// Inside an extension of `Property`, some names are that type's own.
    private func sortHandles(of modelClass: ModelClass, type: String) -> [TemplateValue] {
        let taken: Set<String> = ["E", "V", "R", "EntityType", "ValueType", "ReferencedType"]
        guard !taken.contains(type) else { return [] }
        return modelClass.attributes.compactMap { attribute in
            guard !taken.contains(attribute.name), let column = model.columns[attribute.identity] else { return nil }
            return [
                "name": .text(SwiftText.identifier(attribute.name)), "entityType": .text(type),
                "type": .text("ObjectBox.Property<E, \(column.type.handleValue(for: attribute.type)), Swift.Void>"),
                "arguments": .text("propertyId: \(column.id.id)"),
            ]
        }
    }

    private func uniqueKeys(of modelClass: ModelClass) -> String? {
        let keys = modelClass.uniqueKeys.map { key in
            modelClass.members(of: key).compactMap { model.column(for: $0, in: schema)?.id.id }
        }
        return keys.isEmpty ? nil : keys.description
    }
}
