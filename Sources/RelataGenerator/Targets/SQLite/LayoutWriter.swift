import RelataSchema

/// Describes what one version stores, in the JSON that the runtime builds and migrates its tables from.
///
/// Everything is sorted by name, so the order of the schema file never shows. docs/sqlite-format.md has the format.
struct LayoutWriter {
    private let schema: Schema
    private let classTags: [Identity: String]
    private let importOrigins: [Identity: ImportOrigin]
    private var lines: [String] = []
    private var line: [UInt8] = []
    private var depth = 0

    /// Lines that can stand as they are in a raw string literal with one `#`.
    static func lines(
        for version: SchemaVersion, classTags: [Identity: String], importOrigins: [Identity: ImportOrigin]
    ) -> [String] {
        var writer = LayoutWriter(
            schema: version.schema, classTags: classTags, importOrigins: version.number == 1 ? importOrigins : [:])
        writer.writeLayout(number: version.number)
        return writer.lines
    }

    private mutating func writeLayout(number: Int) {
        let schema = schema
        append("{")
        startLine(indenting: 1)
        // The first runtime knew no `requires`, so only a higher format stops it.
        let features = schema.features.filter(\.concernsSQLite).map { LayoutJSON.quoted($0.rawValue) }
        append(features.isEmpty ? "\"format\": 1" : "\"format\": 2, \"requires\": " + LayoutJSON.list(features))
        append(", \"schema\": " + LayoutJSON.quoted(schema.name) + ", \"version\": \(number)")
        if !schema.steps.isEmpty {
            append(", \"steps\": " + LayoutJSON.list(schema.steps.map { LayoutJSON.quoted($0.name) }))
        }
        writeSection("enums", between: ("{", "}"), Self.sortedByName(schema.enums)) { writer, type in
            let rawValues = Self.sortedByName(type.cases).map { LayoutJSON.text(of: $0.rawValue) }
            writer.append(LayoutJSON.quoted(type.name) + ": " + LayoutJSON.list(rawValues))
        }
        writeSection("cases", between: ("{", "}"), Self.sortedByName(schema.enums)) { writer, type in
            let names = Self.sortedByName(type.cases).map { LayoutJSON.quoted($0.name) }
            writer.append(LayoutJSON.quoted(type.name) + ": " + LayoutJSON.list(names))
        }
        let structs =
            Self.sortedByName(schema.structs).map { (name: $0.name, fields: $0.attributes) }
            + SwiftSpelling(schema).supportTypes.map { (name: $0.rawValue, fields: $0.builtInFields ?? []) }
        writeSection("structs", between: ("{", "}"), structs) { writer, type in
            writer.append(LayoutJSON.quoted(type.name) + ": ")
            writer.write(type.fields)
        }
        let classes = Self.sortedByName(schema.classes)
        writeSection("classes", between: ("[", "]"), classes) { $0.write($1) }
        let relations = classes.flatMap { Self.sortedByName($0.ends).lazy.filter(\.isOwner).map(schema.side) }
        writeSection("relations", between: ("[", "]"), relations) { $0.writeRelation(storedBy: $1) }
        startLine(indenting: -1)
        append("}")
        startLine()
    }

    private mutating func write(_ model: ModelClass) {
        writeHead(model.identity, name: model.name, storedAs: model.storedAs?.value)
        if let parent = schema.parent(of: model) { writeMember("inherits", parent.name) }
        if model.isAbstract {
            append(", \"abstract\": true")
        } else if model.isInHierarchy {
            writeMember("tag", classTags[model.identity] ?? model.storedName)
        }
        append(", \"attributes\": ")
        write(model.attributes, areOfSubclass: model.hasParent)
        for (label, keys) in [("unique", model.uniqueKeys), ("indexes", model.indexes)] where !keys.isEmpty {
            let lists = keys.map { key in
                LayoutJSON.list(schema.members(of: key, in: model).map { LayoutJSON.quoted(schema.sqliteName(of: $0)) })
            }
            append(", \"\(label)\": " + LayoutJSON.list(lists.sorted()))
        }
        append("}")
    }

    private mutating func write(_ attributes: [Attribute], areOfSubclass: Bool = false) {
        writeBlock(between: ("[", "]"), Self.sortedByName(attributes)) { writer, attribute in
            let column = areOfSubclass ? writer.schema.sqliteName(of: .attribute(attribute)) : attribute.storedAs?.value
            writer.writeHead(attribute.identity, name: attribute.name, storedAs: column)
            writer.write(sources: attribute.sources, filling: attribute.filling)
            writer.writeMember("type", LayoutJSON.spelling(of: attribute.type))
            if let value = attribute.defaultValue {
                writer.append(", \"default\": " + LayoutJSON.text(of: value, as: attribute.type, in: writer.schema))
            }
            if attribute.isSearchable { writer.append(", \"searchable\": true") }
            if !attribute.droppedCases.isEmpty {
                writer.append(", \"droppedCases\": " + LayoutJSON.list(attribute.droppedCases.map(LayoutJSON.text)))
            }
            writer.append("}")
        }
    }

