import RelataYAML

/// Why a lock file cannot be used.
package struct LockError: Error, Sendable {
    /// An `invalid-lock` problem whose span is in the lock file.
    package var problem: Problem

    init(_ message: String, at span: SourceSpan, help: String = LockError.restoreHelp) {
        problem = Problem(.invalidLock, message, at: span, help: help)
    }

    init(newer reason: String, at span: SourceSpan) {
        self.init("the lock file was written by a newer Relata: \(reason)", at: span, help: "update Relata")
    }

    static let restoreHelp: String =
        "restore the lock file from version control; do not delete it, as shipped databases are migrated by it"
}
