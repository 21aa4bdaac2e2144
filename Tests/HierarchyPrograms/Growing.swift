import Foundation

/// Each version adds objects to one store, and prints all that it holds. A target's test gives it `withEntries`.
@main
enum Growing {
    static func main() throws {
        #if VERSION_1
            try withEntries(adding: [Note(title: "first")]) { $0.title }
        #elseif VERSION_2
            let new: [Entry] = [.note(title: "second", mood: "glad", color: "red"), .photo(color: "blue", width: 4)]
            try withEntries(adding: new) { "\($0.concreteClass) \($0.rank) \($0.title ?? "-")" }
        #else
            try withEntries(adding: [Entry]()) {
                "\($0.concreteClass) \($0.title ?? "-") \($0.mood ?? "-") \($0.color ?? "-") \($0.width ?? 0) \($0.words ?? [])"
            }
        #endif
    }
}
