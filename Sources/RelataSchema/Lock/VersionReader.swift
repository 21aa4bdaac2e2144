import RelataYAML

/// Rebuilds one locked version.
///
/// It checks that the version hangs together, and applies none of the rules for schemas: those may grow stricter, and
/// a shipped version cannot be corrected.
struct VersionReader {
    private static let attributeKeys: LockKey.Group = [
        .id, .type, .default, .droppedCases, .sources, .storedAs, .renamedFrom, .filledBy, .replaces, .searchable,
        .importedFrom, .min, .max, .minLength, .maxLength, .pattern,
    ]

    private static let commonAttributeKeys: LockKey.Group = [.id, .type, .default]

    private let number: Int
    private var register: IdentityRegister
    private var schema: Schema
    /// By their spellings, which most attributes share with others.
    private var types: [String: ValueType] = [:]

    static func read(_ node: LockNode, number: Int, register: inout IdentityRegister) throws(LockError) -> SchemaVersion
    {
        let items = try node.items()
        guard items.count == 1, let root = items.first, try root.value(.version).text() == String(number) else {
            throw node.error("version \(number) should come next")
        }
        // First, since a feature can bring any key or value with it.
        for feature in try root[.requires]?.items() ?? [] {
            let name = try feature.text()
            if name == FormatFeature.inheritance.rawValue { register.allowMoves(around: number) }
            guard FormatFeature(rawValue: name) == nil else { continue }
            throw LockError(newer: "version \(number) needs the feature \(name.cited)", at: feature.span)
        }
        try root.allowKeys([
            .version, .requires, .name, .enums, .types, .structs, .classes, .options, .renames, .dropped,
            .steps,
        ])
        var reader = VersionReader(
            number: number, register: IdentityRegister(), schema: Schema(name: try root.value(.name).text()))
        // Swapping keeps the register uniquely referenced, so that it is never copied.
        swap(&reader.register, &register)
        defer { swap(&reader.register, &register) }
        try reader.readValueTypes(root)
        try reader.readClasses(root.entries(under: .classes))
        try reader.readNames(root)
        try reader.readOptions(root)
        return SchemaVersion(number: number, schema: reader.schema)
    }

    private mutating func readValueTypes(_ root: LockNode) throws(LockError) {
        schema.enums = NamedList(try root.entries(under: .enums).map(Self.readEnum))
        schema.ownTypes = NamedList(try root.entries(under: .types).map(Self.readOwnType))

        // Types refer to structs, and defaults to their fields, so each is known in full before the next is read.
        let entries = try root.entries(under: .structs)
        var structs = entries.map { StructType(name: $0.name) }
        schema.structs = NamedList(structs)
        for (index, entry) in entries.enumerated() {
            try entry.node.allowKeys([.id, .renamedFrom, .attributes])
            structs[index].identity = try register.read(from: entry.node, as: .structure, version: number)
            structs[index].renamedFrom = try entry.node.name(under: .renamedFrom)
            structs[index].attributes = try readAttributes(
                of: entry.node, in: .structure(index), parent: structs[index].identity)
        }
        schema.structs = NamedList(structs)
        for (index, entry) in entries.enumerated() {
            for (position, field) in try entry.node.entries(under: .attributes).enumerated() {
                try readDefault(of: &structs[index].attributes[position], from: field.node)
            }
        }
        schema.structs = NamedList(structs)
    }

    private static func readOwnType(_ entry: LockNode.Entry) throws(LockError) -> OwnType {
        try entry.node.allowKeys(entry.node[.raw] == nil ? [.codable, .renamedFrom] : [.raw])
        let rawType = try entry.node[.raw]?.parse("the type of a raw value") { text in
            Scalar(rawValue: text).flatMap { $0.builtInFields == nil ? $0 : nil }
        }
        var type = OwnType(name: entry.name, rawType: rawType)
        type.renamedFrom = try entry.node.name(under: .renamedFrom)
        return type
    }

    private static func readEnum(_ entry: LockNode.Entry) throws(LockError) -> EnumType {
        let items = try entry.node.entries()
        var cases: [EnumType.Case] = []
        for item in items {
            let rawValue = try item.node.rawValue(isText: items[0].node.isQuoted)
            cases.append(EnumType.Case(name: item.name, rawValue: rawValue, at: .startOfFile))
        }
        guard !cases.isEmpty, Set(cases.map(\.rawValue)).count == cases.count else {
            throw entry.node.error("enum '\(entry.name)' needs cases with different raw values")
        }
        return EnumType(name: entry.name, cases: cases)
    }

    private mutating func readAttributes(of type: LockNode, in declarer: Attribute.Declarer, parent: Identity)
        throws(LockError) -> [Attribute]
    {
        let entries = try type.entries(under: .attributes)
        var attributes: [Attribute] = []
        attributes.reserveCapacity(entries.count)
        for (name, node) in entries {
            try node.allowKeys(Self.attributeKeys)
            attributes.append(Attribute(name: name, of: declarer, type: try valueType(node.value(.type))))
            try read(&attributes[attributes.count - 1], from: node, parent: parent)
            if case .modelClass = declarer { try readDefault(of: &attributes[attributes.count - 1], from: node) }
        }
        return attributes
    }

