import RelataSchema
import RelataYAML

// Taking entries out of a schema, and moving them. No comment is lost.
extension SchemaEditor {
    /// - Parameter item: The key of an entry, or an element of a list.
    func remove(_ item: Outline.Node) -> [TextEdit]? {
        guard let parent = item.parent else { return nil }
        if let key = item.key { return remove(key) }
        // An empty list would be another mistake, or at best noise.
        if parent.kind == .list, parent.children.count == 1 { return remove(parent) }
        let range = extent(of: item)
        guard !item.holdsAnchor, item.value?.holdsAnchor != true, !hasComment(in: range) else { return nil }
        if parent.hasBrackets { return removeWithComma(range, from: parent) }
        guard let start = startOfBlockItem(item) else { return nil }
        guard
            let comment = text.scalars[range.upperBound..<text.line(at: range.upperBound).upperBound].firstIndex(
                of: "#")
        else { return [TextEdit(text.wholeLines(of: range), "")] }
        return [TextEdit(start..<comment, "")]
    }

    /// - Parameters:
    ///   - key: That of a property, in a section of a class or directly in the class.
    ///   - section: Where it belongs.
    func move(_ key: Outline.Node, under section: SchemaKey) -> [TextEdit]? {
        guard let map = key.parent, key.isKey else { return nil }
        let isInSection = [SchemaKey.attributes.rawValue, SchemaKey.relations.rawValue].contains(map.key?.scalar)
        guard let owner = isInSection ? map.parent : map else { return nil }
        let destination = owner[section.rawValue]
        guard destination?.isShared != true, destination?[key.scalar ?? ""] == nil else { return nil }
        let range = extent(of: key)
        if startOfBlockItem(key) != nil, destination.map({ $0.kind == .map && !$0.hasBrackets }) ?? true {
            let indent =
                destination.map(indentation) ?? (isInSection ? indentation(of: map) : indentation(of: owner) + "  ")
            let old = indentation(of: key).count
            let numbers = text.position(at: range.lowerBound).line...text.position(at: range.upperBound).line
            let lines = numbers.map { number -> String in
                let line = text.line(number)
                let rest = line.dropFirst(line.prefix(old).prefix { $0 == " " }.count)
                return rest.isEmpty ? "" : indent + String(String.UnicodeScalarView(rest))
            }
            let heading = destination == nil ? ["\(indentation(of: owner))\(section.rawValue):"] : []
            return [
                TextEdit(text.wholeLines(of: range), ""), insertion(of: heading + lines, below: destination ?? owner),
            ]
        }
        guard range.upperBound <= text.line(at: range.lowerBound).upperBound, let removal = remove(key) else {
            return nil
        }
        guard let destination else {
            return append(["\(spelled(.text(section.rawValue))): {\(text[range])}"], to: owner).map { removal + $0 }
        }
        if destination.range.isEmpty { return removal + [TextEdit(destination.range, " {\(text[range])}")] }
        return destination.kind == .map ? append([text[range]], to: destination).map { removal + $0 } : nil
    }

    private func extent(of item: Outline.Node) -> Range<Int> {
        item.range.lowerBound..<(item.value ?? item).range.upperBound
    }

    /// Where an item that begins a line of a block does so, with its dash.
    func startOfBlockItem(_ item: Outline.Node) -> Int? {
        guard !item.isInBrackets else { return nil }
        let before = text.scalars[text.line(at: item.range.lowerBound).lowerBound..<item.range.lowerBound]
        let marks = before.filter { $0 != " " }
        guard marks == (item.isKey ? [] : ["-"]) else { return nil }
        return before.firstIndex(of: "-") ?? item.range.lowerBound
    }

    private func removeWithComma(_ range: Range<Int>, from parent: Outline.Node) -> [TextEdit] {
        let previous = parent.children.last { $0.range.upperBound <= range.lowerBound }?.range.upperBound
        let next = parent.children.first { $0.range.lowerBound > range.upperBound }?.range.lowerBound
        if let next, !text.scalars[range.upperBound..<next].contains("#") {
            return [TextEdit(range.lowerBound..<next, "")]
        }
        if let previous, !text.scalars[previous..<range.lowerBound].contains("#") {
            return [TextEdit(previous..<range.upperBound, "")]
        }
        // Comments on both sides stay. So does the comma before, which YAML allows at the end too.
        var offset = range.upperBound
        while offset < next ?? parent.range.upperBound, text.scalars[offset] != "," {
            offset = text.scalars[offset] == "#" ? text.line(at: offset).upperBound : offset + 1
        }
        let comma = offset < next ?? parent.range.upperBound ? [TextEdit(offset..<offset + 1, "")] : []
        return [TextEdit(range, "")] + comma
    }
}
