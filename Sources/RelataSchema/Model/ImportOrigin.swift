/// What a class or property is in the database that an app had before Relata, as `importedFrom` says.
package struct ImportOrigin: Hashable, Sendable {
    /// How the source holds a value, where its storage does not tell. The raw values are a stored format.
    package enum Encoding: String, CaseIterable, Sendable {
        case iso8601, unixSeconds, unixMilliseconds, unixMicroseconds, referenceSeconds, julianDay
        case externalBinary

        var scalar: Scalar { self == .externalBinary ? .data : .date }
    }

    package var name: String?
    package var encoding: Encoding?
    /// For a to-many: the column of its join table that holds the key of the class that declares it.
    package var column: String?

    package init(name: String? = nil, encoding: Encoding? = nil, column: String? = nil) {
        self.name = name
        self.encoding = encoding
        self.column = column
    }

    /// As a schema, a lock file and a layout have them.
    package var entries: [(key: String, value: String?)] {
        [("name", name), ("as", encoding?.rawValue), ("column", column)]
    }
}

extension Schema {
    /// By the identity of each class or property that has one.
    package var importOrigins: [Identity: ImportOrigin] {
        var origins: [Identity: ImportOrigin] = [:]
        if hasAttribute(where: { $0[$1].importedFrom != nil }) {
            for attribute in attributes where attribute.importedFrom != nil {
                origins[attribute.identity] = attribute.importedFrom
            }
        }
        for model in classes.filter({ $0.importedFrom != nil }) { origins[model.identity] = model.importedFrom }
        for end in ends(where: { $0.importedFrom != nil }) { origins[end.identity] = end.importedFrom }
        return origins
    }
}
