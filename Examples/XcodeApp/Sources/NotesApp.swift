import RelataSQLite
import SwiftUI

@main
struct NotesApp: App {
    @State private var status = "Opening…"

    var body: some Scene {
        WindowGroup {
            Text(status).task {
                do {
                    let store = try NotesStore(url: URL.documentsDirectory.appending(path: "notes.sqlite"))
                    try await store.write { try $0.insert(Note(text: "Launched")) }
                    status = "Launched \(try await store.read { try $0.count(Note.all) }) times"
                } catch {
                    status = "\(error)"
                }
            }
        }
    }
}
