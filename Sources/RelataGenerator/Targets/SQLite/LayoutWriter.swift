import RelataMustache
import RelataSchema

/// Describes what one version stores, in the JSON that the runtime builds and migrates its tables from.
///
/// Everything is sorted by name, so the order of the schema file never shows. docs/sqlite-format.md has the format.
struct LayoutWriter: ~Copyable {
    private let schema: Schema
    private let classTags: [Identity: String]
    private let importOrigins: [Identity: ImportOrigin]
    private var lines: [String] = []
    private var line: TextBuffer = TextBuffer()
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
        append(literal: "{")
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
        let classes = Self.orderByName(schema.classes)
        writeSection("classes", between: ("[", "]"), classes) { $0.write(schema.classes[$1]) }
        let relations = classes.flatMap { owner in
            let ends = schema.classes[owner].ends
            return Self.orderByName(ends).filter { ends[$0].isOwner }.map { (owner: owner, end: $0) }
        }
        writeSection("relations", between: ("[", "]"), relations) {
            $0.writeRelation(storedBy: schema.classes[$1.owner].ends[$1.end], of: schema.classes[$1.owner].name)
        }
        startLine(indenting: -1)
        append(literal: "}")
        startLine()
    }

    private mutating func write(_ model: ModelClass) {
        writeHead(model.identity, name: model.name, storedAs: model.storedAs?.value)
        if let parent = schema.parent(of: model) { writeMember("inherits", parent.name) }
        if model.isAbstract {
            append(literal: ", \"abstract\": true")
        } else if model.isInHierarchy {
            writeMember("tag", classTags[model.identity] ?? model.storedName)
        }
        append(literal: ", \"attributes\": ")
        write(model.attributes, areOfSubclass: model.hasParent)
        for (label, keys) in [("unique", model.uniqueKeys), ("indexes", model.indexes)] where !keys.isEmpty {
            let lists = keys.map { key in
                LayoutJSON.list(schema.members(of: key, in: model).map { LayoutJSON.quoted(schema.sqliteName(of: $0)) })
            }
            append(", \"\(label)\": " + LayoutJSON.list(lists.sorted()))
        }
        append(literal: "}")
    }

    private mutating func write(_ attributes: [Attribute], areOfSubclass: Bool = false) {
        writeBlock(between: ("[", "]"), Self.orderByName(attributes)) {
            $0.write(attributes[$1], isOfSubclass: areOfSubclass)
        }
    }

    private mutating func write(_ attribute: Attribute, isOfSubclass: Bool) {
        let column = isOfSubclass ? schema.sqliteName(of: .attribute(attribute)) : attribute.storedAs?.value
        writeHead(attribute.identity, name: attribute.name, storedAs: column)
        write(sources: attribute.sources, filling: attribute.filling)
        writeMember("type", LayoutJSON.spelling(of: attribute.type))
        if let value = attribute.defaultValue {
            append(", \"default\": " + LayoutJSON.text(of: value, as: attribute.type, in: schema))
        }
        if attribute.isSearchable { append(literal: ", \"searchable\": true") }
        if !attribute.droppedCases.isEmpty {
            append(", \"droppedCases\": " + LayoutJSON.list(attribute.droppedCases.map(LayoutJSON.text)))
        }
        append(literal: "}")
    }

    private mutating func writeRelation(storedBy end: RelationEnd, of owner: String) {
        append(literal: "{\"owner\": ")
        appendQuoted(owner)
        writeMember("target", schema.target(of: end).name)
        writeMember("storedAs", schema.sqliteName(of: end))
        append(literal: end.kind.isExclusive ? ", \"exclusive\": true," : ",")
        startLine(indenting: 1)
        append(literal: "\"end\": ")
        write(end)
        if let inverse = schema.inverse(of: end) {
            append(literal: ",")
            startLine()
            append(literal: "\"inverse\": ")
            write(inverse)
        }
        append(literal: "}")
        depth -= 1
    }

    private mutating func write(_ end: RelationEnd) {
        writeHead(end.identity, name: end.name, storedAs: nil)
        write(sources: end.sources, filling: end.filling)
        if let key = end.key { writeMember("key", key.value) }
        writeMember("links", end.cardinality.rawValue)
        if end.deleteRule != .nullify { writeMember("deleteRule", end.deleteRule.rawValue) }
        append(literal: end.isOrdered ? ", \"ordered\": true}" : "}")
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
        append(literal: "{\"id\": \"")
        if identity == .unassigned { append(name) } else { line.append(hexadecimal: identity.rawValue) }
        append(literal: "\"")
        writeMember("name", name)
        if let storedAs, storedAs != name { writeMember("storedAs", storedAs) }
        guard !importOrigins.isEmpty, let origin = importOrigins[identity] else { return }
        let members = origin.entries.compactMap { key, value in value.map { "\"\(key)\": " + LayoutJSON.quoted($0) } }
        append(", \"importedFrom\": {" + members.joined(separator: ", ") + "}")
    }

    // MARK: Lines

    private mutating func writeMember(_ key: StaticString, _ text: String) {
        append(literal: ", \"")
        append(literal: key)
        append(literal: "\": \"")
        append(LayoutJSON.escaped(text))
        append(literal: "\"")
    }

    /// A member of the outermost object, unless it would be empty.
    private mutating func writeSection<Item>(
        _ key: String, between brackets: (String, String), _ items: [Item], _ writeItem: (inout Self, Item) -> Void
    ) {
        guard !items.isEmpty else { return }
        append(literal: ",")
        startLine()
        append("\"\(key)\": ")
        writeBlock(between: brackets, items, writeItem)
    }

    private mutating func writeBlock<Item>(
        between brackets: (open: String, close: String), _ items: [Item], _ writeItem: (inout Self, Item) -> Void
    ) {
        append(brackets.open)
        for index in items.indices {
            if index > 0 { append(literal: ",") }
            startLine(indenting: index == 0 ? 1 : 0)
            writeItem(&self, items[index])
        }
        if !items.isEmpty { startLine(indenting: -1) }
        append(brackets.close)
    }

    private mutating func startLine(indenting change: Int = 0) {
        lines.append(line.takeText())
        depth += change
        line.append(spaces: 2 * depth)
    }

    private mutating func append(_ text: String) {
        line.append(text)
    }

    private mutating func append(literal: StaticString) {
        line.append(literal: literal)
    }

    private mutating func appendQuoted(_ text: String) {
        append(literal: "\"")
        append(LayoutJSON.escaped(text))
        append(literal: "\"")
    }

    private static func sortedByName<Item: Named>(_ items: some Collection<Item>) -> [Item] {
        items.sorted { $0.name < $1.name }
    }

    /// Sorts positions, since moving a declaration costs a retain for each of its strings.
    private static func orderByName(_ items: [some Named]) -> [Int] {
        let names = items.indices.map { items[$0].name }
        return names.indices.sorted { names[$0] < names[$1] }
    }
}
