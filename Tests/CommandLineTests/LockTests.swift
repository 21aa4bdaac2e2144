import TestSupport
import Testing

struct LockTests {
    private let project: ScratchFolder
    private let lock: String = "relata lock Shop.relata.yaml"
    private let diff: String = "relata diff Shop.relata.yaml"

    init() throws {
        project = try .project()
    }

    @Test func lockingChangesNoOutputAndRepeatsNothing() async throws {
        try await project.expect(diff, printing: "no version has shipped")
        try await project.expect("relata generate Shop.*yaml; \(lock)", printing: "Shop.relata.lock: locked version 1")
        let before = try project.contents(of: ".")
        try await project.expect(
            "\(lock); \(diff); relata generate Shop.*yaml", printing: "since version 1", "Nothing stored has changed")
        #expect(try project.contents(of: ".") == before)
        try project.editSchema("{code: String}", to: "{code: String, note: \"String?\"}")
        try await project.expect("\(diff); \(lock)", printing: "safe: ", "note", "locked version 2")
    }

    @Test(arguments: [
        ("{code: {type: String, unique: true}}", "depends on the data: ", nil), ("{}", "lossy: ", "[data-loss]"),
        ("{code: String, value: Int}", "impossible: ", "[impossible-migration]"),
    ])
    func anUnsafeChangeFailsTheDiff(attributes: String, label: String, refusal: String?) async throws {
        try await project.expect("\(lock); cp Shop.relata.yaml Old.yaml; cp Shop.relata.lock kept")
        try project.editSchema("{code: String}", to: attributes)
        try await project.expect(diff, status: 1, printing: label)
        try await project.expect("relata diff Old.yaml Shop.relata.yaml", status: 1, printing: label)
        guard let refusal else { return }
        for command in ["lock", "validate", "generate"] {
            try await project.expect("relata \(command) Shop.relata.yaml", status: 1, printing: refusal)
        }
        try await project.expect("cmp kept Shop.relata.lock; test ! -e Generated")
    }

    @Test func theDiffFailsWhereATargetCannotMigrate() async throws {
        try await project.expect("\(lock); cp Shop.relata.yaml Old.yaml")
        try project.editSchema("total: Int", to: "total: Decimal")
        for command in [diff, "relata diff Old.yaml Shop.relata.yaml"] {
            try await project.expect(command, printing: "safe: ")
            try await project.expect(command + " --target objectbox", status: 1, printing: "[impossible-migration]")
        }
    }

    @Test func aDroppedPropertyIsLossyButCanBeLocked() async throws {
        try await project.expect(lock)
        try project.editSchema("{code: String}", to: "{}\ndropped: [Coupon.code]")
        try await project.expect(diff, status: 1, printing: "lossy: ")
        try await project.expect(lock, printing: "locked version 2")
    }

    @Test(arguments: ["", "<<<<<<< ours\n"])
    func aDamagedLockIsNeverTakenAsEmpty(text: String) async throws {
        try project.write(text, to: "Shop.relata.lock")
        try await project.expect("mkdir app; ln -s ../Shop.relata.yaml app/Link.relata.yaml")
        for command in ["lock", "diff", "validate", "generate", "report"] {
            try await project.expect(
                "relata \(command) app/*", status: 1, printing: "Shop.relata.lock:", "invalid-lock")
        }
        #expect(try project.text(at: "Shop.relata.lock") == text)
    }

    @Test func aLockIsCheckedForEveryListedTarget() async throws {
        try project.editSchema("total: Int", to: "total: Int32")
        try project.editSchema("classes:", to: "targets: [sqlite, objectbox]\nclasses:")
        try await project.expect("\(lock); cp Shop.relata.lock kept")
        try project.editSchema("Int32", to: "Int64")
        try await project.expect(lock + " -t sqlite", status: 1, printing: "ObjectBox cannot change a property's type")
        try project.editSchema(", objectbox", to: "")
        try await project.expect(lock + " -t objectbox", status: 1, printing: "ObjectBox cannot change")
        try await project.expect("cmp kept Shop.relata.lock; \(lock)", printing: "locked version 2")
    }
}
