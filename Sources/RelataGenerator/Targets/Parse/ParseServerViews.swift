import RelataMustache
import RelataSchema

/// What the templates for the server see. Every literal in them is JSON.
struct ParseServerViews {
    let storage: ParseStorage

    private var schema: Schema { storage.schema }
    private var access: ParseAccess { ParseAccess(storage: storage) }

    func cloud() -> TemplateValue {
        let relations = storage.relations.map { relation in
            storage.view(of: relation, quoting: quoted) { quoted(storage.name(of: $0)) }
        }
        let declared = schema.classes.flatMap { model in
            storage.uniqueKeys(of: model).map { (model: model, keys: $0) }
        }
        let exclusive = storage.relations.filter { $0.form == .pointer && !$0.target.isToMany }.map {
            (model: $0.holder.modelClass, keys: [$0.key])
        }
        let uniqueKeys = (declared + exclusive).map { model, keys -> TemplateValue in
            ["classNameLiteral": .text(quoted(storage.name(of: model))), "keyLiterals": .list(keys.map(literal))]
        }
        return [
            "schema": .text(schema.name), "relations": .list(relations), "uniqueKeys": .list(uniqueKeys),
            "hasRelations": .flag(!relations.isEmpty), "hasUniqueKeys": .flag(!uniqueKeys.isEmpty),
            "permissions": .list(access.isDetailed ? schema.classes.map(cloudPermissions) : []),
            "constraints": .list(constraints), "structConstraints": .list(structConstraints),
        ]
    }

    private func cloudPermissions(of model: ModelClass) -> TemplateValue {
        let operations = Permissions.Operation.allCases.map { operation -> TemplateValue in
            ["name": .text(operation.rawValue), "callers": .text(Self.text(of: access.callers(who: operation, model)))]
        }
        return ["classNameLiteral": literal(storage.name(of: model)), "operations": .list(operations)]
    }

    /// In the form of the server's class-level permissions.
    private static func text(of callers: ParseAccess.Callers) -> String {
        let flags =
            (callers.isPublic ? ["*"] : []) + (callers.isAuthenticated ? ["requiresAuthentication"] : [])
            + callers.roles.map { "role:" + $0 }
        var members = flags.map { JSON.string($0).text + ": true" }
        if !callers.ownerKeys.isEmpty {
            members.append(
                #""pointerFields": [\#(callers.ownerKeys.map { JSON.string($0).text }.joined(separator: ", "))]"#)
        }
        return "{" + members.joined(separator: ", ") + "}"
    }

    /// - Returns: A field for each operation. The server lets anyone create under `pointerFields`, even signed out.
    private func serverPermissions(of model: ModelClass) -> TemplateValue {
        .record(
            Permissions.Operation.allCases.map { operation in
                var callers = access.callers(who: operation, model)
                if operation == .create, !callers.ownerKeys.isEmpty { callers = .init(isAuthenticated: true) }
                return .init(operation.rawValue, .text(Self.text(of: callers)))
            })
    }

    func definitions() -> TemplateValue {
        let held = Dictionary(grouping: storage.relations, by: \.holder.modelClass.identity)
        var searched: [Identity: [String]] = [:]
        for relation in storage.relations {
            let ofHolder = [relation.form == .relation ? nil : relation.key, relation.holderOrderKey]
            searched[relation.holder.modelClass.identity, default: []] += ofHolder.compactMap { $0 }
            if let key = relation.targetOrderKey {
                searched[relation.target.modelClass.identity, default: []].append(key)
            }
        }
        let isDetailed = access.isDetailed
        let classes = schema.classes.map { model -> TemplateValue in
            [
                "isUser": .flag(storage.isUser(model)),
                "permissions": isDetailed ? serverPermissions(of: model) : .null,
                "classNameLiteral": literal(storage.name(of: model)),
                "fields": .list(fields(of: model, holding: held[model.identity] ?? [])),
                "indexes": .list(indexes(of: model, searchedBy: searched[model.identity] ?? [])),
            ]
        }
        // A template that knows only of one permission for all must not open what the schema closes.
        let common = isDetailed ? nil : schema.classes.first.map { access.callers(who: .find, $0) }
        return [
            "permission": .text(Self.text(of: common ?? .init())), "classes": .list(classes),
            "usesRoles": .flag(access.usesRoles),
        ]
    }

    private func quoted(_ text: String) -> String { JSON.string(text).text }
    private func literal(_ text: String) -> TemplateValue { .text(quoted(text)) }

    /// A field that only earlier versions use is listed too, so that the server stops requiring it.
    private func fields(of model: ModelClass, holding relations: [ParseRelation]) -> [TemplateValue] {
        var required = Set(relations.lazy.filter(\.holder.isRequired).map(\.key))
        var defaults: [String: String] = [:]
        for attribute in model.attributes {
            let key = storage.key(of: attribute)
            defaults[key] = storage.serverDefault(of: attribute)
            let isAlwaysSent = defaults[key] != nil || !storage.lateAttributes.contains(attribute.identity)
            if !attribute.type.isOptional, isAlwaysSent, !canBeEmptyText(attribute.type) { required.insert(key) }
        }
        return storage.columns(of: model).filter { !storage.isServerField($0.key, of: model) }.map { column in
            [
                "keyLiteral": literal(column.key), "type": .text(column.type),
                "targetClassLiteral": column.targetClass.map(literal) ?? .null,
                "isRequired": .flag(required.contains(column.key)), "default": TemplateValue(defaults[column.key]),
            ]
        }
    }

    /// The server takes empty text for a missing value.
    private func canBeEmptyText(_ type: ValueType) -> Bool {
        guard case .enumeration(let name) = type else { return type.withRawValues == .scalar(.string) }
        return schema.enums[named: name]?.cases.contains { $0.rawValue == .string("") } ?? false
    }

    /// - Parameter links: The fields that inverses and deletes search by.
    private func indexes(of model: ModelClass, searchedBy links: [String]) -> [TemplateValue] {
        let pointers = Set(storage.columns(of: model).lazy.filter { $0.type == "Pointer" }.map(\.key))
        let declared = (model.uniqueKeys + model.indexes).map { storage.keys(of: $0, in: model) }
        // The server has indexes of its own on these.
        var seen = Set([[]] + (storage.isUser(model) ? ParseNames.openUserFields.map { [$0] } : []))
        return (declared + links.map { [$0] }).filter { seen.insert($0).inserted }.map { keys in
            [
                "nameLiteral": literal("by-" + keys.joined(separator: "-")),
                // An index names MongoDB's own columns.
                "keyLiterals": .list(keys.map { literal(pointers.contains($0) ? "_p_" + $0 : $0) }),
            ]
        }
    }
}
