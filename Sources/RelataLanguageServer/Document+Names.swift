import RelataEditing
import RelataGenerator
import RelataSchema

// Going to a name's declaration, finding its uses, and renaming it.
extension Document {
    func definition(at position: JSON) throws(RequestError) -> JSON {
        guard let name = try mention(at: position)?.name, let declaration = readable?.index.declarations[name] else {
            return .null
        }
        return location(editor.text.range(of: declaration.span))
    }

    func references(at position: JSON, withDeclaration: Bool) throws(RequestError) -> JSON {
        guard let name = try mention(at: position)?.name, let index = readable?.index else { return [] }
        let declared = index.declarations[name].map { editor.text.range(of: $0.span) }
        let ranges = Set(index.mentions.filter { $0.name == name }.map(\.range))
            .filter { withDeclaration || declared?.overlaps($0) != true }
        return .array(ranges.sorted { $0.lowerBound < $1.lowerBound }.map(location))
    }

    func nameToRename(at position: JSON) throws(RequestError) -> JSON {
        try mention(at: position).map { text.range($0.range) } ?? .null
    }

    func rename(at position: JSON, to newName: String) throws(RequestError) -> JSON {
        guard let name = try mention(at: position)?.name else {
            throw RequestError(.requestFailed, "only a type, a property or a case of this schema can be renamed")
        }
        guard newName != name.member ?? name.type else { return workspaceEdit([]) }
        do throws(RenameRefusal) {
            guard SwiftIdentifier.isWellFormed(newName) else {
                throw RenameRefusal("\(newName.cited) is not a Swift identifier")
            }
            guard editor.index != nil else {
                throw RenameRefusal("mend the file's YAML first, so that every use is found")
            }
            let edits = try editor.rename(name, to: newName, lockedName: lockedName(of: name))
            try refuseNewErrors(after: edits)
            return workspaceEdit(edits)
        } catch {
            throw RequestError(.requestFailed, error.message)
        }
    }

    /// Such as a name that is taken, or one that a target cannot carry.
    private func refuseNewErrors(after edits: [TextEdit]) throws(RenameRefusal) {
        var renamed = Compilation(compilation.source.replacing(editor.text.applying(edits)))
        renamed.lock = compilation.lock
        renamed.validate()
        // Mending the schema's last mistake brings those of its targets to light, and is no reason to refuse.
        guard compilation.schema != nil || renamed.schema == nil else { return }
        var known = Dictionary(compilation.findings.map { ($0.problem.code, 1) }, uniquingKeysWith: +)
        for problem in renamed.findings.map(\.problem) {
            known[problem.code, default: 0] -= 1
            if problem.severity == .error, known[problem.code, default: 0] < 0 {
                throw RenameRefusal("after that rename, " + problem.message)
            }
        }
    }

    /// What the last locked version has for a declaration, which may be a name that `renamedFrom` has replaced since.
    private func lockedName(of name: QualifiedName) throws(RenameRefusal) -> String? {
        guard compilation.source.lock != nil || lockFailure != nil else { return nil }
        guard let locked = compilation.lock?.versions.last?.schema,
            let schema = compilation.evolution?.history.current.schema
        else {
            throw RenameRefusal("mend the errors first: until then, Relata cannot tell what is stored under this name")
        }
        if let type = schema.enums[named: name.type] {
            guard let member = name.member,
                type.cases.contains(where: { $0.name == member && $0.rawValue == .string(member) })
            else { return nil }
            return locked.enums.flatMap(\.cases).contains { $0.rawValue == .string(member) } ? member : nil
        }
        if let type = schema.ownTypes[named: name.type] {
            return [type.name, type.renamedFrom?.value].compactMap { $0 }.first { locked.ownTypes[named: $0] != nil }
        }
        // A property that a step fills, or that has moved between classes, has a new identity and its old name.
        let identities = schema.storedDeclarations.first { $0.name == name }?.identities ?? []
        return locked.storedDeclarations.first { $0.identities.first.map(identities.contains) == true }
            .map { $0.name.member ?? $0.name.type }
    }
}

extension Schema {
    /// Each class, struct and property, with its own identity and then those whose data it takes.
    fileprivate var storedDeclarations: [(name: QualifiedName, identities: [Identity])] {
        let types =
            classes.map { ($0.name, $0.identity, $0.members) }
            + structs.map { ($0.name, $0.identity, $0.attributes.map(Member.attribute)) }
        return types.flatMap { type, identity, members in
            [(QualifiedName(type: type), [identity])]
                + members.map {
                    (
                        QualifiedName(type: type, member: $0.name),
                        [$0.identity] + $0.sources + ($0.filling?.replaces ?? [])
                    )
                }
        }
    }
}
