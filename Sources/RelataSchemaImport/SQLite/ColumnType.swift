import RelataSchema
import RelataSources

/// The type for a column: the first that its declaration or its name suggests, and that its rows fit.
struct ColumnType {
    private struct Candidate {
        var name: String
        var dates: DateEncoding?
        /// What to say if it is chosen, unless the declaration says it too.
        var note: String?
        var fits: (SourceValue) -> Bool
    }

    /// How many values of each column are looked at.
    static let sampleSize: Int = 100_000

    private static let flagStarts: Set<String> = ["is", "has", "can", "should", "was", "needs"]
    private static let flags: Set<String> = [
        "active", "enabled", "disabled", "deleted", "archived", "done", "completed", "hidden", "visible", "favorite",
        "starred",
        "pinned", "read", "verified", "discontinued", "synced", "flagged",
    ]
    private static let dateEnds: Set<String> = [
        "at", "on", "date", "time", "timestamp", "datetime", "created", "updated", "modified", "update", "published",
        "birthday",
    ]
    /// The numbers that the years 1973 to 2100 or so have. Where two encodings overlap, a date after 2001 is assumed.
    private static let plausible: [(dates: DateEncoding, range: ClosedRange<Double>)] = [
        (.unixSeconds, 1e9...4.1e9), (.referenceSeconds, 1e8...1e9), (.unixSeconds, 1e8...4.1e9),
        (.unixMilliseconds, 1e11...4.1e12), (.unixMicroseconds, 1e14...4.1e15), (.julianDay, 2.4e6...2.5e6),
    ]

    let name: String
    let dates: DateEncoding?
    let note: String?

    /// - Parameters:
    ///   - column: The column.
    ///   - table: Its table.
    ///   - allowed: The values that a check lets it have, if it lists them.
    ///   - database: Gives the rows.
    init(_ column: SourceTable.Column, of table: SourceTable, allowed: [SourceValue]?, in database: SourceDatabase)
        throws
    {
        let name = column.name.sqlQuoted
        let rows =
            "FROM (SELECT \(name) AS value FROM \(table.name.sqlQuoted) WHERE \(name) NOT NULL LIMIT \(Self.sampleSize))"
        let hasRows = try database.integer("SELECT 1 \(rows) LIMIT 1") == 1
        let candidates = Self.candidates(for: column, allowed: allowed, hasRows: hasRows)
        let chosen = try candidates.firstIndex { candidate in
            guard candidate.name != "Data" || !candidate.fits(.integer(0)) else { return true }
            // Two spellings of one UUID would become one value.
            let spellings = "SELECT count(DISTINCT value COLLATE BINARY) > count(DISTINCT value COLLATE NOCASE) \(rows)"
            if candidate.name == "UUID", try database.integer(spellings) == 1 { return false }
            let values = try database.start("SELECT value \(rows)")
            while try values.advance() { if !candidate.fits(values[0]) { return false } }
            return true
        }
        let candidate = candidates[chosen ?? candidates.count - 1]
        (self.name, dates, note) = (candidate.name, candidate.dates, candidate.note)
    }

    private static func candidates(for column: SourceTable.Column, allowed: [SourceValue]?, hasRows: Bool)
        -> [Candidate]
    {
        func declares(_ parts: String...) -> Bool { parts.contains { column.type.contains($0) } }
        let words = SwiftNames.words(in: column.name)
        var candidates: [Candidate] = []
        let isTwoValued = allowed.map { $0.count == 2 && Set($0.map(\.asBool)) == [true, false] } ?? false
        let soundsLikeFlag =
            (words.count > 1 && words.first.map(flagStarts.contains) == true)
            || (words.count == 1 && flags.contains(words[0]))
            || ["'Y'", "'N'", "TRUE", "FALSE"].contains(column.defaultValue?.sqlFolded)
        let canBeFlag = hasRows || declares("INT", "CHAR(1)") || column.defaultValue != nil
        if declares("BOOL") || isTwoValued || (soundsLikeFlag && canBeFlag && allowed == nil) {
            let note = declares("BOOL") || isTwoValued ? nil : "Bool is a guess from its name and its values"
            candidates.append(Candidate(name: "Bool", note: note) { $0.asBool != nil })
        }
        let clock = column.defaultValue.map(DefaultClause.init)?.clock
        let isDate = declares("DATE", "TIMESTAMP") || clock != nil
        if isDate || (hasRows && (words.last.map(dateEnds.contains) == true || words.first == "date")) {
            candidates += dateCandidates(isDeclared: isDate, likeliest: clock, hasRows: hasRows)
        }
        if declares("UUID", "GUID") || (hasRows && ["id", "uuid", "guid"].contains(words.last)) {
            candidates.append(
                Candidate(
                    name: "UUID",
                    note: declares("UID") ? nil : "UUID is a guess from its values, and is stored in upper case"
                ) {
                    $0.asUUIDText != nil
                })
        }
        return candidates + plainCandidates(for: column, hasRows: hasRows)
    }

