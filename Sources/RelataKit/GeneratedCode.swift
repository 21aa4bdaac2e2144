import RelataGenerator
import RelataSchema

/// Everything that one schema generates for one target.
public struct GeneratedCode: Sendable {
    /// Sorted by name.
    public let files: [GeneratedFile]
    /// About the schema, and then about the templates.
    public let warnings: [Diagnostic]
    let header: Header

    /// Those of ``warnings`` that validating the schema cannot find.
    package var templateWarnings: [Diagnostic] {
        warnings.filter { $0.code == DiagnosticCode.incompleteTemplate.rawValue }
    }

    /// Throws ``StaleOutput``, which holds a unified diff, unless `folder` has exactly these files.
    ///
    /// Files that this schema did not generate for this target are ignored, and so are CRLF line ends.
    /// - Parameter updating: Brings the folder up to date first, to record new golden files.
    public func check(against folder: String, updating: Bool = false) throws {
        if updating { try write(to: folder) }
        let plan = try OutputPlan(self, in: folder)
        guard !plan.isUpToDate else { return }
        throw StaleOutput(diff: try plan.diff(), summary: ([plan.findings] + plan.clashes).joined(separator: "\n"))
    }

    /// Writes the files that differ, and removes those that this schema generated earlier and no longer does.
    ///
    /// If any other file is in the way, it throws and changes nothing.
    public func write(to folder: String) throws {
        try OutputPlan.apply([OutputPlan(self, in: folder)])
    }
}

/// One generated file, in memory.
public struct GeneratedFile: Hashable, Sendable {
    /// Relative to the output folder.
    public let name: String
    package let bytes: [UInt8]

    /// The text of the file.
    public var contents: String { String(decoding: bytes, as: UTF8.self) }
}

/// A folder that does not hold what its schema generates.
public struct StaleOutput: Error, CustomStringConvertible {
    /// A unified diff from what the folder holds to what it should.
    public let diff: String
    let summary: String

    /// The summary and the diff.
    public var description: String { summary + "\n" + diff }
}
