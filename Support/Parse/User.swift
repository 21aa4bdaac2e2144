import Foundation
import ParseSwift

// MARK: - Users

nonisolated extension SchemaStore {
    /// The class of the schema that is the server's `_User`. Logging in and out are the SDK's own.
    public nonisolated protocol UserObject: Object, ParseSwift.ParseUser {}
}

// The SDK has its own form of each of these for a user, which would otherwise tie with the schema's.
nonisolated extension SchemaStore.UserObject {
    /// Creates the user and signs in, with the checks of `save`. An anonymous user who is signed in becomes this one.
    ///
    /// Unless it has an `ACL`, whoever may read the class can see the user.
    @discardableResult
    public func signup(options: ParseSwift.API.Options = []) async throws -> Self {
        var user = withReadableACL
        guard username?.isEmpty == false, password?.isEmpty == false else {
            throw SchemaStore.Error(.missingValue, "a new \(Self.self) needs a username and a password")
        }
        guard let current = try? await Self.current() else {
            user = try await SchemaStore.Saving(options).preparing(user)
            return try await SchemaStore.translating("sign up") { try await user.signUpBySDK(options) }
        }
        // The SDK would give the present account this name and password.
        guard await current.anonymous.isLinked() else {
            throw SchemaStore.Error(.misuse, "cannot sign up while a user is signed in; log out first")
        }
        user = try await SchemaStore.Saving(options).preparing(user)
        (user.objectId, user.createdAt, user.authData) = (current.objectId, current.createdAt, current.authData)
        _ = try await SchemaStore.translating("sign up") { try await user.signUpBySDK(options) }
        return try await Self.refreshedCurrent(options)
    }

    /// Signs up a user who has nothing else.
    @discardableResult
    public static func signup(
        username: Swift.String, password: Swift.String, options: ParseSwift.API.Options = []
    ) async throws -> Self {
        var user = Self()
        (user.username, user.password) = (username, password)
        return try await user.signup(options: options)
    }

    /// Saves as any object does, and keeps `current()` up to date. A new user is created, but not signed in.
    @discardableResult
    public func save(options: ParseSwift.API.Options) async throws -> Self {
        try await [self].saveAll(options: options)[0]
    }

    /// Saves with the default options.
    @discardableResult
    public func save() async throws -> Self {
        try await save(options: [])
    }

    /// Deletes the user by the schema's delete rules, and logs out if it is the one who is signed in.
    public func delete(options: ParseSwift.API.Options) async throws {
        try await [self].deleteAll(options: options)
    }

    /// Deletes with the default options.
    public func delete() async throws {
        try await delete(options: [])
    }

    /// The user as the server has it now. For the one who is signed in, that becomes `current()` too.
    public func fetch(includeKeys: [Swift.String]? = nil, options: ParseSwift.API.Options = []) async throws -> Self {
        let user = try await fetchByQuery(includeKeys: includeKeys, options: options)
        if (try? await Self.current())?.hasSameObjectId(as: user) == true {
            _ = try? await Self.refreshedCurrent(options)
        }
        return user
    }

    /// Fetches with the default options.
    public func fetch() async throws -> Self {
        try await fetch(includeKeys: nil, options: [])
    }

    /// This user, with the values of `object` for the properties that it neither has nor has cleared.
    public func merge(with object: Self) throws -> Self {
        try mergeProperties(with: object)
    }

    /// The server would let nobody else read a new user, whatever the schema's permissions say.
    fileprivate var withReadableACL: Self {
        guard ACL == nil, !isSaved else { return self }
        var (user, acl) = (self, ParseSwift.ParseACL())
        acl.publicRead = true
        user.ACL = acl
        return user
    }

    fileprivate static func refreshedCurrent(_ options: ParseSwift.API.Options) async throws -> Self {
        try await become(sessionToken: sessionToken(), options: options)
    }
}

nonisolated extension Swift.Sequence where Element: SchemaStore.UserObject {
    /// Saves every user as `save()` does, and returns them in the same order. A failed item throws.
    @discardableResult
    public func saveAll(options: ParseSwift.API.Options = []) async throws -> [Element] {
        let current = try? await Element.current()
        var newPassword: Swift.String?
        let users = map { user in
            var user = user.withReadableACL
            // A new password ends the session, and only the SDK can take up the next one.
            if let password = user.password, current?.hasSameObjectId(as: user) == true {
                (newPassword, user.password) = (password, nil)
            }
            // The SDK sets it to nil after logging in, which is no edit.
            if user.password == nil { user._edits.keys.remove("password") }
            return user
        }
        let saved = try await SchemaStore.Saving(options).save(users).map { user in
            var user = user
            (user.password, user._edits) = (nil, .init())
            return user
        }
        guard let current, saved.contains(where: current.hasSameObjectId) else { return saved }
        if let newPassword {
            var change = current.mergeable
            change.password = newPassword
            try await SchemaStore.translating("change a password") { try await change.replaceBySDK(options) }
        }
        // The save has succeeded, even if this user may not be read.
        _ = try? await Element.refreshedCurrent(options)
        return saved
    }

    /// Deletes every user as `delete()` does. A failed item throws.
    public func deleteAll(options: ParseSwift.API.Options = []) async throws {
        try await SchemaStore.Client(options).delete(map { try $0.savedID() }, of: Element.self)
    }
}

nonisolated extension ParseSwift.ParseUser {
    fileprivate func signUpBySDK(_ options: ParseSwift.API.Options) async throws -> Self {
        try await signup(options: options)
    }

    fileprivate func replaceBySDK(_ options: ParseSwift.API.Options) async throws {
        try await replace(options: options)
    }
}
