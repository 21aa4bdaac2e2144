import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// What a to-many holds in memory. ObjectBox has no API for all of it, so some is read by reflection.
    nonisolated struct _List<Target: Object> {
        private let toMany: ObjectBox.ToMany<Target>

        init(_ toMany: ObjectBox.ToMany<Target>) {
            self.toMany = toMany
        }

        /// None if it is not loaded. A long list gives its own array, which costs no copy.
        var members: [Target] {
            guard toMany.resolved else { return [] }
            return toMany.count > 16
                ? Swift.Mirror(reflecting: toMany).descendant("collectionResolved") as? [Target] ?? Swift.Array(toMany)
                : Swift.Array(toMany)
        }

        /// The members that have been added in memory alone.
        var added: [Target] { pending("added") }
        var removed: [Target] { pending("removed") }

        /// How many objects both arrays begin with. It takes no time if neither has been changed since they were one.
        static func sharedCount(_ left: [Target], _ right: [Target]) -> Swift.Int {
            left.withUnsafeBufferPointer { left in
                right.withUnsafeBufferPointer { right in
                    let count = Swift.min(left.count, right.count)
                    guard left.baseAddress != right.baseAddress else { return count }
                    return (0..<count).first { left[$0] !== right[$0] } ?? count
                }
            }
        }

        static func areSame(_ left: [Target], _ right: [Target]) -> Swift.Bool {
            left.count == right.count && sharedCount(left, right) == left.count
        }

        /// Tells whether an object, or a copy of it, is among `objects`.
        static func membership(of objects: [Target]) -> (Target) -> Swift.Bool {
            let ids = Swift.Set(objects.map { $0.rowID }).subtracting([0])
            let identities = Swift.Set(objects.map(Swift.ObjectIdentifier.init))
            return { identities.contains(.init($0)) || ids.contains($0.rowID) }
        }

        private func pending(_ name: Swift.String) -> [Target] {
            guard toMany.hasPendingDbChanges, let edits = Swift.Mirror(reflecting: toMany).descendant(name) else {
                return []
            }
            return Swift.Mirror(reflecting: edits).children
                .compactMap { Swift.Mirror(reflecting: $0.value).descendant("entity") as? Target }
        }
    }
}
