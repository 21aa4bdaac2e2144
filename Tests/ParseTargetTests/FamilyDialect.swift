import TestSupport

/// The scenarios of a hierarchy on Parse, and the stories that only a server has.
struct FamilyDialect: FamilyProgram.Dialect {
    static let stories: String = #"""
        struct User: ParseUser {
            var objectId: String?, createdAt: Date?, updatedAt: Date?, ACL: ParseACL?, originalData: Data?
            var username: String?, email: String?, emailVerified: Bool?, password: String?
            var authData: [String: [String: String]?]?
        }
        func edit<Object: FamilyStore.Object>(_ object: Object, _ body: (inout Object) -> Void) async throws {
            // With nothing but its id, so that only the server knows its class.
            var bare = Object()
            bare.objectId = object.objectId
            body(&bare)
            _ = try await bare.save()
        }
        func holds(_ object: some FamilyStore.Object) async throws -> Bool {
            do { _ = try await object.fetch() } catch FamilyStore.Error.Code.notFound { return false }
            return true
        }
        func runStories() async throws {
            let clip = try await Thing.clip(name: "clip", seconds: 5, stars: 2).save()
            let memo = try await Thing.memo(name: "memo", subject: clip).save()
            try await same([clip.fetch().concreteClass, memo.fetch().concreteClass], [.clip, .memo])
            try await same([clip.fetch().text, memo.fetch().text], [nil, "none"])
            try await refused("wrongClass") { try await edit(clip) { $0.height = 1 } }
            try await refused("wrongClass") { try await clip.increment(\.height) }
            try await memo.increment(\.stars)
            try await refused("missingValue") { try await edit(clip) { $0.seconds = nil } }
            try await refused("missingValue") { var bare = Thing(); bare.name = "x"; try await bare.save() }
            try await refused("wrongClass") { try await edit(memo) { $0.subject = Thing(objectId: memo.objectId!) } }
            try await refused("wrongClass") { try await Showing(name: "x", clip: .memo(name: "y", subject: clip)).save() }

            // A form's update keeps what it leaves out, and cannot change the class.
            var form = Thing.clip(name: "renamed")
            form.objectId = clip.objectId
            try await form.save()
            let stored = try await clip.fetch()
            try same("\(stored.name!) \(stored.seconds!) \(stored.stars!)", "renamed 5.0 2")
            form.objectId = memo.objectId
            try await refused("wrongClass") { [form] in try await form.save() }
        }
        let server = URL(string: CommandLine.arguments[1])!
        precondition(server.host == "127.0.0.1")
        try await ParseSwift.initialize(
            applicationId: "app", primaryKey: "primary", serverURL: server, cacheMemoryCapacity: 0, cacheDiskCapacity: 0)
        _ = try await User.signup(username: "reader", password: "test")
        try await runScenarios()
        try await runStories()
        """#

    let opening: String = ""

    private func handle(_ end: FamilyProgram.End) -> String { "try await \(end.object).\(end.name)" }

    func new(_ className: String, factory: String, name: String, link: (end: String, target: String)?) -> String {
        "try await \(call(factory, name: name, link: link)).save()"
    }

    func add(_ member: String, to end: FamilyProgram.End) -> String { handle(end) + ".add(\(member))" }
    func remove(_ member: String, from end: FamilyProgram.End) -> String { handle(end) + ".remove(\(member))" }

    func replace(_ end: FamilyProgram.End, with members: [String]) -> String {
        handle(end) + ".replace(with: [\(members.joined(separator: ", "))])"
    }

    func set(_ end: FamilyProgram.End, to target: String?) -> String {
        end.holdsKey
            ? "try await edit(\(end.object)) { $0.\(end.name) = \(target ?? "nil") }"
            : handle(end) + ".set(to: \(target ?? "nil"))"
    }

    func delete(_ object: String) -> String { "try await \(object).delete()" }
    func isStored(_ object: String) -> String { "await holds(\(object))" }

    func names(at end: FamilyProgram.End) -> String {
        guard !end.isToMany else { return handle(end) + ".all().compactMap(\\.name)" }
        return "await [\(end.object).fetch().\(end.name)\(end.holdsKey ? "?" : "").fetch()].compactMap { $0?.name }"
    }
}
