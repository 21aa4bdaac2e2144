package enum YAMLParser {
    /// Reads one document. A file with none gives a blank scalar.
    package static func parse(_ bytes: [UInt8]) throws(YAMLError) -> YAMLNode {
        let document = try parseDocument(bytes)
        if let duplicate = document.duplicates.first {
            throw YAMLError(
                .duplicateKey, "the key '\(duplicate.second.value)' appears twice in one map",
                at: duplicate.second.span, note: Located("it first appears here", at: duplicate.first.span),
                help: "remove one of the two")
        }
        return document.root
    }

    /// Like ``parse(_:)``, but reads on past repeated keys.
    package static func parseDocument(_ bytes: [UInt8]) throws(YAMLError) -> YAMLDocument {
        try read(bytes, with: document)
    }

    /// Gives `reader` the text as libyaml can take it. Every value keeps its line and column.
    package static func read<Result>(_ bytes: [UInt8], with reader: ([UInt8]) throws(YAMLError) -> Result)
        throws(YAMLError) -> Result
    {
        guard bytes.count <= YAMLLimits.bytes else {
            throw YAMLError(
                .limitExceeded, "the file is larger than 16 MB", at: .startOfFile,
                help: "check that this is the right file, or split it in two")
        }
        let text = SurrogateEscapes.joined(inJSON: try TextDecoding.checkedUTF8(bytes))
        do {
            return try reader(text)
        } catch {
            // Only after a failure, because such a tab may also be part of a block of text.
            guard error.kind == .syntax, let tidied = StrayTabs.removed(from: text) else { throw error }
            return try reader(tidied)
        }
    }

    private static func document(in text: [UInt8]) throws(YAMLError) -> YAMLDocument {
        var builder = TreeBuilder(text: text)
        var meter = LimitMeter()
        var isKnownToFit = false
        try EventStream.read(text) { event throws(YAMLError) in
            try meter.count(event)
            // A tree costs memory, so a large one is measured to its end before any more of it is built.
            if !isKnownToFit, meter.nodes > YAMLLimits.nodes / 16 {
                var scout = LimitMeter()
                try EventStream.read(text) { event throws(YAMLError) in try scout.count(event) }
                isKnownToFit = true
            }
            try builder.add(event)
        }
        return builder.document
    }
}

package struct YAMLDocument: Sendable {
    /// Two keys of one map that are equal as Swift strings. The tree holds the first, or the union of two maps.
    package struct Duplicate: Sendable {
        package var first: Located<String>
        package var second: Located<String>
    }

    package var root: YAMLNode
    package var duplicates: [Duplicate]
}
