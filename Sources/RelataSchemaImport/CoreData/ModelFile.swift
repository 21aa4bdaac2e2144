import RelataGenerator
import RelataKit
import RelataSources

/// Reads the XML of an `.xcdatamodeld` or an `.xcdatamodel`.
struct ModelFile {
    private static let types: [String: CoreDataModel.AttributeType] = [
        "Integer 16": .int16, "Integer 32": .int32, "Integer 64": .int64, "Decimal": .decimal, "Double": .double,
        "Float": .float, "String": .string, "Boolean": .bool, "Date": .date, "Binary": .binary, "UUID": .uuid,
        "URI": .uri,
        "Transformable": .transformable, "Composite": .composite,
    ]
    private static let rules: [String: CoreDataModel.Relationship.DeleteRule] = [
        "Cascade": .cascade, "Deny": .deny, "No Action": .noAction,
    ]

    private let path: String
    private let composites: [String: XMLElement]
    private var attributeCount = 0

    /// The `contents` of the model in `folder`, or of its current version.
    static func contentsPath(in folder: String) throws -> String {
        let names = try FileSystem.names(in: folder)
        if names.contains("contents") { return Path.join(folder, "contents") }
        if names.contains("elements") || folder.hasSuffix(".xcdatamodel") {
            throw SourceError(
                "'\(folder)' has no 'contents'"
                    + (names.contains("elements") ? ", as it is from before Xcode 4; save it with a later Xcode" : ""))
        }
        let versions = names.filter { $0.hasSuffix(".xcdatamodel") }.sorted()
        guard let first = versions.first else {
            throw SourceError(
                "'\(folder)' is no Core Data model: it holds no .xcdatamodel; for a compiled .momd, name its source")
        }
        let current =
            try versions.count == 1 ? first : names.contains(".xccurrentversion") ? currentVersion(in: folder) : nil
        guard let current = versions.first(where: { $0 == current }) else {
            throw SourceError(
                "'\(folder)' does not say which of its versions is the current one; name one of them: \(versions.joined(separator: ", ").printable)"
            )
        }
        let version = Path.join(folder, current)
        guard try FileSystem.names(in: version).allSatisfy({ !$0.hasSuffix(".xcdatamodel") }) else {
            throw SourceError("'\(version)' has no 'contents'")
        }
        return try contentsPath(in: version)
    }

    private static func currentVersion(in folder: String) throws -> String? {
        let path = Path.join(folder, ".xccurrentversion")
        let entries = try XMLElement.parse(Files.read(path, count: XMLElement.maximumSize + 1), path: path).children(
            "dict"
        ).flatMap(\.children)
        let texts = entries.map { String(decoding: $0.text, as: UTF8.self) }
        return zip(texts, texts.dropFirst()).first { $0.0 == "_XCCurrentVersionName" }?.1
    }

    static func read(_ bytes: [UInt8], path: String) throws -> CoreDataModel {
        let root = try XMLElement.parse(bytes, path: path)
        guard root.name == "model" else {
            throw SourceError(
                root.name == "database"
                    ? "'\(path)' is an XML store; import its .xcdatamodel, and have Core Data migrate the rows to a SQLite store"
                    : "'\(path)' is XML, but no Core Data model")
        }
        let composites = Dictionary(root.children("composite").map { ($0.attributes["name"] ?? "", $0) }) { first, _ in
            first
        }
        var file = ModelFile(path: path, composites: composites)
        return try CoreDataModel(root.children("entity").map { try file.entity($0) }, subject: "'\(path)'")
    }

    private func name(of element: XMLElement) throws -> String {
        guard let name = element.attributes["name"] else {
            throw SourceError("in '\(path)', an \(element.name) has no name")
        }
        return name
    }

    private mutating func entity(_ element: XMLElement) throws -> CoreDataModel.Entity {
        func lists(_ group: String, _ list: String) -> [[String]] {
            element.children(group).flatMap { $0.children(list) }.map {
                $0.children.map { $0.attributes["value"] ?? "" }
            }
        }
        var entity = CoreDataModel.Entity(name: try name(of: element), parent: element.attributes["parentEntity"])
        entity.isAbstract = element.has("isAbstract")
        entity.attributes = try element.children("attribute").map { try attribute($0, depth: 0) }
        entity.relationships = try element.children("relationship").map(relationship)
        entity.fetchedProperties = try element.children("fetchedProperty").map(name)
        entity.uniqueKeys = lists("uniquenessConstraints", "uniquenessConstraint")
        entity.indexes =
            try element.children("attribute").filter { $0.has("indexed") }.map { [try name(of: $0)] }
            + lists("compoundIndexes", "compoundIndex")
            + element.children("fetchIndex").map { $0.children.map { $0.attributes["property"] ?? "an expression" } }
        return entity
    }

    private mutating func attribute(_ element: XMLElement, depth: Int) throws -> CoreDataModel.Attribute {
        attributeCount += 1
        guard depth <= CoreDataModel.maximumDepth, attributeCount <= CoreDataModel.maximumAttributes else {
            throw SourceError("'\(path)' has too many attributes, or composites that nest too deep")
        }
        let type = element.attributes["attributeType"].flatMap { Self.types[$0] } ?? .undefined
        // The text beside a date's interval is only what Xcode shows.
        func value(_ prefix: String) -> SourceValue {
            element.attributes[prefix + (type == .date ? "DateTimeInterval" : "ValueString")].map(SourceValue.text)
                ?? .null
        }
        var attribute = CoreDataModel.Attribute(name: try name(of: element), type: type)
        (attribute.isOptional, attribute.isTransient) = (element.has("optional"), element.has("transient"))
        attribute.isDerived = element.has("derived")
        attribute.isExternal = element.has("allowsExternalBinaryDataStorage")
        (attribute.defaultValue, attribute.bounds) = (value("default"), (value("min"), value("max")))
        attribute.pattern = element.attributes["regularExpressionString"].flatMap { $0.isEmpty ? nil : $0 }
        attribute.compositeName = element.attributes["composite"]
        if type == .composite, let composite = attribute.compositeName.flatMap({ composites[$0] }) {
            attribute.parts = try composite.children("attribute").map { try self.attribute($0, depth: depth + 1) }
        }
        return attribute
    }

    private func relationship(_ element: XMLElement) throws -> CoreDataModel.Relationship {
        var relationship = CoreDataModel.Relationship(
            name: try name(of: element), destination: element.attributes["destinationEntity"] ?? "",
            inverse: element.attributes["inverseName"], isToMany: element.has("toMany"))
        relationship.isOrdered = relationship.isToMany && element.has("ordered")
        (relationship.isOptional, relationship.isTransient) = (element.has("optional"), element.has("transient"))
        relationship.deleteRule = element.attributes["deletionRule"].flatMap { Self.rules[$0] } ?? .nullify
        relationship.hasCountLimits =
            relationship.isToMany
            && ["minCount", "maxCount"].contains { element.attributes[$0].flatMap { Int($0) } ?? 0 > 0 }
        return relationship
    }
}

extension XMLElement {
    fileprivate func has(_ flag: String) -> Bool { attributes[flag] == "YES" }
}
