import RelataSources

/// A piece of SQL.
enum SQLToken: Equatable {
    /// A keyword or a name, in capitals and without its quotes.
    case word(String)
    case value(SourceValue)
    case symbol(String)

    static func all(in sql: String) -> [SQLToken] {
        var rest = Array(sql.utf8)[...]
        var tokens: [SQLToken] = []
        func text(_ bytes: some Collection<UInt8>) -> String { String(decoding: bytes, as: UTF8.self) }
        func take(while belongs: (UInt8) -> Bool) -> String {
            let run = rest.prefix(while: belongs)
            rest = rest.dropFirst(run.count)
            return text(run)
        }
        /// A doubled quote stands for one.
        func quoted(until closer: UInt8) -> String {
            var result = ""
            repeat {
                rest = rest.dropFirst()
                result += take { $0 != closer }
                rest = rest.dropFirst()
                if rest.first == closer { result += text([closer]) }
            } while rest.first == closer
            return result
        }
        func isDigit(_ byte: UInt8?) -> Bool { byte.map { $0 >= 0x30 && $0 <= 0x39 } ?? false }
        func isInWord(_ byte: UInt8) -> Bool {
            byte >= 0x80 || byte == 0x5F || isDigit(byte) || (0x61...0x7A).contains(byte | 0x20)
        }
        while let byte = rest.first {
            let second = rest.dropFirst().first
            switch Unicode.Scalar(byte) {
            case "\0"..." ": rest.removeFirst()
            case "-" where second == byte: _ = take { $0 != 0x0A }
            case "/" where second == UInt8(ascii: "*"):
                rest = rest.dropFirst(2).firstRange(of: "*/".utf8).map { rest[$0.upperBound...] } ?? []
            case "'": tokens.append(.value(.text(quoted(until: byte))))
            case "\"", "`", "[": tokens.append(.word(quoted(until: byte == 0x5B ? 0x5D : byte).sqlFolded))
            case _ where isDigit(byte) || ("-.".utf8.contains(byte) && isDigit(second)):
                rest.removeFirst()
                let number = text([byte]) + take { isInWord($0) || $0 == 0x2E }
                tokens.append(
                    Int64(number).map { .value(.integer($0)) } ?? Double(number).map { .value(.real($0)) }
                        ?? .symbol(number))
            case "<", ">", "=", "!": tokens.append(.symbol(take(while: "<>=!".utf8.contains)))
            case _ where isInWord(byte): tokens.append(.word(take(while: isInWord).sqlFolded))
            default: tokens.append(.symbol(text([rest.removeFirst()])))
            }
        }
        return tokens
    }
}

extension ArraySlice<SQLToken> {
    /// What is inside the brackets that it begins with.
    var bracketed: ArraySlice<SQLToken>? {
        guard first == .symbol("(") else { return nil }
        var depth = 0
        for place in indices {
            depth += self[place] == .symbol("(") ? 1 : self[place] == .symbol(")") ? -1 : 0
            if depth == 0 { return self[(startIndex + 1)..<place] }
        }
        return nil
    }

    /// Without brackets around the whole.
    var bare: ArraySlice<SQLToken> {
        var tokens = self
        while let inner = tokens.bracketed, inner.count == tokens.count - 2 { tokens = inner }
        return tokens
    }
}
