import RelataYAML

package enum TargetName: String, CaseIterable, Sendable {
    case sqlite
    case swiftdata
    case parse
    case objectbox
}

/// One entry under `targets`.
package struct TargetSettings: Sendable {
    /// Another name for a class or property, on this target alone.
    package struct Rename: Hashable, Sendable {
        package var original: Located<QualifiedName>
        package var name: Located<String>

        package init(original: Located<QualifiedName>, name: Located<String>) {
            self.original = original
            self.name = name
        }
    }

    package var name: TargetName
    package var span: SourceSpan = .startOfFile
    /// As written: relative to the schema file, unless it is absolute.
    package var output: String?
    package var renames: [Rename] = []

    /// `swiftdata` only.
    package var cloudKit: Bool = false
    /// `swiftdata` only: the oldest iOS major version to support.
    package var minimumOS: Int = 17
    /// `parse` only.
    package var permissions: Permissions = Permissions()
    /// `parse` only: the class that is the server's `_User`.
    package var user: Located<String>?
    /// `parse` only: the server's own names for classes and fields that would otherwise be stored under others.
    package var exactNames: [Located<QualifiedName>] = []

    package init(name: TargetName) {
        self.name = name
    }

    /// Whether every supported system has SwiftData's `#Index` and `#Unique`.
    package var hasIndexMacros: Bool { minimumOS >= 18 }

    /// What this target calls a class or a property.
    package func newName(of original: QualifiedName) -> String {
        renames.first { $0.original.value == original }?.name.value ?? original.member ?? original.type
    }

    /// The options that decide what is stored, as a schema spells them. The lock file records them with `renames`.
    var storageOptions: [(key: String, value: String)] {
        [("cloudKit", String(cloudKit)), ("minimumOS", String(minimumOS)), ("user", user?.value ?? "no class")]
    }
}
