import Foundation
import RelataKit
import TestSupport
import Testing

/// Runs Examples/Podcasts as its README says, on a file from its first version.
struct PodcastsExampleTests {
    @Test func migratesSyncsSearchesAndSeesOtherProcesses() async throws {
        let sources = "Examples/Podcasts/Sources/Podcasts/"
        let lineage = try Lineage(
            schema: Repository.text(at: sources + "Podcasts.relata.yaml"),
            lock: Repository.text(at: sources + "Podcasts.relata.lock"))
        var program = try SwiftProgram()
        try program.add(lineage.generator)
        for file in try Repository.files(in: Repository.url(sources), endingIn: ".swift") {
            try program.add(Repository.text(at: sources + file.lastPathComponent), as: file.lastPathComponent)
        }
        let app = try await program.build()
        try Lineage.Store.$_layouts.withValue([lineage.layouts[0]]) {
            try Lineage.Store(path: program.folder.path("db"))
        }
        .execute(
            """
            INSERT INTO Feed (url, title) VALUES ('https://example.com/bytes.json', 'Bytes');
            INSERT INTO Item (concreteClass, guid, title, published, isRead, feedID, Episode_enclosure, Episode_duration)
            VALUES ('Episode', 'bytes-1', 'Untitled', 0, 0, 1, '{"mime":"m","url":"u"}', '12:59')
            """)

        let script = """
            set -e
            cp "$1" feeds.json
            for command in "sync feeds.json" "sync feeds.json" sidebar timeline "search caf rev" "search 東京"; do "$0" db $command; done
            timeout 120 "$0" db watch > log &
            await() { while ! grep -q "$1" log; do kill -0 $!; sleep 0.02; done; }
            await "3 unread"; "$0" db read bytes
            await "2 unread"; "$0" db read cafe stories
            wait $!; cat log
            """
        let run = try await Subprocess.run(
            ["sh", "-c", script, app, Repository.url("Examples/Podcasts/feeds.json").path], in: program.folder.url)
        #expect(
            run.output == """
                2 new, 1 changed, 0 as before
                0 new, 0 changed, 3 as before
                Bytes (1)
                Café Stories (2)
                Café Stories: Back in May
                Café Stories: A café review, 41 min
                Bytes: Indexes, reviewed, 12 min
                A [café] [review] | …small [cafés] in 東京, and what to order in…
                A café review | …cafés in [東京], and what to order in each…
                1 marked as read
                2 marked as read
                3 unread
                2 unread
                0 unread

                """, "\(run)")
    }
}
