extension Diagram {
    /// A Mermaid class diagram.
    package var mermaid: String {
        var text = "classDiagram\n"
        let numbers = Dictionary(zip(boxes.map(\.name), 0...)) { first, _ in first }
        func mermaidID(_ name: String) -> String { Self.isPlainID(name) ? name : "c\(numbers[name] ?? 0)" }
        for box in boxes {
            let id = mermaidID(box.name)
            text += "  class \(id)" + (id == box.name ? "" : "[\"\(Self.mermaidText(box.name))\"]")
            text +=
                box.rows.isEmpty ? "\n" : " {\n" + box.rows.map { "    \(Self.mermaidText($0))\n" }.joined() + "  }\n"
        }
        for box in boxes where box.isAbstract { text += "  <<abstract>> \(mermaidID(box.name))\n" }
        for (parent, child) in parents { text += "  \(mermaidID(parent)) <|-- \(mermaidID(child))\n" }
        for line in lines {
            text += "  \(mermaidID(line.from)) \"\(line.fromMultiplicity)\" \(line.isOneWay ? "-->" : "<-->") "
            text += "\"\(line.toMultiplicity)\" \(mermaidID(line.to)) : "
            text += line.labels.map(Self.mermaidText).joined(separator: "<br>") + "\n"
        }
        return text
    }

    /// Whether Mermaid cannot misread the name. Its keywords all begin in lower case.
    private static func isPlainID(_ name: String) -> Bool {
        let scalars = name.unicodeScalars
        return scalars.first?.properties.isUppercase == true
            && scalars.allSatisfy { $0.isASCII && $0 != "_" && $0 != "$" }
    }

    /// Writes what is syntax or Markdown to Mermaid as entities. An underscore inside a word is neither.
    private static func mermaidText(_ text: String) -> String {
        var escaped = ""
        var isInWord = false
        for scalar in text.unicodeScalars {
            let isLetter = !scalar.isASCII || scalar.properties.isAlphabetic || ("0"..."9").contains(scalar)
            let isPlain = isLetter || " :?,()[]".unicodeScalars.contains(scalar) || (scalar == "_" && isInWord)
            escaped += isPlain ? String(scalar) : "#\(scalar.value);"
            isInWord = isLetter
        }
        return escaped
    }
}
