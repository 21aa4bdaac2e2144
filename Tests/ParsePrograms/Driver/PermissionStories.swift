import Foundation
import ParseSwift

let permissionStories: [Story] =
    [
        withUsers("only its owner or a moderator changes a post", owners),
        withUsers("only its two users read a letter", letters),
        withUsers("a link changes nothing of another's", links),
        withUsers("a class can be written without being searched", blindWrites),
        withUsers("nobody makes themselves a moderator", roles),
    ]
    + (Driver.hasCloudCode
        ? [
            withUsers("nobody creates in another's name", forgery), withUsers("nobody changes an owner", takeover),
            withUsers("an open ACL lets nobody change another user", openAccount),
            withUsers("a cascade reaches only what was put under it", cascades),
        ] : [])

private func owners() async throws {
    let ada = try await Account.join("ada")
    var post = try await Post(text: "Mine", author: ada).save()
    post.text = "Edited"
    let edit = post
    func expectNoWrites() async throws {
        try await expect(edit.fetch().text, is: "Mine")
        try await expectRefusal("notFound") { try await edit.save() }
        try await expectRefusal("notFound") { try await edit.increment(\.likes) }
        try await expectRefusal("notFound") { try await edit.delete() }
        try await expectServerRefusal { _ = try await edit.operation.unset("rating").save() }
    }
    try await Account.logout()
    try await expectNoWrites()
    try await expectServerRefusal { _ = try await Post(text: "Nobody's", author: ada).create() }
    let bo = try await Account.join("bo")
    try await expectNoWrites()

    let moderator = try await Account.join("cy")
    try await Role.appoint(moderator)
    try await expect(post.save().fetch().text, is: "Edited")
    post.author = bo
    try await post.save()
    try await Post(text: "On her behalf", author: ada).save().delete()
    try await bo.signIn()
    try await post.delete()
}

private func letters() async throws {
    let bo = try await Account.join("bo")
    let ada = try await Account.join("ada")
    var letter = try await Letter(text: "Secret", sender: ada, recipient: bo).save()
    let id = letter.id
    let stamp = try await letter.stamps.add(Stamp())
    try await bo.signIn()
    try await expect(letter.stamps.all().map(\.id), is: [stamp.id])
    try await expect(letter.stamps.query().count(), is: 1)
    try await expect(Letter.query.all().map(\.text), is: ["Secret"])
    letter.text = "Changed"
    try await expectRefusal("notFound") { try await letter.save() }

    let cy = try await Account.join("cy")
    try await expectRefusal("notFound") { _ = try await letter.fetch() }
    try await expect(Letter.where { $0.sender == ada || $0.objectId == id }.count(), is: 0)
    if Driver.hasCloudCode {
        try await expectRefusal("permissionDenied") { _ = try await letter.stamps.all() }
        try await expectServerRefusal { _ = try await letter.stamps.query().count() }
    }
    // The SDK's own create links what its user cannot see.
    let bait = try await Letter(text: "Bait", sender: cy, quoted: Letter(objectId: id)).create()
    try await expect(Letter.query.including { $0.quoted }.all().map(\.quoted?.text), is: [nil])
    try await expect(Letter.where { $0.quoted.matches(Letter.where { $0.text == "Secret" }) }.count(), is: 0)
    try await bait.delete()

    try await Account.logout()
    try await expect(Letter.query.all().count, is: 0)
    try await expectRefusal("notFound") { _ = try await letter.fetch() }
}

private func links() async throws {
    let ada = try await Account.join("ada")
    let hers = try await Post(text: "Hers", author: ada, attachment: Attachment(uploader: ada)).save()
    let remark = try await hers.remarks.add(Remark(text: "Hers too", author: ada, post: hers))
    let loose = try await Attachment(uploader: ada).save()

    let bo = try await Account.join("bo")
    let his = try await Post(text: "His", author: bo, attachment: loose).save()
    try await expectRefusal("notFound") { try await bo.posts.add(hers) }
    try await expectRefusal("notFound") { try await his.remarks.add(remark) }
    try await expectRefusal("notFound") { try await hers.remarks.remove(remark) }
    try await expectRefusal("notFound") { try await Post(text: "", author: bo, attachment: hers.attachment).save() }
    if Driver.hasCloudCode {
        try await expectRefusal("permissionDenied") { try await his.delete() }
    } else {
        try? await his.delete()
    }
    try await expect(loose.fetch().uploader?.id, is: ada.id)

    let reply = try await hers.remarks.add(Remark(text: "A reply", author: bo, post: hers))
    try await expect(Set(hers.remarks.all().map(\.id)), is: [remark.id, reply.id])
}