    private mutating func writeRelation(storedBy side: RelationSide) {
        let (end, owner) = (side.owningEnd, side.modelClass)
        append("{\"owner\": " + LayoutJSON.quoted(owner.name))
        writeMember("target", schema.target(of: end).name)
        writeMember("storedAs", schema.sqliteName(of: .end(end)))
        append(end.kind.isExclusive ? ", \"exclusive\": true," : ",")
        startLine(indenting: 1)
        append("\"end\": ")
        write(end)
        if let inverse = schema.inverse(of: end) {
            append(",")
            startLine()
            append("\"inverse\": ")
            write(inverse)
        }
        append("}")
        depth -= 1
    }

    private mutating func write(_ end: RelationEnd) {
        writeHead(end.identity, name: end.name, storedAs: nil)
        write(sources: end.sources, filling: end.filling)
        if let key = end.key { writeMember("key", key.value) }
        writeMember("links", end.cardinality.rawValue)
        if end.deleteRule != .nullify { writeMember("deleteRule", end.deleteRule.rawValue) }
        append(end.isOrdered ? ", \"ordered\": true}" : "}")
    }

    private mutating func write(sources: [Identity], filling: Filling?) {
        write(sources, as: "sources")
        guard let filling else { return }
        writeMember("filledBy", filling.step)
        write(filling.replaces, as: "replaces")
    }

    private mutating func write(_ identities: [Identity], as key: String) {
        guard !identities.isEmpty else { return }
        append(", \"\(key)\": " + LayoutJSON.list(identities.map { LayoutJSON.quoted(String($0.rawValue, radix: 16)) }))
    }

    /// The start of an object. The fields of `GeoPoint` and `File` have no identity, and never change.
    private mutating func writeHead(_ identity: Identity, name: String, storedAs: String?) {
        append("{\"id\": \"")
        append(identity == .unassigned ? name : String(identity.rawValue, radix: 16))
        append("\"")
        writeMember("name", name)
        if let storedAs, storedAs != name { writeMember("storedAs", storedAs) }
        guard !importOrigins.isEmpty, let origin = importOrigins[identity] else { return }
        let members = origin.entries.compactMap { key, value in value.map { "\"\(key)\": " + LayoutJSON.quoted($0) } }
        append(", \"importedFrom\": {" + members.joined(separator: ", ") + "}")
    }

    // MARK: Lines

    private mutating func writeMember(_ key: String, _ text: String) {
        append(", \"")
        append(key)
        append("\": ")
        append(LayoutJSON.quoted(text))
    }

    /// A member of the outermost object, unless it would be empty.
    private mutating func writeSection<Item>(
        _ key: String, between brackets: (String, String), _ items: [Item], _ writeItem: (inout Self, Item) -> Void
    ) {
        guard !items.isEmpty else { return }
        append(",")
        startLine()
        append("\"\(key)\": ")
        writeBlock(between: brackets, items, writeItem)
    }

    private mutating func writeBlock<Item>(
        between brackets: (open: String, close: String), _ items: [Item], _ writeItem: (inout Self, Item) -> Void
    ) {
        append(brackets.open)
        for index in items.indices {
            if index > 0 { append(",") }
            startLine(indenting: index == 0 ? 1 : 0)
            writeItem(&self, items[index])
        }
        if !items.isEmpty { startLine(indenting: -1) }
        append(brackets.close)
    }

    private mutating func startLine(indenting change: Int = 0) {
        lines.append(String(decoding: line, as: UTF8.self))
        depth += change
        line.removeAll(keepingCapacity: true)
        line.append(contentsOf: repeatElement(UInt8(ascii: " "), count: 2 * depth))
    }

    private mutating func append(_ text: String) {
        var text = text
        text.withUTF8 { line.append(contentsOf: $0) }
    }

    /// Sorts positions, since moving a declaration costs a retain for each of its strings.
    private static func sortedByName<Items: RandomAccessCollection>(_ items: Items) -> [Items.Element]
    where Items.Element: Named, Items.Index == Int {
        let names = items.map(\.name)
        return names.indices.sorted { names[$0] < names[$1] }.map { items[$0] }
    }
}
