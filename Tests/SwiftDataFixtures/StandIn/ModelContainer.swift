import Foundation

public struct SwiftDataError: Error {
    let reason: String

    init(_ reason: String) {
        self.reason = reason
    }
}

public struct ModelConfiguration {
    public enum CloudKitDatabase {
        case automatic, none
    }

    let file: URL?
    let syncs: Bool
    public let allowsSave: Bool = true
    public var isStoredInMemoryOnly: Bool { file == nil }
    public var url: URL { file ?? URL(fileURLWithPath: "/dev/null") }

    public init(
        _ name: String? = nil, schema: Schema? = nil, isStoredInMemoryOnly: Bool = false,
        cloudKitDatabase: CloudKitDatabase = .automatic
    ) {
        (file, syncs) = (nil, cloudKitDatabase == .automatic)
    }

    public init(_ name: String? = nil, schema: Schema? = nil, url: URL, cloudKitDatabase: CloudKitDatabase = .automatic)
    {
        (file, syncs) = (url, cloudKitDatabase == .automatic)
    }
}

/// All that a store holds.
struct Contents: Codable {
    struct Row: Codable {
        var number: Int
        var values: [String: Data]
        var links: [String: [Int]]
    }

    var checksum: String
    var rows: [String: [Row]] = [:]

    static func encode(_ value: Any) throws -> Data {
        guard let value = value as? any Encodable else { throw SwiftDataError("cannot store \(value)") }
        return try JSONEncoder().encode(value)
    }
}

public class ModelContainer {
    public private(set) var schema: Schema
    private(set) var contents: Contents
    private let file: URL?
    private let syncs: Bool
    @MainActor public private(set) lazy var mainContext: ModelContext = {
        let context = ModelContext(self)
        context.autosaveEnabled = true
        return context
    }()

    public init(
        for schema: Schema, migrationPlan: (any SchemaMigrationPlan.Type)? = nil, configurations: [ModelConfiguration]
    ) throws {
        self.schema = schema
        file = configurations.first?.file
        syncs = configurations.first?.syncs ?? false
        let saved = file.flatMap { try? Data(contentsOf: $0) }
        contents =
            try saved.map { try JSONDecoder().decode(Contents.self, from: $0) } ?? Contents(checksum: schema.checksum)

        for property in schema.entities.flatMap(\.properties) where property.target == nil {
            guard let value = property.defaultValue else { continue }
            guard ["\(type(of: value))", "Optional<\(type(of: value))>"].contains("\(property.valueType)") else {
                throw SwiftDataError("the default of \(property.name) is no \(property.valueType)")
            }
        }
        let versions = migrationPlan?.schemas ?? []
        guard Set(versions.map { Schema(versionedSchema: $0).checksum }).count == versions.count else {
            throw SwiftDataError("duplicate version checksums")
        }
        let numbers = versions.map { $0.versionIdentifier.numbers }
        guard zip(numbers, numbers.dropFirst()).allSatisfy({ $0.lexicographicallyPrecedes($1) }) else {
            throw SwiftDataError("the versions are out of order")
        }
        for stage in migrationPlan?.stages ?? [] {
            switch stage {
            case .lightweight(let from, let to): try run(from: from, to: to, before: nil, after: nil)
            case .custom(let from, let to, let before, let after):
                try run(from: from, to: to, before: before, after: after)
            }
        }
        guard contents.checksum == schema.checksum else { throw SwiftDataError("unknown model version") }
    }

    func write(_ contents: Contents) throws {
        for entity in schema.entities {
            for property in entity.properties where property.options.isUnique {
                let values = (contents.rows[entity.name] ?? []).compactMap { $0.values[property.name] }
                    .filter { $0 != Data("null".utf8) }
                guard Set(values).count == values.count else { throw SwiftDataError("\(property.name) is repeated") }
            }
        }
        self.contents = contents
        if let file { try JSONEncoder().encode(contents).write(to: file) }
    }

    private func run(
        from: any VersionedSchema.Type, to: any VersionedSchema.Type, before: ((ModelContext) throws -> Void)?,
        after: ((ModelContext) throws -> Void)?
    ) throws {
        let source = Schema(versionedSchema: from)
        guard source.checksum == contents.checksum else { return }
        if syncs, source.entities.flatMap(\.properties).contains(where: { $0.target != nil && !$0.isOptional }) {
            throw SwiftDataError("CloudKit needs every relationship to be optional")
        }
        schema = source
        try before?(ModelContext(self))
        schema = Schema(versionedSchema: to)
        var migrated = Contents(checksum: schema.checksum)
        for entity in schema.entities {
            guard let old = source.entities.first(where: { $0.name == entity.name }) else { continue }
            migrated.rows[entity.name] = try migrate(contents.rows[entity.name] ?? [], from: old, to: entity)
        }
        try write(migrated)
        try after?(ModelContext(self))
    }

    /// Adds, removes and renames properties and makes them optional, and refuses anything else.
    private func migrate(_ rows: [Contents.Row], from old: Entity, to new: Entity) throws -> [Contents.Row] {
        guard Set(new.properties.map(\.key)).count == new.properties.count else {
            throw SwiftDataError("two properties of \(new.name) have one original name")
        }
        var migrated = rows.map { Contents.Row(number: $0.number, values: [:], links: [:]) }
        for property in new.properties {
            let source = old.properties.first { $0.key == property.key }
            let label = "\(new.name).\(property.name)"
            if let source {
                guard ["\(source.valueType)", "Optional<\(source.valueType)>"].contains("\(property.valueType)"),
                    source.inverse?.key == property.inverse?.key
                else { throw SwiftDataError("\(label) changes its type") }
            } else if old.properties.contains(where: { $0.name == property.name }) {
                throw SwiftDataError("\(label) could take the values of its namesake")
            } else if !property.isOptional, property.defaultValue == nil {
                throw SwiftDataError("\(label) is added with no default")
            }
            let initial =
                property.target != nil || property.isOptional ? nil : try property.defaultValue.map(Contents.encode)
            for index in rows.indices {
                migrated[index].values[property.name] = source.map { rows[index].values[$0.name] } ?? initial
                migrated[index].links[property.name] = source.flatMap { rows[index].links[$0.name] }
            }
        }
        return migrated
    }
}
