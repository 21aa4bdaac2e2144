import RelataYAML

/// Reads declarations from YAML. Each method reports what it cannot read and returns nil, so reading goes on.
struct NodeReader {
    let log: ProblemLog

    func expected(_ what: String, found node: YAMLNode, help: String, remedies: [Remedy] = []) {
        if log.reportIfSwallowed(node) { return }
        log.add(
            .invalidValue, "expected \(what), but found \(node.summary)", at: node.span, help: help, remedies: remedies)
    }

    /// The entries of a map. An absent or empty section has none.
    func entries(_ node: YAMLNode?, of what: String, like example: String) -> [YAMLNode.Entry]? {
        guard let node else { return [] }
        if let entries = node.mapping { return entries }
        if node.isNull || node.sequence?.isEmpty == true { return [] }
        let dashes = node.sequence?.first?.mapping == nil ? "" : ", with no '-' before it"
        expected("a map of \(what)", found: node, help: "write each entry like '\(example)'\(dashes)")
        return nil
    }

    /// The elements of a list. A single value is a list of one.
    func elements(_ node: YAMLNode?) -> [YAMLNode] {
        guard let node, !node.isNull, node.mapping?.isEmpty != true else { return [] }
        return node.sequence ?? [node]
    }

    func text(_ node: YAMLNode?, as what: String) -> Located<String>? {
        guard let node else { return nil }
        guard let text = node.scalar, !text.isEmpty else {
            let help =
                node.scalar == nil ? "put text that begins with a bracket in quotes" : "write one, or remove this"
            expected(
                what, found: node, help: help,
                remedies: node.scalar == nil ? [] : [Remedy("Remove it", .remove(node.span))])
            return nil
        }
        return Located(text, at: node.span)
    }

    /// - Parameter help: For a list.
    func className(_ node: YAMLNode?, help: String) -> Located<String>? {
        guard let node, node.sequence != nil else { return text(node, as: "the name of a class") }
        let choices = (node.sequence ?? []).prefix(12).compactMap(\.scalar)
        expected("the name of a class", found: node, help: help, remedies: choices.map { .writing($0, at: node.span) })
        return nil
    }

    func flag(_ node: YAMLNode?) -> Bool? {
        guard let node else { return nil }
        if let flag = node.scalar.flatMap(TextLiteral.bool) { return flag }
        expected(
            "true or false", found: node, help: "write true or false",
            remedies: ["true", "false"].map { .writing($0, at: node.span) })
        return nil
    }

    /// One of a fixed set of words, in any letter case and with any punctuation: `.noAction`, `no-action`.
    func word<Word: RawRepresentable<String> & CaseIterable>(
        _ node: YAMLNode?, as what: String, synonyms: KeyValuePairs<String, Word> = [:], otherChoices: [String] = []
    ) -> Word? {
        guard let node else { return nil }
        if let text = node.scalar {
            if let word = Word(rawValue: text) { return word }
            let essence = Self.essence(of: text)
            if let word = Word.allCases.first(where: { Self.essence(of: $0.rawValue) == essence }) { return word }
            if let synonym = synonyms.first(where: { $0.key == essence }) { return synonym.value }
        }
        let words = Word.allCases.map(\.rawValue) + otherChoices
        let near = Suggestion.near(node.scalar ?? "", among: words)
        let help = near.first.map { "did you mean '\($0)'? The choices are \(words.listed(with: "and"))" }
        // What is deleted, and who may read it, are the user's to decide.
        let isSafe = Word.self != DeleteRule.self && otherChoices.isEmpty
        var remedies = Remedy.respellings(
            of: node.scalar ?? "", as: near.filter { !otherChoices.contains($0) }, in: node.span, isSafe: isSafe)
        // Most kinds would contradict the relation's types.
        if near.isEmpty, Word.self != RelationKind.self, Word.self != DeleteRule.self {
            remedies = Word.allCases.map { .writing($0.rawValue, at: node.span) }
        }
        expected(what, found: node, help: help ?? "write \(words.listed())", remedies: remedies)
        return nil
    }

