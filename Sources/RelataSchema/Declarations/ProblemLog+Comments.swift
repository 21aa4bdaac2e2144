import RelataYAML

extension ProblemLog {
    /// Reports a value of which a YAML comment has taken all, as in `default: #888888`. Returns whether it has.
    func reportIfSwallowed(_ node: YAMLNode, as code: DiagnosticCode = .invalidValue) -> Bool {
        guard node.meetsComment, node.scalar?.isEmpty == true else { return false }
        add(
            code, "'#' begins a comment here, so there is no value", at: node.span, help: Self.commentHelp,
            remedies: [Self.quoting(node)])
        return true
    }

    /// Warns of free text of which a comment may have taken the end, as in `Room #1`.
    func warnIfCut(_ node: YAMLNode) {
        guard node.meetsComment, let text = node.scalar, !text.isEmpty else { return }
        add(
            .cutByComment, "'#' begins a comment here, so the text is only \(text.cited)", at: node.span,
            help: Self.commentHelp, remedies: [Self.quoting(node)])
    }

    private static func quoting(_ node: YAMLNode) -> Remedy {
        Remedy("Make the comment part of the text", .absorbComment(node.span))
    }

    private static let commentHelp: String =
        "put text that holds '#' in quotes; for a comment, put a space after the '#'"
}
