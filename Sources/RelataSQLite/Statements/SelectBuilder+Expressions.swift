/// The SQL of expressions, predicates and conditions.
extension SelectBuilder {
    /// SQLite's parser overflows at about 30 nested brackets, but plans by index only through plain AND and OR.
    private static let deepestPlainLogic = 8

    func sql(of expression: Expression) throws -> String {
        switch expression {
        case .property(let name, let path): try column(of: name, at: path)
        case .constant(let datum): parameter(datum)
        case .aggregate(let function, let value, let relation): try sql(of: function, value, over: relation)
        case .call(let function, let arguments): try "\(function)(\(arguments.map(sql(of:)).joined(separator: ", ")))"
        case .collated(let text, let collation): try "\(sql(of: text)) COLLATE \(collation)"
        case .arithmetic(let left, let operation, let right): try "(\(sql(of: left)) \(operation) \(sql(of: right)))"
        case .asReal(let number): try "CAST(\(sql(of: number)) AS REAL)"
        case .place(let value, let data):
            try "CASE \(sql(of: value))\(data.enumerated().map { " WHEN \(parameter($1)) THEN \($0)" }.joined()) END"
        case .transformed(let value, let transform): try sql(applying: transform, to: sql(of: value))
        case .test(let condition): try "((\(sql(of: condition))) IS 1)"
        case .refused(let error): throw error
        }
    }

    func sql(of ordering: Ordering) throws -> String {
        try sql(of: ordering.key) + (ordering.isDescending ? " DESC" : "")
    }

    // MARK: Predicates

    private func sql(of predicate: Predicate) throws -> String {
        switch predicate {
        case .compare(let left, .equal, .constant(let datum)) where try attribute(left)?.type.hasFewValues == true:
            try Self.common("\(sql(of: left)) = \(parameter(datum))")
        case .compare(let left, let comparison, let right):
            try "\(sql(of: left)) \(comparison.rawValue) \(sql(of: right))"
        case .isNil(let value): try sql(of: value) + " IS NULL"
        case .isIn(let value, let data): try membership(of: sql(of: value), in: data)
        case .matches(let text, let match, let part): try matching(sql(of: text), match, part)
        case .containsAll(let array, let elements):
            try "\(Connection.containsAllFunction)(\(sql(of: array)), \(parameter(elements)))"
        case .exists(let relation): try exists(relation)
        case .isOfClass(let key, let path):
            try StoredClass.test("+\(source(at: path).alias).", isAmong: layout.storedClass(named: key).concreteClasses)
        case .unstorable(let error, let property, let path):
            throw error.storeError(.unstorableValue, className: try source(at: path).stored.name, property: property)
        }
    }

    /// The attribute that `expression` is, if it is one of the row's own.
    private func attribute(_ expression: Expression) throws -> StoredAttribute? {
        guard case .property(let name, let path) = expression, path.steps.isEmpty else { return nil }
        return try source(at: path).stored.attribute(named: name)
    }

    private func sql(negating condition: Condition) throws -> String {
        guard case .predicate(let predicate) = condition.node, let (subject, opposite) = predicate.opposite,
            let attribute = try attribute(subject)
        else { return Self.negation(of: try sql(of: condition)) }
        return try attribute.type.isOptional
            ? "(\(sql(of: opposite)) OR \(sql(of: subject)) IS NULL)" : sql(of: opposite)
    }

    private func membership(of value: String, in data: [_Datum]) -> String {
        let membership = "\(value) IN (\(list(data.filter { $0 != .null })))"
        return data.contains(.null) ? "(\(membership) OR \(value) IS NULL)" : membership
    }

    private func matching(_ text: String, _ match: Predicate.TextMatch, _ part: String) -> String {
        guard !part.isEmpty else { return "\(text) IS NOT NULL" }
        let part = parameter(.text(part))
        // SQLite's text functions stop at a NUL.
        let (bytes, partBytes) = ("CAST(\(text) AS BLOB)", "CAST(\(part) AS BLOB)")
        return switch match {
        // No UTF-8 holds the byte FF, so it sorts after every continuation of the prefix.
        case .prefix: "(\(text) >= \(part) AND \(text) < \(part) || x'FF')"
        case .suffix: "substr(\(bytes), -length(\(partBytes))) = \(partBytes)"
        case .substring: "instr(\(bytes), \(partBytes)) > 0"
        }
    }

    // MARK: Conditions

    func sql(of condition: Condition) throws -> String {
        logicDepth += 1
        defer { logicDepth -= 1 }
        let isPlain = logicDepth <= Self.deepestPlainLogic || condition.depth <= 1
        switch condition.node {
        case .predicate(let predicate): return try sql(of: predicate)
        case .all(let parts) where isPlain || parts.isEmpty:
            return try parts.isEmpty ? "1" : joined(parts[...], by: " AND ")
        case .any(let parts) where isPlain || parts.isEmpty:
            return try parts.isEmpty ? "0" : joined(parts[...], by: " OR ")
        case .not(let inner) where isPlain: return try sql(negating: inner)
        case .all, .any, .not: return try flattened(condition)
        case .tooComplex: throw Self.tooComplex
        }
    }

    /// A test of NULL gives NULL, which counts as false; NOT would leave it so.
    private static func negation(of test: String) -> String {
        "(\(test)) IS NOT 1"
    }

    /// SQLite refuses an expression that is 1,000 levels deep, and each operator of a flat chain is a level.
    private func joined(_ parts: ArraySlice<Condition>, by separator: String) throws -> String {
        guard parts.count > 50 else { return try "(\(parts.map(sql(of:)).joined(separator: separator)))" }
        let half = parts.count / 2
        return try
            "(\(joined(parts.prefix(half), by: separator))\(separator)\(joined(parts.dropFirst(half), by: separator)))"
    }

    /// Writes a deep condition as one CASE, in which the smaller operands of each level decide or pass on to the largest.
    ///
    /// What still nests is at most half as large as what it is in, so brackets stay few.
    private func flattened(_ condition: Condition) throws -> String {
        var (rest, isNegated, text) = (condition, false, "CASE")
        func largest(of parts: [Condition], decidingAs outcome: Bool) throws -> Condition {
            var others = parts
            let largest = others.remove(at: parts.indices.max { parts[$0].size < parts[$1].size } ?? 0)
            if !others.isEmpty {
                let test = try joined(others[...], by: outcome ? " OR " : " AND ")
                text += " WHEN \(outcome ? test : Self.negation(of: test)) THEN \(outcome == isNegated ? 0 : 1)"
            }
            return largest
        }
        while true {
            switch rest.node {
            case .not(let inner): (rest, isNegated) = (inner, !isNegated)
            case .all(let parts) where !parts.isEmpty: rest = try largest(of: parts, decidingAs: false)
            case .any(let parts) where !parts.isEmpty: rest = try largest(of: parts, decidingAs: true)
            default: return try text + " WHEN \(sql(of: rest)) THEN \(isNegated ? "0 ELSE 1" : "1 ELSE 0") END"
            }
        }
    }

    private static let tooComplex: StoreError = StoreError(
        .misuse,
        "the condition nests more than \(Condition.maximumDepth) levels deep or has more than \(Condition.maximumSize) "
            + "terms; join terms with one operator, or use isIn")
}
