/// Writes one version as an item of a lock file's `versions`: sorted by name, with one property to a line.
struct VersionWriter {
    private typealias Spelling = LockSpelling

    private let schema: Schema
    private var text: String

    static func text(of version: SchemaVersion) -> String {
        var writer = VersionWriter(schema: version.schema, text: "- version: \(version.number)\n")
        writer.writeSchema()
        return writer.text
    }

    private mutating func writeSchema() {
        let features = schema.features
        if !features.isEmpty { write("requires", Spelling.list(features.map(\.rawValue)), depth: 1) }
        write("name", Spelling.word(schema.name), depth: 1)
        writeSection("enums", schema.enums, depth: 1) { $0.write($1) }
        writeSection("types", schema.usedOwnTypes, depth: 1) { $0.write($1) }
        writeSection("structs", schema.structs, depth: 1) { writer, structure in
            writer.writeHead(of: structure)
            writer.writeSection("attributes", structure.attributes, depth: 3) { $0.write($1) }
        }
        writeSection("classes", schema.classes, depth: 1) { $0.write($1) }

        writeOptions()
        let renaming = schema.targets.filter { !$0.renames.isEmpty }.sorted(byText: \.name.rawValue)
        if !renaming.isEmpty { write("renames", nil, depth: 1) }
        for target in renaming {
            write(target.name.rawValue, nil, depth: 2)
            for rename in target.renames.sorted(byText: \.original.value.description) {
                write(Spelling.word(rename.original.value.description), Spelling.word(rename.name.value), depth: 3)
            }
        }
        if !schema.dropped.isEmpty {
            let names = schema.dropped.map(\.value.description).sorted(byText: \.self)
            write("dropped", Spelling.list(names.map(Spelling.word)), depth: 1)
        }
        if !schema.steps.isEmpty {
            write("steps", Spelling.list(schema.steps.map { Spelling.word($0.name) }), depth: 1)
        }
    }

    private mutating func write(_ type: OwnType) {
        let entries: [(key: String, value: String?)] =
            type.rawType.map { [("raw", $0.rawValue)] }
            ?? [("codable", "true"), ("renamedFrom", type.renamedFrom.map { Spelling.word($0.value) })]
        write(Spelling.word(type.name), Spelling.map(entries), depth: 2)
    }

    private mutating func writeOptions() {
        let lines = schema.targets.sorted(byText: \.name.rawValue).compactMap { target -> (String, String)? in
            let stated = zip(target.storageOptions, TargetSettings(name: target.name).storageOptions).filter {
                $0 != $1
            }
            return stated.isEmpty
                ? nil
                : (
                    target.name.rawValue,
                    Spelling.map(stated.map { ($0.0.key, $0.0.key == "user" ? Spelling.word($0.0.value) : $0.0.value) })
                )
        }
        if !lines.isEmpty { write("options", nil, depth: 1) }
        for (target, options) in lines {
            write(target, options, depth: 2)
        }
    }

    private mutating func write(_ enumeration: EnumType) {
        write(Spelling.word(enumeration.name), nil, depth: 2)
        for item in enumeration.cases.sorted(byText: \.name) {
            write(Spelling.word(item.name), Spelling.rawValue(item.rawValue), depth: 3)
        }
    }

    private mutating func write(_ modelClass: ModelClass) {
        writeHead(of: modelClass)
        if let parent = schema.parent(of: modelClass) { write("inherits", Spelling.word(parent.name), depth: 3) }
        if modelClass.isAbstract { write("abstract", "true", depth: 3) }
        writeSection("attributes", modelClass.attributes, depth: 3) { $0.write($1) }
        writeSection("relations", modelClass.ends, depth: 3) { $0.write($1) }
        for (name, keys) in [("unique", modelClass.uniqueKeys), ("indexes", modelClass.indexes)] where !keys.isEmpty {
            let lists = keys.map {
                Spelling.list(schema.members(of: $0, in: modelClass).map { Spelling.word($0.name) })
            }
            write(name, Spelling.list(lists.sorted(byText: \.self)), depth: 3)
        }
    }

    private mutating func write(_ attribute: Attribute) {
        writeProperty(
            attribute,
            [
                ("type", Spelling.word(attribute.type.description)),
                ("default", attribute.defaultValue.map(Spelling.value)),
                (
                    "droppedCases",
                    attribute.droppedCases.isEmpty ? nil : Spelling.list(attribute.droppedCases.map(Spelling.rawValue))
                ),
                entry("sources", for: attribute.sources), ("searchable", attribute.isSearchable ? "true" : nil),
            ] + attribute.constraints.map { ($0.kind.rawValue, Spelling.value($0.bound)) }
                + entries(for: attribute.filling))
    }

    private mutating func write(_ end: RelationEnd) {
        let target = schema.target(of: end).name
        let type = end.isToMany ? "[\(target)]" : end.cardinality == .optional ? "\(target)?" : target
        writeProperty(
            end,
            [
                ("type", Spelling.word(type)),
                ("kind", end.kind.rawValue),
                ("inverse", schema.inverse(of: end).map { Spelling.word($0.name) }),
                ("deleteRule", end.deleteRule == .nullify ? nil : end.deleteRule.rawValue),
                ("ordered", end.isOrdered ? "true" : nil),
                ("owner", end.isOwner ? "true" : nil),
                ("key", end.key.map { Spelling.word($0.value) }),
                entry("sources", for: end.sources),
            ] + entries(for: end.filling))
    }

    private func entry(_ key: String, for identities: [Identity]) -> (String, String?) {
        (key, identities.isEmpty ? nil : Spelling.list(identities.map { Spelling.hexadecimal($0.rawValue) }))
    }

    private func entries(for filling: Filling?) -> [(String, String?)] {
        filling.map { [("filledBy", Spelling.word($0.step)), entry("replaces", for: $0.replaces)] } ?? []
    }

    private mutating func writeHead(of type: some Evolving) {
        write(Spelling.word(type.name), nil, depth: 2)
        for case (let key, let value?) in lineage(of: type) {
            write(key, value, depth: 3)
        }
    }

    private mutating func writeProperty(_ property: some Evolving, _ entries: [(String, String?)]) {
        write(Spelling.word(property.name), Spelling.map(entries + lineage(of: property)), depth: 4)
    }

    private func lineage(of declaration: some Evolving) -> [(String, String?)] {
        [
            ("storedAs", declaration.storedName == declaration.name ? nil : Spelling.word(declaration.storedName)),
            ("renamedFrom", declaration.renamedFrom.map { Spelling.word($0.value) }),
            (
                "importedFrom",
                declaration.importedFrom.map { Spelling.map($0.entries.map { ($0, $1.map(Spelling.word)) }) }
            ),
            ("id", Spelling.hexadecimal(declaration.identity.rawValue)),
        ]
    }

    private mutating func writeSection<Item: Named>(
        _ key: String, _ items: some Collection<Item>, depth: Int, each writeItem: (inout Self, Item) -> Void
    ) {
        if !items.isEmpty { write(key, nil, depth: depth) }
        for item in items.sorted(byText: \.name) {
            writeItem(&self, item)
        }
    }

    /// Writes one line, which opens a nested map if it has no value.
    private mutating func write(_ key: String, _ value: String?, depth: Int) {
        let indent = String(repeating: "  ", count: depth)
        text += indent
        text += Spelling.isLong(key) ? "? \(key)\n\(indent):" : "\(key):"
        text += value.map { " \($0)\n" } ?? "\n"
    }
}
