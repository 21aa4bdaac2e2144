/// Reads a ``Layout`` from its JSON, which docs/sqlite-format.md describes.
struct LayoutParser {
    private let enumNames: Set<String>
    private let structNames: Set<String>

    /// - Parameter origin: Where the text came from, for messages.
    static func parse(_ json: String, from origin: String) throws -> Layout {
        do {
            let root = try Record(JSONParser.parse(json))
            try requireReadable(root, from: origin)
            let caseNames = try root.members("cases")
            let enums = try root.members("enums")
            let structs = try root.members("structs")
            let parser = LayoutParser(enumNames: Set(enums.keys), structNames: Set(structs.keys))
            let classes = try parser.storedClasses(root.records("classes"))
            let classesByName = Dictionary(classes.map { ($0.name, $0) }) { first, _ in first }
            return try Layout(
                json: json, schemaName: root.value("schema"), version: root.value("version"),
                enums: Dictionary(uniqueKeysWithValues: enums.map { ($0, try cases($1, named: caseNames[$0])) }),
                structs: structs.mapValues { try $0.elements().map { try parser.attribute(Record($0)) } },
                classes: classes, relations: root.records("relations").map { try relation($0, among: classesByName) },
                steps: root.value("steps") ?? [])
        } catch let error as ValueError {
            throw StoreError(.corruptFile, "the description of the tables in \(origin) is damaged: \(error.reason)")
        }
    }

    /// Comes before all else, since a newer release may mean something else by any other key.
    private static func requireReadable(_ root: Record, from origin: String) throws {
        let newer = "\(origin) was written by a newer Relata"
        let format: Int64 = try root.value("format")
        guard format <= 1 || (format == Layout.formatWithFeatures && root.fields["requires"] != nil) else {
            throw StoreError(.newerVersion, newer)
        }
        let required: [String] = try root.value("requires") ?? []
        if let unknown = required.first(where: { !Layout.features.contains($0) }) {
            throw StoreError(.newerVersion, "\(newer): it needs the feature \(unknown.debugDescription)")
        }
    }

    private static func cases(_ list: _Datum, named names: _Datum?) throws -> StoredCases {
        let rawValues = try list.elements()
        let named = zip(try names.map([String]._decode) ?? [], rawValues)
        return StoredCases(rawValues: Set(rawValues), named: Dictionary(named) { first, _ in first })
    }

    private func storedClasses(_ records: [Record]) throws -> [StoredClass] {
        let places = Dictionary(zip(try records.map { try $0.value("name") as String }, records.indices)) { first, _ in
            first
        }
        let parents = try records.map { record -> Int? in
            guard let name: String = try record.value("inherits") else { return nil }
            guard let place = places[name] else { throw ValueError("the class '\(name)' is not there") }
            return place
        }
        var concrete = [[StoredClass.Concrete]](repeating: [], count: records.count)
        var depths: [Int] = []
        for (place, record) in records.enumerated() {
            let ancestry = Array(sequence(first: place) { parents[$0] }.prefix(JSONParser.maximumDepth + 1))
            guard ancestry.count <= JSONParser.maximumDepth else { throw ValueError("a class is its own ancestor") }
            depths.append(ancestry.count)
            guard try record.value("abstract") as Bool? != true else { continue }
            let own = try StoredClass.Concrete(
                id: record.value("id"), name: record.value("name"), tag: record.value("tag") ?? "")
            for ancestor in ancestry { concrete[ancestor].append(own) }
        }
        var classes = [StoredClass?](repeating: nil, count: records.count)
        for place in records.indices.sorted(by: { depths[$0] < depths[$1] }) {
            let (record, parent) = (records[place], parents[place].flatMap { classes[$0] })
            classes[place] = try StoredClass(
                id: record.value("id"), name: record.value("name"), table: parent?.table ?? record.storedName(),
                parent: parent,
                attributes: record.records("attributes").map(attribute), uniqueKeys: record.value("unique") ?? [],
                indexes: record.value("indexes") ?? [], concreteClasses: concrete[place],
                isInHierarchy: record.fields["tag"] != nil || record.fields["abstract"] != nil,
                importedFrom: record.importOrigin())
        }
        return classes.compactMap { $0 }
    }