    private mutating func valueType(_ node: LockNode) throws(LockError) -> ValueType {
        let spelling = try node.text()
        if let known = types[spelling] { return known }
        let type = try node.valueType(in: schema)
        types[spelling] = type
        return type
    }

    private mutating func read(_ attribute: inout Attribute, from node: LockNode, parent: Identity) throws(LockError) {
        attribute.identity = try register.read(from: node, as: .attribute(of: parent), version: number)
        if node.hasOnly(Self.commonAttributeKeys) { return }
        attribute.droppedCases = try (node[.droppedCases]?.items() ?? []).map { item throws(LockError) in
            try item.rawValue(isText: item.isQuoted)
        }
        attribute.sources = try register.identities(under: .sources, in: node)
        attribute.filling = try register.filling(of: node)
        attribute.constraints = try node.constraints(on: attribute.type, in: schema)
        attribute.isSearchable = try node[.searchable]?.flag() ?? false
        attribute.importedFrom = try node.importOrigin()
        attribute.storedAs = try node.name(under: .storedAs)
        attribute.renamedFrom = try node.name(under: .renamedFrom)
    }

    private func readDefault(of attribute: inout Attribute, from node: LockNode) throws(LockError) {
        guard let value = node[.default] else { return }
        attribute.defaultValue = try value.defaultValue(of: attribute.type, in: schema)
    }

    private mutating func readClasses(_ entries: [LockNode.Entry]) throws(LockError) {
        var classes: [ModelClass] = []
        classes.reserveCapacity(entries.count)
        for (name, node) in entries {
            try node.allowKeys([
                .id, .storedAs, .renamedFrom, .inherits, .abstract, .attributes, .relations, .unique, .indexes,
                .importedFrom,
            ])
            var modelClass = ModelClass(name: name)
            modelClass.identity = try register.read(from: node, as: .modelClass, version: number)
            modelClass.storedAs = try node.name(under: .storedAs)
            modelClass.renamedFrom = try node.name(under: .renamedFrom)
            modelClass.importedFrom = try node.importOrigin()
            modelClass.isAbstract = try node[.abstract]?.flag() ?? false
            modelClass.attributes = try readAttributes(
                of: node, in: .modelClass(classes.count), parent: modelClass.identity)
            classes.append(modelClass)
        }
        let positions = NameIndex(entries.map { $0.name })
        let parents = try entries.map { entry throws(LockError) in
            try entry.node[.inherits]?.parse("a class of this version") { positions[$0] }
        }
        if let (index, _) = classes.link(toParents: parents).first {
            throw entries[index].node.error("the ancestors of '\(classes[index].name)' have no end")
        }
        try RelationReader.read(
            entries.map { $0.node }, into: &classes, at: positions, version: number, register: &register)
        schema.classes = classes
    }

    private mutating func readNames(_ root: LockNode) throws(LockError) {
        schema.targets = []
        for (name, node) in try root.entries(under: .renames) {
            var settings = TargetSettings(name: try Self.target(named: name, at: node))
            for rename in try node.entries() {
                let newName = Located(try rename.node.text(), at: .startOfFile)
                settings.renames.append(TargetSettings.Rename(original: Self.qualified(rename.name), name: newName))
            }
            schema.targets.append(settings)
        }
        for item in try root[.dropped]?.items() ?? [] {
            schema.dropped.append(Self.qualified(try item.text()))
        }
        for item in try root[.steps]?.items() ?? [] {
            schema.steps.append(
                Step(name: try item.parse("a step's name") { SwiftIdentifier.isWellFormed($0) ? $0 : nil }))
        }
    }

    private mutating func readOptions(_ root: LockNode) throws(LockError) {
        for (name, node) in try root.entries(under: .options) {
            var settings = schema.settings(for: try Self.target(named: name, at: node))
            try node.allowKeys(
                where: settings.storageOptions.map(\.key).filter(
                    SchemaSection.target(settings.name).keys.map(\.rawValue).contains
                ).contains)
            settings.user = try node.name(under: .user)
            settings.cloudKit = try node[.cloudKit]?.flag() ?? settings.cloudKit
            settings.minimumOS = try node[.minimumOS]?.parse("an iOS version") { Int($0) } ?? settings.minimumOS
            schema.targets = schema.targets.filter { $0.name != settings.name } + [settings]
        }
    }

    private static func target(named name: String, at node: LockNode) throws(LockError) -> TargetName {
        guard let target = TargetName(rawValue: name) else {
            throw LockError(newer: "it names the target \(name.cited)", at: node.span)
        }
        return target
    }

    private static func qualified(_ text: String) -> Located<QualifiedName> {
        let parts = text.utf8.split(separator: UInt8(ascii: "."), maxSplits: 1, omittingEmptySubsequences: false)
            .map { String(decoding: $0, as: UTF8.self) }
        return Located(QualifiedName(type: parts[0], member: parts.dropFirst().first), at: .startOfFile)
    }
}
