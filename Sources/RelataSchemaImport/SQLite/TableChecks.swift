import RelataSources

/// What the simple CHECKs of a table say of its columns.
struct TableChecks {
    enum Rule {
        case oneOf([SourceValue])
        /// With the key of a constraint. A strict bound leaves the value itself out.
        case bound(String, SourceValue, isStrict: Bool)
    }

    /// By the column's name in capitals.
    private(set) var rules: [String: [Rule]] = [:]
    /// For each other check, the columns that it names.
    private(set) var others: [[String]] = []

    init(_ table: SourceTable) {
        let tokens = SQLToken.all(in: table.sql)
        for place in tokens.indices where tokens[place] == .word("CHECK") {
            guard let check = tokens[(place + 1)...].bracketed else { continue }
            if let found = Self.rules(in: check), found.allSatisfy({ table.column(named: $0.column) != nil }) {
                for (column, rule) in found { rules[column, default: []].append(rule) }
            } else {
                others.append(table.columns.map(\.name).filter { check.contains(.word($0.sqlFolded)) })
            }
        }
    }

    /// Nil unless all of the check is understood.
    private static func rules(in check: ArraySlice<SQLToken>) -> [(column: String, rule: Rule)]? {
        var (rest, found): (ArraySlice<SQLToken>, [(column: String, rule: Rule)]) = (check.bare, [])
        // NULL passes a check anyway.
        var nullable: SQLToken?
        if Array(rest.dropFirst().prefix(3)) == [.word("IS"), .word("NULL"), .word("OR")] {
            (nullable, rest) = (rest.first, rest.dropFirst(4).bare)
        }
        while true {
            guard let next = term(&rest), nullable == nil || nullable == .word(next.column) else { return nil }
            found += next.rules.map { (next.column, $0) }
            guard let joiner = rest.popFirst() else { return found }
            guard joiner == .word("AND") else { return nil }
        }
    }

    private static func term(_ rest: inout ArraySlice<SQLToken>) -> (column: String, rules: [Rule])? {
        func value() -> SourceValue? { if case .value(let value) = rest.popFirst() { value } else { nil } }
        var subject = rest.popFirst()
        var (low, high) = ("min", "max")
        if subject == .word("LENGTH"), let argument = rest.bracketed, argument.count == 1 {
            (subject, rest, low, high) = (argument.first, rest.dropFirst(3), "minLength", "maxLength")
        }
        guard case .word(let column) = subject else { return nil }
        switch rest.popFirst() {
        case .word("IN") where low == "min":
            guard let list = rest.bracketed else { return nil }
            rest = rest.dropFirst(list.count + 2)
            let values = list.split(separator: .symbol(",")).map { item -> SourceValue? in
                if item.count == 1, case .value(let value) = item.first { value } else { nil }
            }
            return values.isEmpty || values.contains(nil) ? nil : (column, [.oneOf(values.compactMap { $0 })])
        case .word("BETWEEN"):
            guard let least = value(), rest.popFirst() == .word("AND"), let most = value() else { return nil }
            return (column, [.bound(low, least, isStrict: false), .bound(high, most, isStrict: false)])
        case .symbol(let comparison):
            guard let bound = value() else { return nil }
            switch comparison {
            case ">", ">=": return (column, [.bound(low, bound, isStrict: comparison == ">")])
            case "<", "<=": return (column, [.bound(high, bound, isStrict: comparison == "<")])
            case "=" where low != "min": return (column, [low, high].map { .bound($0, bound, isStrict: false) })
            case "<>", "!=":
                return bound == .text("") ? (column, [.bound("minLength", .integer(1), isStrict: false)]) : nil
            default: return nil
            }
        default:
            return nil
        }
    }
}
