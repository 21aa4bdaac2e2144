import Foundation
import ParseSwift

// MARK: - Paging

nonisolated extension SchemaStore {
    /// The order of a query, which the SDK reveals only by encoding it.
    private nonisolated struct Sorting<Model: ParseSwift.ParseObject>: Swift.Decodable {
        var order: [ParseSwift.Query<Model>.Order]?
    }

    /// The longest page that each server has sent. A server may cap its pages at any size, and does not say so.
    private nonisolated final class PageSizes: @unchecked Swift.Sendable {
        static let shared: PageSizes = .init()

        private let lock: Foundation.NSLock = .init()
        private var longest: [Foundation.URL: Swift.Int] = [:]

        func mayBeFull(_ count: Swift.Int) -> Swift.Bool {
            lock.withLock {
                let server = ParseSwift.configuration.serverURL
                guard count >= longest[server, default: 1] else { return false }
                longest[server] = count
                return true
            }
        }
    }

    /// So many ids fit into the URL of a request.
    private static let idsInOneQuery: Swift.Int = 200

    fileprivate static func order<Model>(of query: ParseSwift.Query<Model>) -> [ParseSwift.Query<Model>.Order] {
        let encoded = try? Model.getJSONEncoder().encode(query)
        return encoded.flatMap { try? Model.getDecoder().decode(Sorting<Model>.self, from: $0).order } ?? []
    }

    fileprivate static func all<Model>(_ query: ParseSwift.Query<Model>, options: ParseSwift.API.Options) async throws
        -> [Model]
    {
        guard var conditions = conditions(of: query), case .object(var onID)? = conditions["objectId"],
            case .array(let listed)? = onID["$in"]
        else { return try await pages(of: query, atMost: .max, options: options) }
        let ids = distinct(listed)
        guard ids.count > idsInOneQuery, !isByDistance(query) else {
            return try await pages(of: query, atMost: ids.count, options: options)
        }
        var objects: [Model] = []
        for chunk in chunks(of: ids, size: idsInOneQuery) {
            onID["$in"] = .array(chunk)
            conditions["objectId"] = .object(onID)
            let part = try replacingConditions(of: query, with: conditions)
            objects += try await pages(of: part, atMost: chunk.count, options: options)
        }
        return try sorted(objects, by: order(of: query) + [.ascending("objectId")])
    }

    private static func pages<Model>(
        of query: ParseSwift.Query<Model>, atMost total: Swift.Int, options: ParseSwift.API.Options
    ) async throws -> [Model] {
        let order = order(of: query)
        let keepsDistances = order.isEmpty && isByDistance(query)
        let goesByID = order.isEmpty && !keepsDistances
        let first = (keepsDistances ? query : query.order(order + [.ascending("objectId")])).limit(1000).skip(0)
        var page = first
        var objects: [Model] = []
        while true {
            let found: [Model]
            do {
                found = try await page.find(options: options)
            } catch let error as ParseSwift.ParseError {
                throw Error(refusing: "look for a \(Model.className)", error) ?? error
            }
            guard let last = found.last?.objectId else { return objects }
            if last == objects.last?.objectId, goesByID || found.count > 1 {
                throw Error(.misuse, "the same page came back twice; a URL cache may be ignoring the query")
            }
            objects += found
            guard PageSizes.shared.mayBeFull(found.count), objects.count < total else { return objects }
            page = goesByID ? narrow(first, by: "objectId" > last) : first.skip(objects.count)
        }
    }

    private static func isByDistance<Model>(_ query: ParseSwift.Query<Model>) -> Swift.Bool {
        func isNear(_ json: JSON) -> Swift.Bool {
            switch json {
            case .object(let members): members["$nearSphere"] != nil || members.values.contains(where: isNear)
            case .array(let elements): elements.contains(where: isNear)
            default: false
            }
        }
        return isNear(.object(conditions(of: query) ?? [:]))
    }

    /// Sorts as the server does, for results that have come from several queries.
    private static func sorted<Model>(_ objects: [Model], by order: [ParseSwift.Query<Model>.Order]) throws -> [Model] {
        let terms = order.map { term -> (key: Swift.String, isDescending: Swift.Bool) in
            switch term {
            case .ascending(let key): (key, false)
            case .descending(let key): (key, true)
            }
        }
        let rows = try objects.map { object in
            let json = try json(of: object, in: Model.self)
            return (object: object, values: terms.map { SortValue(json, at: $0.key) })
        }
        return rows.sorted { left, right in
            guard let place = terms.indices.first(where: { left.values[$0] != right.values[$0] }) else { return false }
            return (left.values[place] < right.values[place]) != terms[place].isDescending
        }
        .map(\.object)
    }

    private nonisolated enum SortValue: Swift.Comparable {
        case absent
        case number(Swift.Double)
        case text(Bytes)

        /// The server compares text by its bytes.
        nonisolated struct Bytes: Swift.Comparable {
            let bytes: [Swift.UInt8]

            static func < (left: Self, right: Self) -> Swift.Bool { left.bytes.lexicographicallyPrecedes(right.bytes) }
        }

        init(_ object: JSON, at path: Swift.String) {
            func member(_ json: JSON?, _ key: Swift.Substring) -> JSON? {
                if case .object(let members) = json { members[Swift.String(key)] } else { nil }
            }
            let value = path.split(separator: ".").reduce(object, member)
            switch member(value, "iso") ?? member(value, "objectId") ?? value {
            case .number(let number): self = .number(number)
            case .bool(let flag): self = .number(flag ? 1 : 0)
            case .string(let text): self = .text(Bytes(bytes: .init(text.utf8)))
            default: self = .absent
            }
        }
    }
}
