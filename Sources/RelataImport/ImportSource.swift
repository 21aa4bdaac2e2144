/// The database that an app had before Relata.
public struct ImportSource: Sendable {
    let path: String
    let isCoreData: Bool
    let leftBehind: [String]

    /// A Core Data or SwiftData store.
    ///
    /// - Parameters:
    ///   - path: The store's file. Its `-wal` and its external files must lie beside it.
    ///   - names: The entities (`"Log"`) and properties (`"Note.cache"`) whose data may be left behind.
    /// - Returns: What to pass as `importing`.
    public static func coreData(path: String, leavingBehind names: [String] = []) -> ImportSource {
        ImportSource(path: path, isCoreData: true, leftBehind: names)
    }

    /// Any other SQLite database.
    ///
    /// - Parameters:
    ///   - path: The database's file. Its `-wal`, if it has one, must lie beside it.
    ///   - names: The tables (`"log"`) and columns (`"note.cache"`) whose data may be left behind.
    /// - Returns: What to pass as `importing`.
    public static func sqlite(path: String, leavingBehind names: [String] = []) -> ImportSource {
        ImportSource(path: path, isCoreData: false, leftBehind: names)
    }
}
