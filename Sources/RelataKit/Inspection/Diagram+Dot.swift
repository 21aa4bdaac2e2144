extension Diagram {
    /// A Graphviz graph.
    package var dot: String {
        var text = """
            digraph "\(Self.dotText(name))" {
              graph [nodesep=0.7, ranksep=0.9, pad=0.2]
              node [shape=plain, fontname="Helvetica", fontsize=11]
              edge [fontname="Helvetica", fontsize=10, color="#57606a", arrowsize=0.7, arrowhead=vee, arrowtail=vee, \
            labeldistance=2, labelangle=35]

            """
        for box in boxes {
            text += "  \"\(Self.dotText(box.name))\" [label=<"
            text += "<table border=\"0\" cellborder=\"1\" cellspacing=\"0\" cellpadding=\"6\" color=\"#57606a\">"
            let title = "<b>\(Self.dotText(box.name))</b>" + (box.isAbstract ? " <i>abstract</i>" : "")
            text += "<tr><td bgcolor=\"#eaeef2\">\(title)</td></tr>"
            if !box.rows.isEmpty { text += "<tr><td align=\"left\">\(Self.leftAligned(box.rows))</td></tr>" }
            text += "</table>>]\n"
        }
        for (parent, child) in parents {
            text +=
                "  \"\(Self.dotText(parent))\" -> \"\(Self.dotText(child))\" [dir=back, arrowtail=empty, arrowsize=1.2]\n"
        }
        for line in lines {
            text += "  \"\(Self.dotText(line.from))\" -> \"\(Self.dotText(line.to))\" ["
            text += "label=<\(Self.leftAligned(line.labels.map { "  \($0)  " }))>, "
            text += "taillabel=\"\(line.fromMultiplicity)\", headlabel=\"\(line.toMultiplicity)\""
            text += line.isOneWay ? "]\n" : ", dir=both]\n"
        }
        return text + "}\n"
    }

    private static func leftAligned(_ rows: [String]) -> String {
        rows.map { dotText($0) + "<br align=\"left\"/>" }.joined()
    }

    /// Graphviz reads entities in quoted strings as well as in HTML labels.
    private static func dotText(_ text: String) -> String {
        text.unicodeScalars.map { "&<>\"\\[]".unicodeScalars.contains($0) ? "&#\($0.value);" : String($0) }.joined()
    }
}
