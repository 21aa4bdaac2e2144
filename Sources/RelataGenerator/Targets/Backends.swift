import RelataSchema

/// The list of targets.
func backend(for target: TargetName) -> any Backend {
    switch target {
    case .sqlite: SQLiteBackend()
    case .swiftdata: SwiftDataBackend()
    case .parse: ParseBackend()
    case .objectbox: ObjectBoxBackend()
    }
}
