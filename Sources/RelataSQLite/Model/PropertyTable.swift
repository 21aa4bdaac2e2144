/// One entry for each of a model's properties. Not an array, so that binding counts no references.
@usableFromInline
final class PropertyTable<Entry: BitwiseCopyable> {
    @usableFromInline let entries: UnsafeMutablePointer<Entry>

    init(_ entries: [Entry]) {
        self.entries = .allocate(capacity: entries.count)
        self.entries.initialize(from: entries, count: entries.count)
    }

    deinit {
        entries.deallocate()
    }
}
