import Foundation

/// Opens a store with one version of Radio.yaml. The first version fills it, and the others print what they find.
@main
enum Steps {
    /// Which mistake the steps are to make, if any.
    static let fault: String = CommandLine.arguments.dropFirst(2).first ?? ""

    struct Failure: Error {}

    static func main() {
        // The migration must leave alone what the type refuses at the time.
        Handle.banned = "@slow"
        do {
            let session = try Session(path: CommandLine.arguments[1])
            Handle.banned = ""
            #if VERSION_1
                try session.add([
                    Feed(
                        title: "One", author: "Ada Lovelace", rating: "4", publisher: "BBC", tags: ["b", "a", "b"],
                        speed: "@slow", plays: 1),
                    Feed(
                        title: "", author: "Cher", publisher: "BBC", status: .gone, speed: "@fast", plays: 2,
                        prices: [Price(amount: -1)]),
                    Feed(title: "Three", author: "Bo Li", rating: "0", publisher: "NPR", speed: "@fast", plays: 3),
                ])
            #else
                for feed in try session.feeds() {
                    let speed: Handle? = feed.speed
                    print(
                        feed.plays, feed.title, feed.firstName + "|" + feed.lastName, feed.rating ?? -1, feed.status,
                        feed.tags.sorted().joined(), speed?.rawValue ?? "-", feed.prices.count,
                        try session.network(of: feed))
                }
            #endif
        } catch {
            print("refused: \(error)")
        }
    }

    static func names(in author: String?) -> (first: String, last: String) {
        let words = (author ?? "").split(separator: " ").map(String.init)
        return (words.first ?? "", words.dropFirst().joined())
    }
}
