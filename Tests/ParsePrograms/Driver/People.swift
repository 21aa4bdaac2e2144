import Foundation
import ParseSwift

extension Account {
    /// Signs up a new user, who is then signed in. The password is the name.
    static func join(_ name: String) async throws -> Account {
        try? await logout()
        let username = "\(name)-\(UUID().uuidString.prefix(8))"
        return try await Account(username: username, password: username, email: "\(username)@example.com").signup()
    }

    func signIn() async throws {
        try? await Self.logout()
        try await Self.login(username: username, password: username ?? "")
    }
}

/// A story after which the driver's own user is signed in again.
func withUsers(_ title: String, _ run: @escaping @Sendable () async throws -> Void) -> Story {
    (
        title,
        {
            var problem: (any Swift.Error)?
            do { try await run() } catch { problem = error }
            try? await Account.logout()
            try await Driver.connect()
            if let problem { throw problem }
        }
    )
}

struct Role: ParseRole {
    typealias RoleUser = Account

    var objectId: String?
    var createdAt: Date?
    var updatedAt: Date?
    // swift-format-ignore: AlwaysUseLowerCamelCase
    var ACL: ParseACL?
    var originalData: Data?
    var name: String?

    /// Makes `user` a moderator by way of another role, which the role Moderator includes.
    static func appoint(_ user: Account) async throws {
        let primary: API.Options = [.usePrimaryKey]
        let present = try await query("name" == "Moderator").find(options: primary).first
        let moderator =
            if let present { present } else { try await Role(name: "Moderator", acl: .readOnly).save(options: primary) }
        let deputy = try await Role(name: "Deputy \(user.id)", acl: .readOnly).save(options: primary)
        try await deputy.operation.addRelation("users", objects: [user]).save(options: primary)
        try await moderator.operation.addRelation("roles", objects: [deputy]).save(options: primary)
    }
}

/// Expects the server to refuse a request that goes around the generated code.
func expectServerRefusal(file: String = #fileID, line: Int = #line, of body: () async throws -> Void) async throws {
    let writes = try await Meter.now.writes
    do {
        try await body()
    } catch let error as ParseError where [101, 119, 206].contains(error.code.rawValue) {
        return try await expect(Meter.now.writes, is: writes, file: file, line: line)
    }
    throw Failure("it was not refused", file: file, line: line)
}