    static func essence(of word: String) -> String {
        String(decoding: word.utf8.filter { !" .-_".utf8.contains($0) }.map(\.asciiLowercased), as: UTF8.self)
    }

    /// `Type` or `Type.member`.
    func qualifiedName(_ text: Located<String>) -> Located<QualifiedName>? {
        let parts = text.value.utf8.split(separator: UInt8(ascii: "."), omittingEmptySubsequences: false)
            .map { String(decoding: $0, as: UTF8.self) }
        guard parts.count <= 2, parts.allSatisfy(SwiftIdentifier.isWellFormed) else {
            log.add(
                .invalidValue, "expected the name of a type or of a property, but found \(text.value.cited)",
                at: text.span, help: "write it like 'Shelf' or 'Book.subtitle'")
            return nil
        }
        return Located(QualifiedName(type: parts[0], member: parts.dropFirst().first), at: text.span)
    }

    func details(in fields: Fields) -> Details {
        Details(
            doc: doc(fields[.doc]), storedAs: storedName(fields[.storedAs]), renamedFrom: oldName(fields[.renamedFrom]),
            importedFrom: fields[.importedFrom].map(importOrigin))
    }

    private func importOrigin(_ node: YAMLNode) -> Located<ImportOrigin> {
        // SQL allows even the empty name.
        func name(_ node: YAMLNode?, as what: String) -> String? {
            node?.scalar == "" && node?.isPlain == false ? "" : text(node, as: what)?.value
        }
        guard node.mapping != nil else {
            return Located(ImportOrigin(name: name(node, as: "its name in the source")), at: node.span)
        }
        let parts = fields(node, of: .importOrigin)
        let origin = ImportOrigin(
            name: name(parts[.name], as: "its name in the source"),
            encoding: parts[.as].flatMap { word($0, as: "an encoding") },
            column: name(parts[.column], as: "a column"))
        return Located(origin, at: node.span)
    }

    /// Without trailing white space on any line, which editors add and remove unseen.
    private func doc(_ node: YAMLNode?) -> String? {
        guard let node, !log.reportIfSwallowed(node), !node.isNull, node.scalar != "",
            let text = text(node, as: "text")?.value
        else { return nil }
        log.warnIfCut(node)
        var bytes: [UInt8] = []
        for byte in text.utf8 {
            while byte == 0x0A, bytes.last == 0x20 || bytes.last == 0x09 { bytes.removeLast() }
            bytes.append(byte)
        }
        while let last = bytes.last, " \t\r\n".utf8.contains(last) { bytes.removeLast() }
        return bytes.isEmpty ? nil : String(decoding: bytes, as: UTF8.self)
    }

    private func storedName(_ node: YAMLNode?) -> Located<String>? {
        node.map(log.warnIfCut)
        return withoutControlCharacters(text(node, as: "a stored name"), as: "a stored name")
    }

    func withoutControlCharacters(_ text: Located<String>?, as what: String) -> Located<String>? {
        guard let text, text.value.unicodeScalars.contains(where: \.isControl) else { return text }
        log.add(
            .invalidValue, "\(what) cannot hold a control character or a line break", at: text.span,
            help: "remove it; in double quotes, a backslash begins an escape")
        return nil
    }

    private func oldName(_ node: YAMLNode?) -> Located<String>? {
        guard let node, let name = text(node, as: "the earlier name") else { return nil }
        if SwiftIdentifier.isWellFormed(name.value) { return name }
        expected("the earlier name", found: node, help: "write the name alone, as the schema declared it before")
        return nil
    }
}

extension Unicode.Scalar {
    fileprivate var isControl: Bool {
        value < 0x20 || (0x7F..<0xA0).contains(value) || value == 0x2028 || value == 0x2029
    }
}

extension YAMLNode.Entry {
    var name: Located<String> { Located(key, at: keySpan) }
}
