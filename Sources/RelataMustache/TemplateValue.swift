/// What a template sees.
@usableFromInline
package enum TemplateValue {
    /// A name that exists but has no value: it renders as nothing, and as a section it is skipped.
    case null
    case flag(Bool)
    case text(String)
    case list([TemplateValue])
    case record([Field])
    /// Text that is rendered when it is needed, straight into the output. Its final line feeds are left out.
    indirect case rendering(template: String, views: () -> [TemplateValue])

    @usableFromInline
    package struct Field {
        @usableFromInline package let name: String
        @usableFromInline package var value: TemplateValue
        @usableFromInline let digest: UInt16

        @inlinable
        package init(_ name: String, _ value: TemplateValue) {
            self.name = name
            self.value = value
            digest = Self.digest(of: name)
        }

        /// Differs for most names, and is far cheaper to compare than they are.
        @inlinable
        static func digest(of name: String) -> UInt16 {
            UInt16(truncatingIfNeeded: name.utf8.count) << 8 | UInt16(name.utf8.first ?? 0)
        }
    }

    /// The text, or ``null``.
    package init(_ text: String?) {
        self = text.map(TemplateValue.text) ?? .null
    }
}

extension TemplateValue: ExpressibleByDictionaryLiteral {
    @usableFromInline
    package init(dictionaryLiteral fields: (String, TemplateValue)...) {
        self = .record(fields.map(Field.init))
    }
}

extension TemplateValue {
    /// Whether a section over it is skipped. A ``rendering`` has to be made text first.
    package var isFalsey: Bool {
        switch self {
        case .null: true
        case .flag(let flag): !flag
        case .text(let text): text.isEmpty
        case .list(let items): items.isEmpty
        case .record, .rendering: false
        }
    }
}