    private static func dateCandidates(isDeclared: Bool, likeliest: DateEncoding?, hasRows: Bool) -> [Candidate] {
        func candidate(_ dates: DateEncoding, in range: ClosedRange<Double>? = nil) -> Candidate {
            let basis = hasRows ? "its values" : "its declaration, as it has no values"
            let doubt = dates == .referenceSeconds ? "; if they lie before 2001, write unixSeconds" : ""
            return Candidate(
                name: "Date", dates: dates, note: "a date as \(dates.rawValue) is a guess from \(basis)\(doubt)"
            ) {
                value in
                // Apps write 0 for no date.
                dates.seconds(of: value) != nil
                    && value.asDouble.map { $0 == 0 && isDeclared || range?.contains($0) ?? true } ?? true
            }
        }
        return [candidate(likeliest ?? .iso8601)] + plausible.map { candidate($0, in: $1) }
    }

    private static func plainCandidates(for column: SourceTable.Column, hasRows: Bool) -> [Candidate] {
        func declares(_ parts: String...) -> Bool { parts.contains { column.type.contains($0) } }
        func isNumber(_ value: SourceValue) -> Bool { if case .text = value { false } else { true } }
        func isBlob(_ value: SourceValue) -> Bool { if case .blob = value { true } else { false } }
        var byValues = [
            Candidate(name: "Int") { isNumber($0) && $0.asInteger != nil },
            Candidate(name: "Double") { isNumber($0) && $0.asDouble != nil },
            Candidate(name: "String") { !isBlob($0) }, Candidate(name: "Data") { _ in true },
        ]
        let declared: Candidate? =
            if declares("DECIMAL", "NUMERIC", "MONEY") {
                Candidate(name: "Decimal") { $0.asDecimalText != nil }
            } else if declares("INT") {
                byValues[0]
            } else if declares("CHAR", "CLOB", "TEXT") {
                Candidate(name: "String") { $0.asText != nil }
            } else if declares("BLOB", "BINARY") {
                byValues[3]
            } else {
                declares("REAL", "FLOA", "DOUB") ? byValues[1] : nil
            }
        let declaration = column.type.isEmpty ? "it has no type" : "it is declared \(column.type)"
        for place in byValues.indices {
            byValues[place].note =
                "\(byValues[place].name) is a guess\(hasRows ? " from its values" : ""); \(declaration)"
        }
        return (declared.map { [$0] } ?? []) + (hasRows ? byValues : Array(byValues[2...]))
    }
}

/// The DEFAULT of a column.
struct DefaultClause {
    private let tokens: ArraySlice<SQLToken>

    init(_ sql: String) {
        tokens = SQLToken.all(in: sql)[...].bare
    }

    /// Nil for an expression.
    var value: SourceValue? {
        switch Array(tokens) {
        case [.word("NULL")]: .null
        case [.word("TRUE")]: .integer(1)
        case [.word("FALSE")]: .integer(0)
        default: if tokens.count == 1, case .value(let value) = tokens.first { value } else { nil }
        }
    }

    /// How it gives the present moment, if it does.
    var clock: DateEncoding? {
        if tokens == [.word("CURRENT_TIMESTAMP")] { return .iso8601 }
        let texts = tokens.compactMap { token -> String? in
            if case .value(.text(let text)) = token { text.lowercased() } else { nil }
        }
        guard !tokens.contains(.symbol("*")), !tokens.contains(.symbol("+")),
            texts.allSatisfy({ $0 == "now" || $0.hasPrefix("%") })
        else { return nil }
        if tokens.contains(.word("UNIXEPOCH")) || texts == ["%s", "now"] { return .unixSeconds }
        guard texts.contains("now") else { return nil }
        return tokens.first == .word("JULIANDAY")
            ? .julianDay : tokens.first == .word("DATETIME") || texts[0].hasPrefix("%y-%m-%d") ? .iso8601 : nil
    }
}
