import Foundation
import Observation
import RelataSQLite

@main @MainActor
struct Podcasts {
    static let usage: String = """
        usage: Podcasts DATABASE COMMAND
          sync FILE    store what is new in a JSON file
          sidebar      list the feeds with their unread counts
          timeline     list the newest episodes and posts
          search TEXT  find episodes and posts
          read TITLE   mark all of a feed as read
          watch        show the unread count as other processes change it, until it is zero
        """

    let store: PodcastsStore

    static func main() async {
        let arguments = Array(CommandLine.arguments.dropFirst())
        guard arguments.count >= 2 else { fail(usage) }
        do {
            let app = Podcasts(store: try PodcastsStore(path: arguments[0]))
            let text = arguments.dropFirst(2).joined(separator: " ")
            switch arguments[1] {
            case "sync": try app.sync(from: text)
            case "sidebar": try app.showSidebar()
            case "timeline": try app.showTimeline()
            case "search": try app.search(for: text)
            case "read": try app.markRead(feed: text)
            case "watch": try await app.watch()
            default: fail(usage)
            }
        } catch {
            fail("error: \(error)")
        }
    }

    func sync(from path: String) throws {
        let outcome = try store.sync(from: URL(fileURLWithPath: path))
        show("\(outcome.inserted.count) new, \(outcome.updated.count) changed, \(outcome.unchanged.count) as before")
    }

    func showSidebar() throws {
        for row in try store.read({ try $0.fetch(Screens.sidebar) }) { show("\(row.title) (\(row.unread))") }
    }

    func showTimeline() throws {
        for (item, feed) in try store.read({ try $0.fetch(Screens.timeline) }) {
            switch item {
            case .episode(let episode): show("\(feed): \(episode.title), \(episode.seconds / 60) min")
            case .post(let post): show("\(feed): \(post.title)")
            }
        }
    }

    func search(for text: String) throws {
        for (title, notes) in try store.read({ try $0.fetch(Screens.results(for: text)) }) {
            show(title.marked + (notes.map { " | " + $0.marked } ?? ""))
        }
    }

    func markRead(feed title: String) throws {
        let items = Item.where { $0.feed.title.ignoringCase.ignoringDiacritics == title }
        show("\(try store.write { try $0.update(items, set: \.isRead, to: true) }) marked as read")
    }

    /// Does by hand what SwiftUI does for a view that reads `unread.value`.
    func watch() async throws {
        let unread = store.live { try $0.count(Item.where { !$0.isRead }) }
        var shown: Int?
        while true {
            if let error = unread.error { throw error }
            if let count = unread.value, count != shown { show("\(count) unread") }
            shown = unread.value
            if shown == 0 { return }
            await withCheckedContinuation { continuation in
                withObservationTracking {
                    _ = (unread.value, unread.error)
                } onChange: {
                    continuation.resume()
                }
            }
        }
    }

    private func show(_ line: String) {
        FileHandle.standardOutput.write(Data((line + "\n").utf8))
    }

    private static func fail(_ message: String) -> Never {
        FileHandle.standardError.write(Data((message + "\n").utf8))
        exit(1)
    }
}

extension SearchSnippet {
    /// The text with brackets around what matched.
    fileprivate var marked: String {
        var (result, position) = ("", text.startIndex)
        for range in ranges {
            result += "\(text[position..<range.lowerBound])[\(text[range])]"
            position = range.upperBound
        }
        return result + text[position...]
    }
}
