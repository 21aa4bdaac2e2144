import Foundation
import ParseSwift

let userStories: [Story] = [
    withUsers("a user signs up, logs in, and edits a profile", profile),
    withUsers("a user sees another's profile, but not the email", othersProfile),
    withUsers("a sign-up is checked, and replaces nobody", checkedSignUp),
    withUsers("an anonymous user keeps what is theirs on signing up", anonymousSignUp),
    withUsers("a user who leaves takes their posts along", leaving),
]

private func profile() async throws {
    var ada = try await Account.join("ada")
    try expect([ada.karma, try await Account.current().karma], is: [1, 1])
    try expect([ada.password, try await Account.current().password], is: [nil, nil])
    try await ada.signIn()

    ada = try await Account.current()
    ada.nickname = "Countess \(ada.id)"
    ada.pinned = Wiki(text: "Engines", founder: ada)
    ada = try await ada.save()
    try await expect(Account.current().nickname, is: ada.nickname)
    try await expect(
        Account.where { $0.objectId == ada.id }.including { $0.pinned }.first().pinned?.text, is: "Engines")

    try await ada.increment(\.karma)
    try await expect([ada.fetch().karma, Account.current().karma], is: [2, 2])

    ada.nickname = nil
    ada.password = "another"
    ada = try await ada.save()
    try expect(
        [ada.password, try await ada.fetch().nickname, try await Account.current().nickname], is: [nil, nil, nil])
    try await Account.logout()
    try await expect(Account.login(username: ada.username, password: "another").email, is: ada.email)
}

private func othersProfile() async throws {
    var ada = try await Account.join("ada")
    let post = try await ada.posts.add(Post(text: "Hello", author: ada))
    try await expect(ada.fetch().email, is: ada.email)

    _ = try await Account.join("bo")
    let seen = try await Post.where { $0.objectId == post.id }.including { $0.author }.first().author
    try expect([seen?.username, seen?.email, try await ada.fetch().email], is: [ada.username, nil, nil])
    try await expectServerRefusal { _ = try await Account.where { $0.email == ada.email ?? "" }.find() }
    if Driver.hasCloudCode {
        try await expectRefusal("permissionDenied") {
            _ = try await Account.where { $0.email.hasPrefix("a") || $0.karma == 9 }.all()
        }
        try await expectServerRefusal { _ = try await Account.query.order { $0.email.descending }.find() }
        let guess = Account.where { $0.karma > 0 && ($0.email.hasPrefix("a") || $0.karma == 9) }
        // The fake runs no trigger for a subquery.
        if Driver.hasRealServer {
            try await expectServerRefusal { _ = try await Post.where { $0.author.matches(guess) }.find() }
        }
    }
    ada.nickname = "Forged"
    try await expectRefusal("notFound", "permissionDenied") { try await ada.save() }
    try await expectRefusal("notFound", "permissionDenied") { try await ada.delete() }
    try await expect(post.fetch().text, is: "Hello")

    try await Account.logout()
    try await expectRefusal("permissionDenied") { _ = try await ada.fetch() }
    try await expectRefusal("permissionDenied") { try await ada.save() }
}

private func checkedSignUp() async throws {
    var ada = try await Account.join("ada")
    ada.nickname = "Taken \(ada.id)"
    try await ada.save()
    try await expectRefusal("misuse") { try await Account.signup(username: "second", password: "second") }
    try await ada.signIn()

    try await Account.logout()
    var hermit = Account(username: "hermit", password: "hermit")
    hermit.ACL = ParseACL()
    hermit = try await hermit.signup()
    try await expect(hermit.fetch().username, is: "hermit")
    try await ada.signIn()
    try await expectRefusal("notFound") { _ = try await hermit.fetch() }

    try await Account.logout()
    try await expectRefusal("missingValue") { try await Account(username: "no password").signup() }
    guard Driver.hasCloudCode else { return }
    try await expectRefusal("uniqueViolation") {
        try await Account(username: "twin", password: "twin", nickname: ada.nickname).signup()
    }
}

private func anonymousSignUp() async throws {
    try await Account.logout()
    let guest = try await Account.anonymous.login()
    let post = try await Post(text: "Before", author: guest).save()
    let name = "guest-\(guest.id)"
    let member = try await Account(username: name, password: name, nickname: name).signup()
    try expect([member.objectId, member.nickname], is: [guest.objectId, name])
    try await member.signIn()
    try await expect(member.posts.all().map(\.id), is: [post.id])
}

private func leaving() async throws {
    let bo = try await Account.join("bo")
    let ada = try await Account.join("ada")
    let post = try await Post(text: "Mine", author: ada).save()
    try await post.remarks.add(Remark(text: "Also mine", author: ada, post: post))
    let letter = try await Letter(text: "Goodbye", sender: ada, recipient: bo).save()

    try await ada.delete()
    try expect((try? await Account.current()) == nil, is: true)
    try await bo.signIn()
    try await expectRefusal("notFound") { _ = try await ada.fetch() }
    try await expectRefusal("notFound") { _ = try await post.fetch() }
    try await expect(Remark.where { $0.post == post }.count(), is: 0)
    try await expect(letter.fetch().sender, is: nil)
}
