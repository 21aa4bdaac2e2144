import Foundation

/// Each version adds objects to one store, and prints all that it holds. A target's test gives it `withEntries`.
@main
enum Growing {
    static func main() {
        do { try run() } catch { print(error) }
    }

    private static func run() throws {
        #if VERSION_1
            try withEntries(adding: [Note(title: "first")]) { $0.title }
        #elseif VERSION_2
            let note = Entry.note(title: "second", mood: "glad", color: "red")
            let (photo, sketch) = (Entry.photo(color: "blue", width: 4), Entry.sketch())
            note.links.append(contentsOf: [photo, sketch])
            note.favorites.append(photo)
            photo.links.append(note)
            try withEntries(adding: [note, photo, sketch]) { "\($0.concreteClass) \($0.rank) \($0.title ?? "-")" }
        #else
            try withEntries(adding: [Entry]()) {
                let values = [$0.title, $0.mood, $0.color, $0.width?.description, $0.words?.joined()].map { $0 ?? "-" }
                return "\($0.concreteClass) \(values.joined(separator: " ")) \($0.links.count) \($0.backlinks.count)"
            }
        #endif
    }
}
