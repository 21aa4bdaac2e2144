import RelataEditing
import RelataKit
import RelataSchema

/// A word that can be written at the cursor.
struct Completion {
    /// As the protocol numbers them.
    enum Kind: Int {
        case member = 5
        case modelClass = 7
        case key = 10
        case word = 12
        case valueType = 22
    }

    var label: String
    var kind: Kind
    var detail: String = ""

    static func candidates(for slot: SchemaIndex.Slot, in index: SchemaIndex) -> [Completion] {
        let declarations = index.declarations.values.sorted { $0.span < $1.span }
        let types = declarations.filter { $0.name.member == nil }
        func members(of type: String) -> [SchemaIndex.Declaration] {
            let lineage = index.lineage(of: type)
            return declarations.filter { $0.name.member != nil && lineage.contains($0.name.type) }
        }
        func words(_ words: [String]) -> [Completion] { words.map { Completion(label: $0, kind: .word) } }

        switch slot.role {
        case .declaration:
            return []
        case .key(let section, let present):
            return section.keys.filter { !present.contains($0.rawValue) }.map {
                Completion(label: $0.rawValue, kind: .key, detail: EditorSchema.meaning(of: $0, in: section))
            }
        case .word(let choices):
            return words(choices)
        case .valueType:
            let builtIn = Scalar.allCases.map(\.rawValue).filter { index.declarations[QualifiedName(type: $0)] == nil }
            return builtIn.map { Completion(label: $0, kind: .valueType) }
                + types.filter { $0.kind != .modelClass }.map(Completion.init)
        case .className:
            return types.filter { $0.kind == .modelClass }.map(Completion.init)
        case .inverse(let end, let target):
            let ends = declarations.filter {
                $0.kind == .relation && $0.name.type == target && $0.type?.name == end.type
            }
            return ends.filter { $0.name != end }.map(Completion.init) + words(["none"])
        case .member(let type):
            return members(of: type).filter { !$0.isToMany }.map(Completion.init)
        case .qualifiedName:
            let parts = slot.text.split(separator: ".")
            return (parts.count == 2 ? members(of: String(parts[0])) : types).map(Completion.init)
        case .grant(let type):
            guard slot.text.hasPrefix("owner:") else {
                return words(["public", "authenticated", "primaryKey", "role:", "owner:"])
            }
            return (type.map(members) ?? []).filter { $0.kind == .relation }.map(Completion.init)
        }
    }
}

extension Completion {
    fileprivate init(_ declaration: SchemaIndex.Declaration) {
        let kind: Kind =
            declaration.name.member != nil ? .member : declaration.kind == .modelClass ? .modelClass : .valueType
        self.init(
            label: declaration.name.member ?? declaration.name.type, kind: kind,
            detail: declaration.type?.description ?? declaration.doc ?? "")
    }
}

extension SchemaIndex.Declaration {
    fileprivate var isToMany: Bool {
        if case .array = type { kind == .relation } else { false }
    }
}
