import RelataYAML

extension NodeReader {
    func enumeration(_ entry: YAMLNode.Entry) -> EnumDeclaration {
        let problemsBefore = log.problems.count
        var type = EnumType(name: entry.key, cases: [])
        type.span = entry.keySpan
        var list: YAMLNode? = entry.value
        var isComplete = true
        if entry.value.mapping != nil {
            let fields = fields(entry.value, of: .enumeration)
            type.doc = details(in: fields).doc
            list = fields[.cases]
            isComplete = fields.isComplete
        }
        if let entries = list?.mapping {
            type.cases = cases(withRawValues: entries)
        } else if let list, list.sequence == nil, !list.isNull {
            let names = (list.scalar ?? "").split { $0 == "," || $0 == " " }.map { Remedy.Content.text(String($0)) }
            expected(
                "a list of cases", found: list, help: "write them in brackets, as in [hardcover, paperback]",
                remedies: [Remedy("Make it a list", .rewrite(list.span, as: .list(names)))])
            isComplete = false
        } else {
            for element in elements(list) {
                guard element.scalar != nil else {
                    expected("a case's name", found: element, help: "write raw values like {cases: {low: 0, high: 1}}")
                    isComplete = false
                    continue
                }
                guard let name = text(element, as: "a case's name") else { continue }
                type.cases.append(.init(name: name.value, rawValue: .string(name.value), at: name.span))
            }
        }
        if type.cases.isEmpty, isComplete, log.problems.count == problemsBefore {
            log.add(
                .invalidValue, "the enum \(entry.key.cited) has no cases", at: entry.keySpan,
                help: "list at least one, as in [hardcover, paperback]")
        }
        return EnumDeclaration(type: type, isComplete: isComplete && !type.cases.isEmpty)
    }

    /// The first raw value decides whether they are integers or text.
    private func cases(withRawValues entries: [YAMLNode.Entry]) -> [EnumType.Case] {
        let holdsIntegers = entries.first.flatMap { integer($0.value) } != nil
        return entries.map { entry in
            // With no raw value, or an unreadable one, a case stands for its own name.
            let rawValue = rawValue(entry.value, isInteger: holdsIntegers) ?? .string(entry.key)
            return EnumType.Case(name: entry.key, rawValue: rawValue, at: entry.keySpan)
        }
    }

    private func rawValue(_ node: YAMLNode, isInteger: Bool) -> EnumType.RawValue? {
        let integer = integer(node)
        guard let text = node.scalar, (integer != nil) == isInteger else {
            expected(
                isInteger ? "a whole number, as the first case has" : "text", found: node,
                help: "make the raw values all whole numbers or all text; a number in quotes is text")
            return nil
        }
        guard let integer else {
            log.warnIfCut(node)
            return log.reportIfSwallowed(node) || node.isBlank ? nil : .string(text)
        }
        if let value = integer.value { return .integer(value) }
        log.add(
            .invalidValue, "the raw value \(text.cited) does not fit in 64 bits", at: node.span,
            help: "use a smaller number, or put all the raw values in quotes to make them text")
        return nil
    }

    /// `007` is text: as a number it would lose its zeros.
    private func integer(_ node: YAMLNode) -> IntegerLiteral? {
        guard node.isPlain, let text = node.scalar else { return nil }
        let isPadded = text.utf8.first == 0x30 && text.utf8.dropFirst().first?.isASCIIDigit == true
        return isPadded ? nil : IntegerLiteral(text)
    }
}
