/// One flag for each of a model's properties. Not an array, so that binding counts no references.
@usableFromInline
final class PropertyFlags {
    @usableFromInline let start: UnsafeMutablePointer<Bool>

    init(_ flags: [Bool]) {
        start = .allocate(capacity: flags.count)
        start.initialize(from: flags, count: flags.count)
    }

    deinit {
        start.deallocate()
    }
}
