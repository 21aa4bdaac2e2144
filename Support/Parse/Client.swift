import Foundation
import ParseSwift

// MARK: - Requests

nonisolated extension SchemaStore {
    fileprivate nonisolated enum JSON: Swift.Codable, Swift.Hashable, Swift.Sendable {
        case null
        case bool(Swift.Bool)
        case number(Swift.Double)
        case string(Swift.String)
        case array([JSON])
        case object([Swift.String: JSON])

        static let deletion: JSON = .object(["__op": .string("Delete")])

        /// `value` as the SDK would encode it in a model.
        init<Model: Object>(_ value: some Swift.Encodable, in model: Model.Type) throws {
            // An empty ACL encodes nothing, which only a container can hold.
            self = try Model.getDecoder().decode([Self].self, from: Model.getJSONEncoder().encode([value]))[0]
        }

        init(from decoder: any Swift.Decoder) throws {
            let container = try decoder.singleValueContainer()
            if container.decodeNil() {
                self = .null
            } else if let text = try? container.decode(Swift.String.self) {
                self = .string(text)
            } else if let flag = try? container.decode(Swift.Bool.self) {
                self = .bool(flag)
            } else if let number = try? container.decode(Swift.Double.self) {
                self = .number(number)
            } else if let members = try? container.decode([Swift.String: JSON].self) {
                self = .object(members)
            } else {
                self = try .array(container.decode([JSON].self))
            }
        }

        func encode(to encoder: any Swift.Encoder) throws {
            var container = encoder.singleValueContainer()
            switch self {
            case .null: try container.encodeNil()
            case .bool(let flag): try container.encode(flag)
            case .number(let number): try container.encode(number)
            case .string(let text): try container.encode(text)
            case .array(let elements): try container.encode(elements)
            case .object(let members): try container.encode(members)
            }
        }
    }

    /// Some of the fields of an object, as they are sent and received.
    fileprivate nonisolated struct Row: Swift.Hashable, Swift.Sendable {
        var id: Swift.String?
        var fields: [Swift.String: JSON] = [:]
        var isNew: Swift.Bool = false
        var createdAt: Foundation.Date?
        var updatedAt: Foundation.Date?
        /// The ACL that a new object is given.
        var acl: ParseSwift.ParseACL?
    }

    /// A row in the shape that the SDK takes. Unlike a model, it can carry operations.
    fileprivate nonisolated struct Record<Model: Object>: ParseSwift.ParseObject {
        static var className: Swift.String { Model.className }

        var row: Row = Row()
        var originalData: Foundation.Data?
        var objectId: Swift.String? {
            get { row.id }
            set { row.id = newValue }
        }
        var createdAt: Foundation.Date? {
            get { row.createdAt }
            set { row.createdAt = newValue }
        }
        var updatedAt: Foundation.Date? {
            get { row.updatedAt }
            set { row.updatedAt = newValue }
        }
        // swift-format-ignore: AlwaysUseLowerCamelCase
        var ACL: ParseSwift.ParseACL? {
            get { row.acl }
            set { row.acl = newValue }
        }

        init() {}

        init(_ row: Row) {
            self.row = row
        }

        init(from decoder: any Swift.Decoder) throws {
            row.fields = try [Swift.String: JSON](from: decoder)
            if case .string(let id) = row.fields["objectId"] { row.id = id }
        }

        func encode(to encoder: any Swift.Encoder) throws {
            var fields = row.fields
            // In a batch the SDK fills in the default ACL, which must not replace that of a stored object.
            if row.isNew {
                fields["ACL"] = try row.acl.map { try JSON($0, in: Model.self) }
                if ParseSwift.configuration.isRequiringCustomObjectIds { fields["objectId"] = row.id.map(JSON.string) }
            }
            // As a single value, so that the SDK does not drop a key such as `score`.
            var container = encoder.singleValueContainer()
            try container.encode(fields)
        }
    }

    /// Reads and writes the rows of any class.
    fileprivate nonisolated struct Client {
        /// The most that a server takes in one batch. Sent one at a time, batches also keep their order.
        private static let batchSize: Swift.Int = 50

        var options: ParseSwift.API.Options

        init(_ options: ParseSwift.API.Options) {
            // Rules and pages cannot go by what a cache remembers.
            self.options = options.filter { if case .cachePolicy = $0 { false } else { true } }
            self.options.insert(.cachePolicy(.reloadIgnoringLocalCacheData))
        }

        func rows<Model: Object>(
            of type: Model.Type, where constraints: [ParseSwift.QueryConstraint], keys: [Swift.String] = []
        ) async throws -> [Row] {
            let query = ParseSwift.Query<Record<Model>>(constraints).select(keys + ["objectId"])
            return try await SchemaStore.all(query, options: options).map(\.row)
        }

        /// Those of the objects that exist and meet `constraints`.
        func rows(
            _ ids: [Swift.String], of type: any Object.Type, where constraints: [ParseSwift.QueryConstraint] = [],
            keys: [Swift.String] = []
        ) async throws -> [Row] {
            var found: [Row] = []
            for chunk in SchemaStore.chunks(of: SchemaStore.distinct(ids), size: 200) {
                let isListed = ParseSwift.containedIn(key: "objectId", array: chunk)
                found += try await rows(of: type, where: constraints + [isListed], keys: keys)
            }
            return found
        }

        func existing(_ ids: [Swift.String], of type: any Object.Type) async throws -> [Swift.String] {
            let found = try await Swift.Set(rows(ids, of: type).compactMap(\.id))
            return ids.filter(found.contains)
        }

        func requireStored(_ ids: [Swift.String], of type: any Object.Type) async throws {
            let found = try await Swift.Set(SchemaStore.unlessHidden { try await existing(ids, of: type) } ?? ids)
            guard let missing = ids.first(where: { !found.contains($0) }) else { return }
            throw Error(.notFound, "\(type) \(missing) is not on the server, or this user may not see it")
        }

        func create<Model: Object>(_ rows: [Row], of type: Model.Type) async throws -> [Row] {
            try await write(rows, of: type, doing: "create") { records in
                // The SDK repeats a request that has timed out, and the server can tell so only outside a batch.
                guard records.count == 1 || ParseSwift.configuration.maxConnectionAttempts > 1 else {
                    return try await records.createAll(transaction: false, options: options)
                }
                return await createEach(records)
            }
        }

        @discardableResult
        func update<Model: Object>(_ rows: [Row], of type: Model.Type) async throws -> [Row] {
            try await write(rows, of: type, doing: "change") {
                try await $0.replaceAll(transaction: false, options: options)
            }
        }

        private func createEach<Model>(_ records: [Record<Model>]) async -> [Swift.Result<
            Record<Model>, ParseSwift.ParseError
        >] {
            await _Concurrency.withTaskGroup(of: (Swift.Int, Swift.Result<Record<Model>, ParseSwift.ParseError>).self) {
                group in
                for (place, record) in records.enumerated() {
                    group.addTask { [options] in
                        do {
                            return try await (place, .success(record.create(options: options)))
                        } catch {
                            return (place, .failure(error as? ParseSwift.ParseError ?? .init(swift: error)))
                        }
                    }
                }
                return await group.reduce(into: []) { $0.append($1) }.sorted { $0.0 < $1.0 }.map(\.1)
            }
        }

        private func write<Model: Object>(
            _ rows: [Row], of type: Model.Type, doing verb: Swift.String,
            with send: ([Record<Model>]) async throws -> [Swift.Result<Record<Model>, ParseSwift.ParseError>]
        ) async throws -> [Row] {
            var written: [Row] = []
            for batch in SchemaStore.chunks(of: rows, size: Self.batchSize) {
                for result in try await send(batch.map(Record.init)) {
                    written.append(
                        try result.mapError { SchemaStore.translated($0, doing: "\(verb) a \(type)") }.get().row)
                }
            }
            return written
        }

        /// Deletes the rows and nothing else.
        ///
        /// Cloud Code sees one object at a time. It may have deleted one already, or refuse it until another has gone,
        /// so a failure counts only if the object is still there and nothing else has moved.
        func destroy<Model: Object>(_ ids: [Swift.String], of type: Model.Type) async throws {
            var remaining = ids
            while !remaining.isEmpty {
                var failure: ParseSwift.ParseError?
                for batch in SchemaStore.chunks(of: remaining, size: Self.batchSize) {
                    let records = batch.map { Record<Model>(Row(id: $0)) }
                    for case .failure(let error) in try await records.deleteAll(transaction: false, options: options) {
                        failure = error
                    }
                }
                guard let failure else { return }
                let left = try await SchemaStore.unlessHidden { try await existing(remaining, of: type) } ?? remaining
                guard left.count < remaining.count else {
                    throw SchemaStore.translated(failure, doing: "delete a \(type)")
                }
                remaining = left
            }
        }
    }

    fileprivate static func chunks<Element>(of elements: [Element], size: Swift.Int) -> [[Element]] {
        Swift.stride(from: 0, to: elements.count, by: size).map { .init(elements[$0...].prefix(size)) }
    }

    fileprivate static func distinct<Element: Swift.Hashable>(_ elements: [Element]) -> [Element] {
        var seen: Swift.Set<Element> = []
        return elements.filter { seen.insert($0).inserted }
    }
}
