/// Entries with distinct keys. Most maps are tiny, and searching those is faster than hashing.
struct EntryList {
    private(set) var entries: [YAMLNode.Entry] = []
    private var positions: [String: Int] = [:]

    init(capacity: Int) {
        entries.reserveCapacity(capacity)
    }

    /// Adds `entry`, or returns the position of the one that already has its key.
    mutating func insert(_ entry: consuming YAMLNode.Entry) -> Int? {
        let key = entry.key
        if entries.count < 16 {
            for index in entries.indices where entries[index].key == key { return index }
        } else {
            for index in positions.count..<entries.count { positions[entries[index].key] = index }
            if let index = positions[key] { return index }
        }
        entries.append(entry)
        return nil
    }

    /// Where both values of a repeated key are maps, keeps what only the second holds, so that it is not missed later.
    mutating func absorb(_ value: YAMLNode, at position: Int) {
        guard let first = entries[position].value.mapping, let second = value.mapping else { return }
        var united = EntryList(capacity: first.count + second.count)
        united.entries += first
        for entry in second {
            if let earlier = united.insert(entry) { united.absorb(entry.value, at: earlier) }
        }
        entries[position].value.content = .mapping(united.entries)
    }
}
