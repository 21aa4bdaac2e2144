import RelataSQLite

extension PodcastsStore {
    /// Version 2 turns "41:30" into 2490. A cast reads the digits at the start of a text.
    static func countSeconds(_ db: Migrator) throws {
        try db.execute(
            sql: """
                UPDATE Item SET Episode_seconds = 60 * CAST(old_Episode_duration AS INTEGER)
                    + CAST(substr(old_Episode_duration, instr(old_Episode_duration, ':') + 1) AS INTEGER)
                WHERE old_Episode_duration IS NOT NULL
                """)
    }
}
