/// Why a model or a database of another program cannot be read. It never holds a value of a row.
package struct SourceError: Error, CustomStringConvertible {
    package let description: String

    package init(_ description: String) {
        self.description = description
    }
}

extension String {
    /// As an SQL identifier.
    package var sqlQuoted: String { "\"" + unicodeScalars.map { $0 == "\"" ? "\"\"" : String($0) }.joined() + "\"" }

    /// Equal for names that SQL takes for the same.
    package var sqlFolded: String {
        String(decoding: utf8.map { (0x61...0x7A).contains($0) ? $0 - 0x20 : $0 }, as: UTF8.self)
    }

    /// On one line, and with nothing that a terminal or YAML would act on.
    package var printable: String {
        unicodeScalars.map { scalar in
            let isHarmless = ![.control, .lineSeparator, .paragraphSeparator].contains(
                scalar.properties.generalCategory)
            return isHarmless && ![0xFEFF, 0xFFFE, 0xFFFF].contains(scalar.value)
                ? String(scalar) : scalar.escaped(asASCII: true)
        }.joined()
    }
}
