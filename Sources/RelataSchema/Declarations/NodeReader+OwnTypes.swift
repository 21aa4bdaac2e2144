import RelataYAML

extension NodeReader {
    /// Nil if it does not say how it is stored.
    func ownType(_ entry: YAMLNode.Entry) -> OwnType? {
        let choices = "write '{raw: String}' with the type of its rawValue, or '{codable: true}' to keep it as JSON"
        guard entry.value.mapping != nil else {
            expected("a map that says how \(entry.key.cited) is stored", found: entry.value, help: choices)
            return nil
        }
        let problemsBefore = log.problems.count
        let fields = fields(entry.value, of: .ownType)
        var type = OwnType(name: entry.key, rawType: fields[.raw].flatMap(rawType))
        (type.span, type.module) = (entry.keySpan, module(fields[.import]))
        type.renamedFrom = details(in: fields).renamedFrom
        let isCodable = flag(fields[.codable]) == true
        if isCodable, let raw = fields[.raw] {
            log.add(
                .invalidValue, "\(entry.key.cited) cannot be both raw and codable", at: raw.span,
                help: "keep 'raw' if the type is RawRepresentable, since queries can then use it; or else 'codable'",
                remedies: [.removing(.codable, at: fields[.codable]?.span ?? raw.span), .removing(.raw, at: raw.span)])
        } else if !isCodable, fields[.raw] == nil, log.problems.count == problemsBefore {
            log.add(
                .invalidValue, "\(entry.key.cited) does not say how it is stored", at: entry.keySpan, help: choices,
                remedies: [.setting([.codable: "true"], on: entry.key.cited, at: entry.keySpan)])
        }
        return isCodable != (type.rawType != nil) ? type : nil
    }

    private func rawType(_ node: YAMLNode) -> Scalar? {
        let scalars = Scalar.allCases.filter { $0.builtInFields == nil }
        if let scalar = node.scalar.flatMap(Scalar.init(rawValue:)), scalars.contains(scalar) { return scalar }
        let names = scalars.map(\.rawValue)
        let text = node.scalar ?? ""
        let (near, isSure) = Scalar.names(meantBy: text) { Suggestion.near(text, among: names) }
        expected(
            "the type of a raw value", found: node,
            help: near.first.map { "did you mean '\($0)'?" }
                ?? "write one of \(names.joined(separator: ", ")); for any other, write 'codable: true' instead",
            remedies: Remedy.respellings(of: text, as: near, in: node.span, isSafe: isSure))
        return nil
    }

    private func module(_ node: YAMLNode?) -> Located<String>? {
        guard let node, let name = text(node, as: "the name of a module") else { return nil }
        if SwiftIdentifier.isWellFormed(name.value) { return name }
        expected("the name of a module", found: node, help: "write the one word that follows 'import' in Swift")
        return nil
    }
}
