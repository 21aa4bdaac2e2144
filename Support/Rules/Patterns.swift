import Foundation

nonisolated extension SchemaStore._Check {
    /// Compiling a pattern takes far longer than matching it. The lock also covers matching, as a `Regex` is not `Sendable`.
    private nonisolated final class Patterns: @unchecked Swift.Sendable {
        static let shared: Patterns = Patterns()

        private let lock: Foundation.NSLock = .init()
        private var compiled: [Swift.String: _StringProcessing.Regex<_StringProcessing.AnyRegexOutput>] = [:]

        func match(_ text: Swift.String, with pattern: Swift.String) throws -> Swift.Bool {
            lock.lock()
            defer { lock.unlock() }
            let expression = try compiled[pattern] ?? _StringProcessing.Regex(pattern).matchingSemantics(.unicodeScalar)
            compiled[pattern] = expression
            return try expression.wholeMatch(in: text) != nil
        }
    }

    mutating func require(_ text: Swift.String?, of label: Swift.String, pattern: Swift.String) {
        guard let text else { return }
        do {
            if try !Patterns.shared.match(text, with: pattern) {
                refuse(label, "pattern", pattern, "must match \(pattern)")
            }
        } catch {
            refuse(label, "pattern", pattern, "cannot be matched with \(pattern) on this system: \(error)")
        }
    }
}