    private func attribute(_ record: Record) throws -> StoredAttribute {
        let spelling: String = try record.value("type")
        return try StoredAttribute(
            id: record.value("id"), name: record.value("name"), storedName: record.storedName(),
            type: type(spelling.unicodeScalars[...], depth: 0), defaultValue: record.fields["default"],
            droppedCases: Set(record.fields["droppedCases"]?.elements() ?? []), sources: record.value("sources") ?? [],
            filling: record.filling(), isSearchable: record.value("searchable") ?? false,
            importedFrom: record.importOrigin())
    }

    private func type(_ spelling: Substring.UnicodeScalarView, depth: Int) throws -> StoredType {
        guard depth <= JSONParser.maximumDepth else { throw JSONParser.tooDeep }
        if spelling.last == "?" { return .optional(try type(spelling.dropLast(), depth: depth + 1)) }
        if spelling.first == "[", spelling.last == "]" {
            let inner = spelling.dropFirst().dropLast()
            let key = "String: ".unicodeScalars
            return inner.starts(with: key)
                ? .dictionary(try type(inner.dropFirst(key.count), depth: depth + 1))
                : .array(try type(inner, depth: depth + 1))
        }
        if spelling.starts(with: "Set<".unicodeScalars), spelling.last == ">" {
            return .set(try type(spelling.dropFirst(4).dropLast(), depth: depth + 1))
        }
        let name = String(spelling)
        if name == "<codable>" { return .codable }
        if enumNames.contains(name) { return .enumeration(name) }
        if structNames.contains(name) { return .structure(name) }
        guard let scalar = StoredScalar(rawValue: name) else { throw ValueError("there is no type '\(name)'") }
        return .scalar(scalar)
    }

    private static func relation(_ record: Record, among classes: [String: StoredClass]) throws -> StoredRelation {
        guard let owner = classes[try record.value("owner")], let target = classes[try record.value("target")] else {
            throw ValueError("a relation names a class that is not there")
        }
        return try StoredRelation(
            owner: owner, target: target, end: end(Record(record.fields["end"] ?? .null)),
            inverse: record.fields["inverse"].map { try end(Record($0)) }, storedName: record.value("storedAs"),
            isExclusive: record.value("exclusive") ?? false)
    }

    private static func end(_ record: Record) throws -> StoredRelation.End {
        guard let cardinality = StoredRelation.End.Cardinality(rawValue: try record.value("links")),
            let deleteRule = StoredRelation.End.DeleteRule(rawValue: try record.value("deleteRule") ?? "nullify")
        else { throw ValueError("a relation has an unknown kind of end") }
        return try StoredRelation.End(
            id: record.value("id"), name: record.value("name"), cardinality: cardinality, deleteRule: deleteRule,
            isOrdered: record.value("ordered") ?? false, sources: record.value("sources") ?? [],
            key: record.value("key"), filling: record.filling(), importedFrom: record.importOrigin())
    }

    private struct Record {
        let fields: [String: _Datum]

        init(_ datum: _Datum) throws {
            fields = try datum.members()
        }

        func value<Value: StoredValue>(_ key: String) throws -> Value {
            try Value._decode(fields[key] ?? .null)
        }

        func storedName() throws -> String {
            try value(fields["storedAs"] == nil ? "name" : "storedAs")
        }

        func filling() throws -> Filling? {
            try (value("filledBy") as String?).map { Filling(step: $0, replaces: try value("replaces") ?? []) }
        }

        func importOrigin() throws -> [String: String] {
            try value("importedFrom") ?? [:]
        }

        func members(_ key: String) throws -> [String: _Datum] {
            try fields[key]?.members() ?? [:]
        }

        func records(_ key: String) throws -> [Record] {
            try fields[key]?.elements().map(Record.init) ?? []
        }
    }
}
