import Foundation
import RelataSchema
import TestSupport
import Testing

@testable import RelataGenerator
@testable import RelataKit

struct ParseAccessTests {
    private static let classes: String = """
        classes:
          Account: {attributes: {nickname: String?}}
          Tag: {}
          Note: {relations: {author: Account, tag: Tag?, readers: [Account]}}

        """

    private static func schema(_ settings: String, classes: String = classes) -> String {
        classes + "\ntargets: {parse: {\(settings)}}\n"
    }

    /// The class-level permissions of each class, as compact JSON by operation.
    private func permissions(_ yaml: String) throws -> [String: [String: String]] {
        let code = try Generator(schema: yaml).generate(for: .parse)
        let text = try #require(code.files.first { $0.name.hasSuffix(".json") }).contents
        let file = try #require(JSONSerialization.jsonObject(with: Data(text.utf8)) as? [String: Any])
        var permissions: [String: [String: String]] = [:]
        for definition in try #require(file["definitions"] as? [[String: Any]]) {
            let operations = try #require(definition["classLevelPermissions"] as? [String: Any])
            permissions[try #require(definition["className"] as? String)] = try operations.mapValues {
                String(decoding: try JSONSerialization.data(withJSONObject: $0, options: .sortedKeys), as: UTF8.self)
            }
        }
        return permissions
    }

    @Test(arguments: [
        ("user: Acount", "unknown-type", "no class 'Acount'", "did you mean 'Account'?"),
        ("permissions: {Notes: public}", "unknown-type", "no class 'Notes'", "did you mean 'Note'?"),
        ("permissions: {read: public}", "unknown-type", "no class 'read'", "'default: {read: public}'"),
        ("permissions: {Note: 'owner:author'}", "invalid-value", "no class is the server's user", "'user: Account'"),
        ("user: Account, permissions: {Note: 'owner:writer'}", "invalid-value", "no relation", "'owner:author'"),
        ("user: Account, permissions: {Note: 'owner:tag'}", "invalid-value", "does not lead to", "'Account'"),
        ("user: Account, permissions: {Note: 'owner:readers'}", "invalid-value", "a pointer or an array", "ordered"),
        (
            "user: Account, permissions: {default: 'owner:author', Account: public}", "invalid-value",
            "cannot apply to 'Tag'", "permissions of its own"
        ),
    ])
    func aMistakeIsOneError(settings: String, code: String, message: String, help: String) {
        let found = Generator(schema: Self.schema(settings)).validate(for: .parse)
        #expect(found.map(\.code) == [code], "\(found)")
        #expect(
            found.allSatisfy { $0.isError && $0.message.contains(message) && $0.help?.contains(help) == true },
            "\(found)")
    }

    @Test(arguments: [
        ("password: String", false), ("email: Int", false), ("emailVerified: Bool", false),
        ("login: {type: String, storedAs: username}", false), ("email: {type: String, storedAs: address}", false),
        ("username: String, email: String?", true),
    ])
    func aUserSharesOnlyItsNameAndEmailWithTheServer(attributes: String, isValid: Bool) {
        let yaml = Self.schema("user: User", classes: "classes: {User: {attributes: {\(attributes)}}}")
        #expect(Generator(schema: yaml).validate(for: .parse).map(\.code) == (isValid ? [] : ["reserved-name"]))
        #expect(Generator(schema: yaml).validate(for: .sqlite).isEmpty)
    }

    @Test func anOperationOverridesItsGroupWhichOverridesTheDefault() throws {
        let found = try permissions(
            Self.schema(
                """
                user: Account, rename: {Note: Memo, Note.author: writer, Account: Member}, permissions: {
                  default: {read: public, write: primaryKey},
                  Note: {write: ["owner:author", "role:Chief Editor"], delete: [authenticated, "owner:author"]}}
                """))
        #expect(found["Tag"]?["find"] == #"{"*":true}"# && found["Tag"]?["update"] == "{}")
        #expect(found["Memo"]?["get"] == #"{"*":true}"#)
        #expect(found["Memo"]?["update"] == #"{"pointerFields":["writer"],"role:Chief Editor":true}"#)
        #expect(found["Memo"]?["create"] == #"{"requiresAuthentication":true}"#)
        #expect(found["Memo"]?["delete"] == #"{"requiresAuthentication":true}"#)
        #expect(found["_User"]?["protectedFields"] == #"{"*":["email"]}"#)
        #expect(found["_Role"]?["create"] == "{}" && found["_Role"]?["update"] == "{}")
    }

    @Test(arguments: [
        ("primaryKey", #"{"*":true}"#), ("{Account: authenticated}", #"{"*":true}"#),
        ("{Account: {write: primaryKey}}", "{}"),
        ("{Account: {create: authenticated}}", #"{"requiresAuthentication":true}"#),
    ])
    func onlyTheUsersOwnEntryClosesSignUp(given: String, expected: String) throws {
        let found = try permissions(Self.schema("user: Account, permissions: \(given)"))
        #expect(found["_User"]?["create"] == expected)
        #expect(found["_Role"] == nil)
    }

    @Test func aClassThatOthersCanChangeUnseenWarns() {
        let found = Generator(schema: Self.schema("user: Account, permissions: {Note: {read: 'owner:author'}}"))
            .validate(for: .parse)
        #expect(
            found.map { [$0.code, $0.help] } == [
                ["limited-on-target", #"limit 'write' too, as in 'write: ["owner:author"]'"#]
            ])
    }

    @Test func theReportInventsNoPermission() throws {
        let versions = try Versions([Self.schema("user: Account, permissions: {Note: 'owner:writer'}")])
        let report = try #require(versions.compilation.relationReport)
        #expect(report.contains("no relation 'writer'") && !report.contains("primaryKey"))
    }

    @Test func aLockedUserStaysTheUser() throws {
        let first = Self.schema("user: Account")
        let lock = try #require(try ShippedVersions.lock(after: [first]))
        #expect(lock.contains("requires: [parse-user]") && lock.contains("parse: {user: Account}"))
        func codes(_ yaml: String) -> [String] { Generator(schema: yaml, lock: lock).validate(for: .parse).map(\.code) }
        #expect(codes(first) == [])
        #expect(codes(Self.schema("")) == ["impossible-migration"])
        #expect(codes(Self.schema("user: Tag")) == ["impossible-migration"])
        let renamed = first.replacingOccurrences(of: "Account", with: "Member")
            .replacingOccurrences(of: "Member: {", with: "Member: {renamedFrom: Account, ")
        #expect(codes(renamed) == [])
        let layout = try Generator(schema: first, lock: lock).generate(for: .sqlite).files.map(\.contents).joined()
        #expect(!layout.contains("parse-user"))
    }

    @Test func aLockedClassThatBecomesTheUserWarns() throws {
        let found = try Versions([Self.schema(""), Self.schema("user: Account")]).generator.validate(for: .parse)
        #expect(found.map { [$0.code, "\($0.isError)"] } == [["limited-on-target", "false"]])
    }

    @Test func theReportSaysWhoMayDoWhat() throws {
        let report = try #require(Versions([Repository.text(at: ParsePaths.forum)]).compilation.relationReport)
        let rows = report.split(separator: "\n").map { $0.split(separator: " ").joined(separator: " ") }
        let expected = [
            "Account create public the server",
            "Account see the email that user the server; against guessing by search, Cloud Code",
            "Post create owner:author, role:Moderator Cloud Code; without it, any signed-in user may",
            "Post update, delete owner:author, role:Moderator the server",
            "Post change author who has its rights anyway Cloud Code",
            "Complaint update, delete primaryKey the server",
        ]
        #expect(expected.filter { !rows.contains($0) } == [])
    }

    @Test func theReleasedDefinitionsTemplateOpensNothing() throws {
        let generator = Generator(schema: Self.schema("user: Account, permissions: {default: public, Tag: primaryKey}"))
        let code = try generator.generate(for: .parse, templates: Release.first.templates)
        #expect(code.warnings.contains { $0.message.contains("permissions for each class") })
        #expect(try #require(code.files.first { $0.name.hasSuffix(".json") }).contents.contains(#""*""#) == false)
    }

    @Test(.enabled(if: Subprocess.isInstalled("node"), "needs Node"))
    func cloudCodeChecksOwners() async throws {
        let folder = try ScratchFolder()
        try Generator(schema: Repository.text(at: ParsePaths.forum)).generate(for: .parse).write(
            to: folder.path("Forum"))
        let run = try await Subprocess.run([
            "node", "--test-reporter=tap", "\(ParsePaths.programs)/Server/permission-tests.js",
            folder.path("Forum/Forum"),
        ])
        withExtendedLifetime(folder) {}
        #expect(run.status == 0 && run.output.contains("# pass 4"), "\(run)")
    }
}
