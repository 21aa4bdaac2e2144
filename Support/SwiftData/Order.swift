import Foundation

/// Keeps the order of a to-many, which SwiftData does not, as the sixteen bytes of each member's identifier in turn.
nonisolated enum SchemaStoreOrder {
    /// Gives an identifier to each object that was stored before its class had one.
    static func encode<Object>(
        _ objects: [Object], id: Swift.ReferenceWritableKeyPath<Object, Foundation.UUID?>
    ) -> Foundation.Data {
        var order = Foundation.Data(capacity: objects.count * 16)
        for object in objects {
            let identifier = object[keyPath: id] ?? Foundation.UUID()
            if object[keyPath: id] == nil { object[keyPath: id] = identifier }
            Swift.withUnsafeBytes(of: identifier.uuid) { order.append(contentsOf: $0) }
        }
        return order
    }

    /// Objects that are not in `order`, having been linked from the other end by assignment, come last.
    static func sorted<Object>(
        _ objects: [Object], by order: Foundation.Data?, id: Swift.KeyPath<Object, Foundation.UUID?>,
        then tieBreak: Swift.KeyPath<Object, some Swift.Comparable>
    ) -> [Object] {
        var places: [Foundation.UUID: Swift.Int] = [:]
        order?.withUnsafeBytes { bytes in
            for place in 0..<bytes.count / 16 {
                places[
                    Foundation.UUID(uuid: bytes.loadUnaligned(fromByteOffset: place * 16, as: Foundation.uuid_t.self))] =
                    place
            }
        }
        let ranks = objects.map { (place: $0[keyPath: id].flatMap { places[$0] } ?? .max, tie: $0[keyPath: tieBreak]) }
        return objects.indices.sorted { ranks[$0] < ranks[$1] }.map { objects[$0] }
    }
}
