import RelataSchema
import RelataYAML

/// Why a declaration cannot be renamed.
package struct RenameRefusal: Error {
    package var message: String

    package init(_ message: String) {
        self.message = message
    }
}

extension SchemaEditor {
    /// The edits that rename a declaration and its uses, and keep what is stored for it.
    ///
    /// - Parameters:
    ///   - name: The declaration.
    ///   - newName: What it is to be called.
    ///   - lockedName: What the last locked version calls it, or for an enum's case its raw value there.
    package func rename(_ name: QualifiedName, to newName: String, lockedName: String? = nil) throws(RenameRefusal)
        -> [TextEdit]
    {
        guard let index, let declaration = index.declarations[name] else {
            throw RenameRefusal("'\(name)' is not declared in this file")
        }
        let ranges = Set(index.mentions.lazy.filter { $0.name == name }.map(\.range))
        if let other = index.mentions.first(where: { $0.name != name && ranges.contains($0.range) }) {
            let line = text.position(at: other.range.lowerBound).line
            throw RenameRefusal("the name on line \(line) also stands for '\(other.name)', so rename them by hand")
        }
        let edits = ranges.map { TextEdit($0, newName) }
        guard let lockedName else { return edits.ordered }
        guard let keeping = keepData(of: declaration, lockedAs: lockedName, renamedTo: newName) else {
            let need = declaration.kind == .enumCase ? "its raw value" : "'renamedFrom'"
            throw RenameRefusal("'\(name)' needs \(need) to keep its data, and that cannot be added in this layout")
        }
        return (edits + keeping).ordered
    }

    private func keepData(
        of declaration: SchemaIndex.Declaration, lockedAs lockedName: String, renamedTo newName: String
    )
        -> [TextEdit]?
    {
        guard let node = node(at: declaration.span) else { return nil }
        if declaration.kind == .enumCase { return keepRawValue(lockedName, of: node) }
        let key = SchemaKey.renamedFrom.rawValue
        guard lockedName == newName else {
            return node.value.flatMap { merge(.entry(key, .text(lockedName)), into: $0) }
        }
        return node.value?[key].map(remove) ?? []
    }

    /// A case in a list is stored by its name, so the list becomes a map of raw values.
    private func keepRawValue(_ rawValue: String, of item: Outline.Node) -> [TextEdit]? {
        // In quotes, so that no name is taken for a number or for null.
        func raw(_ node: Outline.Node) -> String { "\"\(node === item ? rawValue : node.scalar ?? "")\"" }
        if let value = item.value {
            return value.range.isEmpty
                ? [TextEdit(item.range.upperBound..<value.range.upperBound, ": " + raw(item))] : []
        }
        guard let list = item.parent, let key = list.key, !list.holdsAnchor else { return nil }
        let isUnderCases = key.scalar == SchemaKey.cases.rawValue && key.parent?.key?.scalar != SchemaKey.enums.rawValue
        let cases = spelled(.text(SchemaKey.cases.rawValue))
        var edits = list.children.map { TextEdit(inserting: ": " + raw($0), at: $0.range.upperBound) }
        if list.hasBrackets {
            let (start, end) = (list.range.lowerBound, list.range.upperBound)
            return edits + [
                TextEdit(start..<start + 1, isUnderCases ? "{" : "{\(cases): {"),
                TextEdit(end - 1..<end, isUnderCases ? "}" : "}}"),
            ]
        }
        let indent = indentation(of: key) + (isUnderCases ? "  " : "    ")
        for element in list.children {
            guard startOfBlockItem(element) != nil else { return nil }
            let heading = element.position == 0 && !isUnderCases ? "\(indent.dropLast(2))\(cases):\(lineBreak)" : ""
            edits.append(
                TextEdit(
                    text.line(at: element.range.lowerBound).lowerBound..<element.range.lowerBound, heading + indent))
        }
        return edits
    }
}
