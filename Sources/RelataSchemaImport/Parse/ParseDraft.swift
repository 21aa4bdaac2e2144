import RelataGenerator
import RelataKit
import RelataSchema
import RelataSources
import RelataYAML

/// Turns the answer to a Parse server's `GET /schemas` into classes that use its fields as they are.
struct ParseDraft {
    private static let types: [String: String] = [
        "String": "String", "Number": "Double", "Boolean": "Bool", "Date": "Date", "Bytes": "Data", "File": "File",
        "GeoPoint": "GeoPoint", "Array": "[String]", "Object": "[String: String]",
    ]
    private static let builtInFields: Set<String> = ["objectId", "createdAt", "updatedAt", "ACL"]
    private static let operations = ["find", "count", "get", "create", "update", "delete"]

    let draft = Draft(matching: .stored)
    private var classes: [String: DraftType] = [:]

    init(_ bytes: [UInt8], path: String) throws {
        let root: YAMLNode
        do {
            root = try YAMLParser.parse(bytes)
        } catch {
            throw SourceError(
                "cannot read '\(path)' at line \(error.span.line): it is truncated or is no JSON (\(error.message.printable))"
            )
        }
        let schemas = root["results"]?.sequence ?? root.sequence ?? [root]
        guard schemas.count <= SourceTable.maximumCount else {
            throw SourceError("'\(path)' has more than \(SourceTable.maximumCount) classes")
        }
        var found: [(YAMLNode, DraftType)] = []
        for schema in schemas {
            guard let name = schema["className"]?.scalar, schema["fields"]?.mapping != nil, classes[name] == nil else {
                throw SourceError("'\(path)' is JSON, but not what a Parse server answers to GET /schemas")
            }
            guard schema["fields"]?.mapping?.count ?? 0 <= SourceTable.maximumColumns else {
                throw SourceError(
                    "in '\(path)', '\(name.printable)' has more than \(SourceTable.maximumColumns) fields")
            }
            guard name == ParseNames.userClass || ParseNames.className(name) == name && !name.hasPrefix("_") else {
                draft.omissions.append("the server's own class '\(name)'")
                continue
            }
            let wanted =
                name == ParseNames.userClass
                ? "User" : name.contains("_") ? SwiftNames.type(SwiftNames.words(in: name)) : name
            let type = DraftType(name: draft.typeName(SwiftIdentifier.capitalized(wanted)), sourceName: name)
            if name == ParseNames.userClass { draft.user = type }
            classes[name] = type
            draft.classes.append(type)
            found.append((schema, type))
        }
        for (schema, type) in found {
            for field in schema["fields"]?.mapping ?? [] { add(field.value, named: field.key, to: type) }
            addIndexes(schema["indexes"]?.mapping ?? [], to: type)
            if let permissions = schema["classLevelPermissions"] { addPermissions(permissions, to: type) }
        }
    }

    private func add(_ field: YAMLNode, named name: String, to type: DraftType) {
        let isUsers = type === draft.user && (ParseNames.openUserFields + ParseNames.closedUserFields).contains(name)
        guard !isUsers, !Self.builtInFields.contains(name) else { return }
        let kind = field["type"]?.scalar ?? "unknown"
        let target = field["targetClass"]?.scalar.flatMap { classes[$0] }
        let content: DraftProperty.Content? =
            switch kind {
            case "Pointer": target.map(DraftProperty.Content.toOne)
            case "Relation": target.map(DraftProperty.Content.toMany)
            default: Self.types[kind].map(DraftProperty.Content.builtIn)
            }
        let obstacle = ParseNames.field(name) == name ? nil : ParseNames.obstacle(toField: name, ofType: kind)
        guard let content, obstacle == nil else {
            let reason =
                obstacle ?? field["targetClass"]?.scalar.map { "it leads to '\($0)'" }
                ?? "Relata has no type for a \(kind)"
            return type.omissions.append("the field '\(name)', as \(reason)")
        }
        let isSwiftLike = SwiftIdentifier.isWellFormed(name) && !name.contains("_") && name.first?.isLowercase == true
        let property = type.add(
            isSwiftLike ? name : SwiftNames.property(SwiftNames.words(in: name)), from: name, holding: content)
        property.isOptional = field["required"]?.scalar != "true"
        if kind == "Array" || kind == "Object" {
            property.notes.append("the type of what it holds is a guess, as the server does not say")
        }
        if kind == "Number" { property.notes.append("a Number; write Int if it only holds whole ones") }
        guard let fallback = field["defaultValue"], !fallback.isNull else { return }
        if case .builtIn(let scalar) = content, !scalar.hasPrefix("["), !["File", "GeoPoint", "Data"].contains(scalar) {
            property.defaultValue = (fallback["iso"] ?? fallback).scalar.flatMap {
                SourceValue.text($0).literal(of: scalar)
            }
        }
        if property.defaultValue == nil { property.notes.append("without its default, which only the server gives") }
    }

    private func addIndexes(_ indexes: [YAMLNode.Entry], to type: DraftType) {
        for index in indexes {
            let parts = index.value.mapping ?? []
            // The database has a pointer's field under a prefix, and those that every object has under names of its own.
            let names = parts.map { $0.key.hasPrefix("_p_") ? String($0.key.dropFirst(3)) : $0.key }
            let isUsers = type === draft.user && names.allSatisfy(ParseNames.openUserFields.contains)
            guard names != ["_id"], !isUsers else { continue }
            let key = names.compactMap { name in type.properties.first { $0.sourceName == name && !$0.isToMany } }
            if !key.isEmpty, key.count == names.count, parts.allSatisfy({ ["1", "-1"].contains($0.value.scalar) }) {
                type.indexes.append(key)
            } else {
                type.omissions.append("the index '\(index.key)', which stays on the server")
            }
        }
    }

    private func addPermissions(_ permissions: YAMLNode, to type: DraftType) {
        func owners(_ fields: YAMLNode?) -> [String] {
            (fields?.sequence ?? []).map { field in
                "owner:" + (type.properties.first { $0.sourceName == field.scalar }?.name ?? "")
            }
        }
        for (place, operation) in Self.operations.enumerated() {
            var grants = owners(permissions[place < 3 ? "readUserFields" : "writeUserFields"])
            for entry in permissions[operation]?.mapping ?? [] where entry.value.scalar != "false" {
                switch entry.key {
                case "*": grants.append("public")
                case "requiresAuthentication": grants.append("authenticated")
                case "pointerFields": grants += owners(entry.value)
                case let role where role.hasPrefix("role:"): grants.append(role)
                default: type.omissions.append("one user's permission to \(operation); use a role")
                }
            }
            type.permissions.append(
                (operation, grants.contains("public") ? ["public"] : grants.isEmpty ? ["primaryKey"] : grants))
        }
        if permissions["protectedFields"]?.mapping?.contains(where: {
            $0.value.sequence?.contains { $0.scalar != "email" } == true
        }) == true {
            type.omissions.append("its protectedFields; keep them on the server")
        }
    }
}

extension Draft {
    /// The server's names that Relata would otherwise alter.
    var exactParseNames: [String] {
        guard matching == .stored else { return [] }
        return classes.flatMap { type in
            let altered = type.properties.compactMap(\.sourceName).filter { ParseNames.field($0) != $0 }
            return (type.sourceName == "User" ? [type.sourceName] : []) + altered.map { type.sourceName + "." + $0 }
        }
    }
}
