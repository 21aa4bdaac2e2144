/// SQL whose interpolated values are bound as parameters, and so are never read as SQL.
///
/// ```swift
/// try db.fetch(Student.self, sql: "SELECT * FROM Student WHERE length(name) > \(limit)")
/// ```
public struct SQL: ExpressibleByStringInterpolation, Sendable {
    /// Keeps the text of a statement apart from the values in it.
    public struct StringInterpolation: StringInterpolationProtocol, Sendable {
        fileprivate var text = ""
        fileprivate var values: [any StoredValue] = []

        /// An empty statement.
        public init(literalCapacity: Int, interpolationCount: Int) {}

        /// Adds SQL as it is written.
        public mutating func appendLiteral(_ literal: String) {
            text += literal
        }

        /// Adds a parameter that is bound to `value`.
        public mutating func appendInterpolation(_ value: some StoredValue) {
            text += "?"
            values.append(value)
        }

        /// Binds nil as NULL. Without this overload, Swift would warn and offer to store "Optional(...)".
        public mutating func appendInterpolation<Value: StoredValue>(_ value: Value?) {
            text += "?"
            values.append(value)
        }

        /// Adds an array whose use is not stated.
        @available(*, deprecated, message: "label the array: 'list:' for IN, or 'json:' for an array attribute")
        public mutating func appendInterpolation(_ array: [some StoredValue]) {
            appendInterpolation(json: array)
        }

        /// Binds an array as one value, in the form in which an attribute stores it.
        public mutating func appendInterpolation(json array: [some StoredValue]) {
            text += "?"
            values.append(array)
        }

        /// Inserts other SQL, with its parameters.
        public mutating func appendInterpolation(_ sql: SQL) {
            text += sql.parts.text
            values += sql.parts.values
        }

        /// Inserts the name of a table or column, quoted.
        public mutating func appendInterpolation(identifier name: String) {
            text += quoted(name)
        }

        /// Inserts one parameter for each value, with commas between: `WHERE name IN (\(list: names))`.
        public mutating func appendInterpolation(list: some Collection<some StoredValue>) {
            text += list.map { _ in "?" }.joined(separator: ", ")
            for value in list { values.append(value) }
        }
    }

    private var parts: StringInterpolation

    /// A statement with no values.
    public init(stringLiteral text: String) {
        parts = StringInterpolation(text: text)
    }

    /// A statement whose interpolated values are bound, never pasted in.
    public init(stringInterpolation: StringInterpolation) {
        parts = stringInterpolation
    }

    func compiled() throws -> (text: String, arguments: [Argument]) {
        guard !parts.text.utf8.contains(0) else { throw StoreError(.misuse, "SQLite would cut this SQL at its NUL") }
        let arguments: [Argument] = try parts.values.enumerated().map { index, value in
            do {
                return .value(try value._encode())
            } catch let error as ValueError {
                throw error.storeError(.unstorableValue, property: "argument \(index + 1)")
            }
        }
        return (parts.text, arguments)
    }
}

extension SQL.StringInterpolation {
    fileprivate init(text: String) {
        self.text = text
    }
}

/// One row of the result of raw SQL.
public struct SQLRow: Sendable {
    /// The names of the columns, in order.
    public let columnNames: [String]
    let values: [_Datum]

    /// The value in the column called `column`, without regard to case.
    public func value<Value: StoredValue>(_ column: String, as type: Value.Type = Value.self) throws -> Value {
        do {
            return try Value._decode(values[Self.position(of: column, among: columnNames)])
        } catch let error as ValueError {
            throw error.storeError(.undecodableValue, property: "the column '\(column)'")
        }
    }

    static func position(of column: String, among names: [String]) throws -> Int {
        let folded = column.lowercased()
        let positions = names.indices.filter { names[$0].lowercased() == folded }
        guard positions.count == 1 else {
            let problem = positions.isEmpty ? "no column" : "several columns called"
            throw StoreError(.misuse, "the result has \(problem) '\(column)'; it has: \(names.joined(separator: ", "))")
        }
        return positions[0]
    }
}
