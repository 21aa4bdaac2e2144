/// Finds the first position of a name in a list. Most lists are tiny, and searching those is faster than hashing.
struct NameIndex {
    private let names: [String?]
    private let positions: [String?: Int]?

    /// - Parameter names: A nil takes a position, and matches nothing.
    init(_ names: [String?]) {
        self.names = names
        positions = names.count <= 16 ? nil : Dictionary(zip(names, names.indices)) { first, _ in first }
    }

    subscript(name: String) -> Int? {
        position(of: name, before: names.count)
    }

    /// Each position whose name came before, with where it first did.
    var repeats: [(first: Int, again: Int)] {
        var repeats: [(first: Int, again: Int)] = []
        for index in names.indices {
            guard let name = names[index], let first = position(of: name, before: index) else { continue }
            repeats.append((first, index))
        }
        return repeats
    }

    private func position(of name: String, before end: Int) -> Int? {
        if let positions { return positions[name].flatMap { $0 < end ? $0 : nil } }
        for index in 0..<end where names[index] == name { return index }
        return nil
    }
}
