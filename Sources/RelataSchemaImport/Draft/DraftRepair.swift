import RelataKit
import RelataSchema

/// Mends what the validator refuses in a draft, so that each of its rules lives in the validator alone.
struct DraftRepair {
    let draft: Draft

    /// Gives a key another name where an attribute has the usual one, as `userID` beside `user`.
    func nameKeys() {
        let hierarchies = Dictionary(grouping: draft.classes) { ObjectIdentifier($0.lineage[0]) }
        for type in draft.classes where type.properties.contains(where: { $0.target != nil }) {
            let hierarchy = hierarchies[ObjectIdentifier(type.lineage[0])] ?? []
            let relatives = hierarchy.filter { $0.lineage.contains { $0 === type } } + type.lineage
            let taken = Set(relatives.flatMap(\.properties).map { $0.name.lowercased() } + ["rowid"])
            for end in type.properties
            where end.target != nil && !end.isToMany && taken.contains(end.name.lowercased() + "id") {
                // Of a one-to-one, only the end that stores it has a key.
                let isStoredOpposite = end.inverse.map {
                    !$0.isToMany && ($0.key != nil || (end.isOptional && !$0.isOptional))
                }
                guard end.key == nil, isStoredOpposite != true else { continue }
                end.key = type.freeName(end.name + "RowID")
                end.notes.append("its key is called '\(end.key ?? "")', as '\(end.name)ID' is taken")
            }
        }
    }

    /// Returns whether it has changed anything.
    func mend(_ error: Diagnostic, at subject: DraftWriter.Subject) -> Bool {
        let code = DiagnosticCode(rawValue: error.code)
        let isAboutName = [.invalidName, .reservedName, .nameCollision, .duplicateKey].contains(code)
        let reason = "since \(error.message)"
        switch subject {
        case .type(let type) where error.help?.contains("familyName") == true && type.familyName == nil:
            type.familyName = draft.typeName(type.name + "Family")
        case .type(let type) where isAboutName:
            rename(type, to: draft.typeName(type.name.drop { $0 == "_" } + "Record"), reason)
        case .type(let type)
        where code == .unsupportedOnTarget && type.storedAs == nil && error.help?.contains("storedAs: App") == true:
            type.storedAs = "App" + type.name
            type.notes.append("stored under another name, \(reason)")
        case .enumeration(let type) where isAboutName && !type.name.hasSuffix("Kind"):
            rename(type, to: draft.typeName(type.name + "Kind"), reason)
        case .enumeration(let type):
            draft.enums.removeAll { $0 === type }
            for property in draft.classes.flatMap(\.properties) {
                guard case .declared(let held) = property.content, held === type else { continue }
                property.content = .builtIn("String")
                property.defaultValue = type.cases.first { DraftWriter.word($0.name) == property.defaultValue }.map {
                    LockSpelling.quoted($0.rawValue)
                }
                property.notes.append("text in place of an enum, \(reason)")
            }
        case .property(let property, let type) where isAboutName:
            let stem = SwiftNames.property(
                SwiftNames.words(in: property.name) + [property.target == nil ? "value" : "link"])
            rename(property, to: type.freeName(stem), reason)
        case .property(let property, let type):
            return loosen(property, of: type, for: code, reason)
        case .key(let key, let type):
            return removeKeys(of: type, reason) { $0.elementsEqual(key, by: ===) }
        case .permissions(let type) where !type.permissions.isEmpty:
            type.permissions = [("read", ["primaryKey"]), ("write", ["primaryKey"])]
            type.notes.append("closed to all but the primary key until you write its permissions, \(reason)")
        default:
            return false
        }
        return true
    }

    private func rename(_ line: DraftLine, to name: String, _ reason: String) {
        line.name = name
        line.notes.append("renamed, \(reason)")
    }

    /// Gives up the least that can be the cause.
    private func loosen(_ property: DraftProperty, of type: DraftType, for code: DiagnosticCode?, _ reason: String)
        -> Bool
    {
        if code == .invalidConstraint, let last = property.constraints.popLast() {
            property.notes.append("without its '\(last.key)', \(reason)")
        } else if [.invalidDefault, .unsupportedOnTarget].contains(code), property.defaultValue.take() != nil {
            property.notes.append("without its default, \(reason)")
        } else if [.unsafeNullify, .requiredCycle, .unsupportedOnTarget].contains(code), property.target != nil,
            !property.isToMany,
            !property.isOptional
        {
            property.isOptional = true
            property.notes.append("made optional, \(reason)")
        } else {
            return [.invalidIndex, .unsupportedOnTarget].contains(code)
                && removeKeys(of: type, reason) { $0.contains { $0 === property } }
        }
        return true
    }

    private func removeKeys(of type: DraftType, _ reason: String, where isMeant: ([DraftProperty]) -> Bool) -> Bool {
        let removed = [("unique key", type.uniqueKeys), ("index", type.indexes)].flatMap { noun, keys in
            keys.filter(isMeant).map { "the \(noun) on \($0.map(\.name).joined(separator: " and ")), \(reason)" }
        }
        type.uniqueKeys.removeAll(where: isMeant)
        type.indexes.removeAll(where: isMeant)
        type.omissions += removed
        return !removed.isEmpty
    }
}
