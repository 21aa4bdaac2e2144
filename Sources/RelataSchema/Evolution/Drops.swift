/// The entries of `dropped` that allow a loss now.
///
/// Entries that the last locked version also had are spent. They are counted, so listing a name once more drops it
/// again.
struct Drops {
    /// A member of the last locked version, whose type may have been renamed since.
    struct Member {
        var name: String
        var olderType: String
        var newerType: String
    }

    private let written: [QualifiedName: Int]
    private let spent: [QualifiedName: Int]
    private let typeNames: Set<String>

    init(from older: Schema, to newer: Schema) {
        written = Dictionary(newer.dropped.map { ($0.value, 1) }, uniquingKeysWith: +)
        spent = Dictionary(older.dropped.map { ($0.value, 1) }, uniquingKeysWith: +)
        typeNames = Set(newer.classes.map { $0.name } + newer.structs.map(\.name) + newer.enums.map(\.name))
    }

    func allows(type name: String) -> Bool {
        !written.isEmpty && shortfall(type: name) <= 0
    }

    func allows(_ member: Member) -> Bool {
        !written.isEmpty && shortfall(member) <= 0
    }

    /// What to write so that the type may be dropped.
    func advice(forType name: String) -> String {
        advice(QualifiedName(type: name), shortfall: shortfall(type: name))
    }

    func advice(for member: Member) -> String {
        advice(QualifiedName(type: member.newerType, member: member.name), shortfall: shortfall(member))
    }

    func remedy(forType name: String) -> Remedy {
        remedy(QualifiedName(type: name), shortfall: shortfall(type: name))
    }

    func remedy(for member: Member) -> Remedy {
        remedy(QualifiedName(type: member.newerType, member: member.name), shortfall: shortfall(member))
    }

    private func remedy(_ entry: QualifiedName, shortfall: Int) -> Remedy {
        let names = Array(repeating: Remedy.Content.text(entry.description), count: max(shortfall, 1))
        return Remedy(
            "Discard the data of '\(entry)'", .merge(.entry(SchemaKey.dropped.rawValue, .list(names)), into: nil))
    }

    /// How many more times the name must be listed.
    private func shortfall(type name: String) -> Int {
        let entry = QualifiedName(type: name)
        return spent[entry, default: 0] + 1 - written[entry, default: 0]
    }

    private func shortfall(_ member: Member) -> Int {
        let entry = QualifiedName(type: member.newerType, member: member.name)
        let former = QualifiedName(type: member.olderType, member: member.name)
        // A former name that another type has now means that type. An entry stays spent under either spelling.
        if typeNames.contains(member.olderType) {
            return max(spent[entry, default: 0], spent[former, default: 0]) + 1 - written[entry, default: 0]
        }
        return [entry, former].reduce(1) { $0 + spent[$1, default: 0] - written[$1, default: 0] }
    }

    private func advice(_ entry: QualifiedName, shortfall: Int) -> String {
        let count = written[entry, default: 0] + shortfall
        let list = Array(repeating: entry.description, count: max(count, 1)).joined(separator: ", ")
        return "write 'dropped: [\(list)]'" + (count > 1 ? " (a locked version has spent the name, so repeat it)" : "")
    }
}
