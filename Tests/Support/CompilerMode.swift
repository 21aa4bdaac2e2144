/// The flags for each way in which an app may compile generated code.
package enum CompilerMode {
    package static let swift5: [String] = ["-swift-version", "5"]
    package static let swift6: [String] = ["-swift-version", "6"]

    /// As in a new Xcode project. Swift 6.1 has no default isolation.
    package static var mainActor: [String] {
        let features = ["-enable-upcoming-feature", "MemberImportVisibility"]
        #if compiler(>=6.2)
            return swift6 + features
                + ["-default-isolation", "MainActor", "-enable-upcoming-feature", "InferIsolatedConformances"]
        #else
            return swift6 + features
        #endif
    }
}