private func blindWrites() async throws {
    let ada = try await Account.join("ada")
    let post = try await Post(text: "Rude", author: ada).save()
    let complaint = try await Complaint(number: 1, post: post).save()
    try await expectRefusal("permissionDenied") { _ = try await complaint.fetch() }
    try await expectRefusal("permissionDenied") { try await complaint.delete() }
    if Driver.hasCloudCode { try await expectRefusal("uniqueViolation") { try await Complaint(number: 1).save() } }
    try await post.delete()

    var invitation = try await Invitation(seat: 1).save()
    try await expectRefusal("misuse") { try await invitation.increment(\.seat) }
    invitation.seat = 2
    try await expect(invitation.save().fetch().seat, is: 2)
    try await expectServerRefusal { _ = try await Invitation.query.find() }
    try await invitation.delete()
    try await expectRefusal("notFound") { _ = try await invitation.fetch() }

    try await Role.appoint(Account.join("cy"))
    try await expect(complaint.fetch().number, is: 1)
}

private func roles() async throws {
    let ada = try await Account.join("ada")
    try await expectServerRefusal { _ = try await Role(name: "Another", acl: .readOnly).save() }
    var open = ParseACL.readOnly
    open.publicWrite = true
    let role = try await Role(name: "Open", acl: open).save(options: [.usePrimaryKey])
    try await expectServerRefusal { _ = try await role.operation.addRelation("users", objects: [ada]).save() }
}

private func forgery() async throws {
    let ada = try await Account.join("ada")
    let bo = try await Account.join("bo")
    try await expectRefusal("permissionDenied") { try await Post(text: "Forged", author: ada).save() }
    try await expectRefusal("permissionDenied") { try await ada.posts.add(Post(text: "Forged", author: ada)) }
    try await expectRefusal("permissionDenied") { try await Letter(text: "", sender: ada, recipient: bo).save() }
    try await expectRefusal("permissionDenied") { try await Letter(text: "From nobody", recipient: ada).save() }
    try await expectServerRefusal { _ = try await Post(text: "Forged", author: ada).create() }
    try await Post(text: "Imported", author: ada).save(options: [.usePrimaryKey])
}

private func takeover() async throws {
    let (bo, cy) = (try await Account.join("bo"), try await Account.join("cy"))
    let ada = try await Account.join("ada")
    let post = try await Post(text: "Hers", author: ada).save()
    try await expectRefusal("permissionDenied") { try await bo.posts.add(post) }
    var letter = try await Letter(text: "Misaddressed", sender: ada, recipient: bo).save()
    letter.recipient = cy
    letter = try await letter.save()
    letter.sender = nil
    try await expectRefusal("permissionDenied") { try await letter.save() }

    var wiki = try await Wiki(text: "Shared", founder: ada).save()
    try await wiki.editors.add(bo)
    try await bo.signIn()
    wiki.text = "Improved"
    wiki = try await wiki.save()
    try await expectRefusal("notFound") { try await wiki.delete() }
    wiki.founder = bo
    try await expectRefusal("permissionDenied") { try await wiki.save() }
}

private func openAccount() async throws {
    var ada = try await Account.join("ada")
    ada.ACL = .readOnly
    ada.ACL?.publicWrite = true
    ada = try await ada.save()
    _ = try await Account.join("bo")
    ada.nickname = "Forged"
    try await expectRefusal("permissionDenied") { try await ada.save() }
    try await expectRefusal("permissionDenied") { try await ada.delete() }
}

private func cascades() async throws {
    let bo = try await Account.join("bo")
    let ada = try await Account.join("ada")
    let hers = try await Post(text: "Hers", author: ada).save()
    let wiki = try await Wiki(text: "Shared", founder: ada).save()
    try await wiki.editors.add(bo)

    // An editor may not delete the wiki, and so may not hang it on a post that he can delete.
    try await bo.signIn()
    let his = try await Post(text: "His", author: bo).save()
    try await expectRefusal("permissionDenied") { try await his.wikis.add(wiki) }
    let reply = try await Remark(text: "A reply", author: bo, post: hers).save()

    try await ada.signIn()
    try await hers.wikis.add(wiki)
    try await hers.delete()
    try await expectRefusal("notFound") { _ = try await reply.fetch() }
    try await expectRefusal("notFound") { _ = try await wiki.fetch() }
}
