/// What a connection has found out about the user's own SQL, which decides whether the quick ways are safe.
struct Findings {
    fileprivate var areStatementsPlain: Bool?
    fileprivate var hasOnlyTheStoresRules: Bool?
}

extension Connection {
    /// Whether one statement does all that it says or nothing, and no more than the store's own tables ask.
    ///
    /// A trigger of the user's can add rows, ignore them, or fail halfway, and deferred keys are checked too late.
    var areStatementsPlain: Bool {
        get throws {
            if let known = findings.areStatementsPlain { return known }
            let own = "WHERE type = 'trigger' AND name NOT GLOB ?1"
            let obstacles = try withoutTracing {
                try integers(
                    "SELECT 1 FROM sqlite_master \(own) UNION ALL SELECT 1 FROM sqlite_temp_master \(own)",
                    [.text(TableDefinition.indexPrefix + "*")]) + integers("PRAGMA defer_foreign_keys")
            }
            findings.areStatementsPlain = !obstacles.contains(1)
            return !obstacles.contains(1)
        }
    }

    /// Whether the user has added no table, column, index or trigger, any of which could refuse a change.
    var hasOnlyTheStoresRules: Bool {
        get throws {
            if let known = findings.hasOnlyTheStoresRules { return known }
            let tables = layout.tables
            let answer = try withoutTracing {
                try areStatementsPlain
                    && OwnObject.all(besides: tables, on: self).allSatisfy { $0.type == "view" }
                    && tables.allSatisfy { try FileColumn.all(in: $0.name, on: self).count == $0.columns.count }
            }
            findings.hasOnlyTheStoresRules = answer
            return answer
        }
    }
}
