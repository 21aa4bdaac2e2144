import RelataYAML

/// A type as it is written, before its name is looked up.
package enum TypeExpression: Hashable, Sendable, CustomStringConvertible {
    case named(String)
    indirect case array(TypeExpression)
    indirect case set(TypeExpression)
    indirect case dictionary(TypeExpression)
    indirect case optional(TypeExpression)

    /// The name inside all collections and optionals.
    package var name: String {
        switch self {
        case .named(let name): name
        case .array(let inner), .set(let inner), .dictionary(let inner), .optional(let inner): inner.name
        }
    }

    var isOptional: Bool {
        if case .optional = self { true } else { false }
    }

    package var description: String {
        switch self {
        case .named(let name): name
        case .array(let element): "[\(element)]"
        case .set(let element): "Set<\(element)>"
        case .dictionary(let value): "[String: \(value)]"
        case .optional(let wrapped): "\(wrapped)?"
        }
    }
}

extension TypeExpression {
    package enum Mistake: Error {
        case malformed
        case keyIsNotString
        case doubleOptional
        case tooDeep
    }

    /// Without quotes, YAML reads `[T]` as a list and `[String: T]` as a list that holds a map.
    package init(_ node: YAMLNode, depth: Int = 0) throws(Mistake) {
        if let text = node.scalar {
            try self.init(parsing: text, depth: depth)
            return
        }
        guard let elements = node.sequence, elements.count == 1 else { throw .malformed }
        if let entries = elements[0].mapping {
            guard entries.count == 1 else { throw .malformed }
            guard entries[0].key == "String" else { throw .keyIsNotString }
            self = .dictionary(try TypeExpression(entries[0].value, depth: depth + 1))
        } else if let text = elements[0].scalar {
            // `[String:Int]` arrives as one element.
            try self.init(parsing: "[\(text)]", depth: depth)
        } else {
            self = .array(try TypeExpression(elements[0], depth: depth + 1))
        }
    }

    package init(parsing text: String, depth: Int = 0) throws(Mistake) {
        // A name, perhaps optional, is by far the most common.
        var text = text
        let simple: TypeExpression? = text.withUTF8 { bytes in
            let isOptional = bytes.last == UInt8(ascii: "?")
            let name = UnsafeBufferPointer(rebasing: bytes.dropLast(isOptional ? 1 : 0))
            guard !name.isEmpty, name.allSatisfy(Self.isNameByte) else { return nil }
            let named = TypeExpression.named(String(decoding: name, as: UTF8.self))
            return isOptional ? .optional(named) : named
        }
        if let simple {
            self = simple
            return
        }
        var cursor = ByteCursor(text)
        try self.init(&cursor, depth: depth)
        guard cursor.isAtEnd else { throw .malformed }
    }

    private init(_ cursor: inout ByteCursor, depth: Int) throws(Mistake) {
        guard depth <= YAMLLimits.depth else { throw .tooDeep }
        var type: TypeExpression
        cursor.skipSpaces()
        if cursor.skip("[") {
            let first = try TypeExpression(&cursor, depth: depth + 1)
            if cursor.skip(":") {
                guard first == .named("String") else { throw .keyIsNotString }
                type = .dictionary(try TypeExpression(&cursor, depth: depth + 1))
            } else {
                type = .array(first)
            }
            guard cursor.skip("]") else { throw .malformed }
        } else {
            let name = cursor.take(while: Self.isNameByte)
            guard !name.isEmpty else { throw .malformed }
            if name.elementsEqual("Set".utf8), cursor.skip("<") {
                type = .set(try TypeExpression(&cursor, depth: depth + 1))
                guard cursor.skip(">") else { throw .malformed }
            } else {
                type = .named(String(decoding: name, as: UTF8.self))
            }
        }
        cursor.skipSpaces()
        if cursor.skip("?") { type = .optional(type) }
        guard !cursor.skip("?") else { throw .doubleOptional }
        cursor.skipSpaces()
        self = type
    }

    /// Lenient, so that a declared name that is no identifier is reported once, where it is declared.
    private static func isNameByte(_ byte: UInt8) -> Bool {
        byte.isASCIILetter || byte.isASCIIDigit || !" []?:<>,!".utf8.contains(byte)
    }
}

extension NodeReader {
    func type(_ node: YAMLNode) -> Located<TypeExpression>? {
        do {
            return Located(try TypeExpression(node), at: node.span)
        } catch {
            switch error {
            case .malformed:
                let help =
                    node.scalar?.utf8.contains(UInt8(ascii: "=")) == true
                    ? "give a default as {type: T, default: VALUE}"
                    : "write a type as T, T?, [T], Set<T> or [String: T]"
                expected("a type", found: node, help: help, remedies: Self.remedies(forSwiftSpelling: node))
            case .keyIsNotString:
                log.add(
                    .invalidValue, "a dictionary's keys must be of type String", at: node.span,
                    help: "write [String: T], or use a list of structs")
            case .doubleOptional:
                let once = Remedy("Remove one '?'", isAutomatic: true, .respell("??", as: "?", in: node.span))
                log.add(
                    .invalidValue, "a type cannot be optional twice", at: node.span, help: "remove one '?'",
                    remedies: [once])
            case .tooDeep:
                log.add(
                    .limitExceeded, "this type is nested more than \(YAMLLimits.depth) levels deep", at: node.span,
                    help: "nest it less deeply")
            }
            return nil
        }
    }

    /// For `Int!`, `Array<Int>` and `Optional<Int>`.
    private static func remedies(forSwiftSpelling node: YAMLNode) -> [Remedy] {
        guard let text = node.scalar else { return [] }
        if text.hasSuffix("!") {
            return [.writing(text.dropLast() + "?", at: node.span), .writing(String(text.dropLast()), at: node.span)]
        }
        if text.hasPrefix("Array<"), text.hasSuffix(">") {
            return [.writing("[\(text.dropFirst(6).dropLast())]", at: node.span, isAutomatic: true)]
        }
        if text.hasPrefix("Optional<"), text.hasSuffix(">") {
            return [.writing(text.dropFirst(9).dropLast() + "?", at: node.span, isAutomatic: true)]
        }
        return []
    }
}
