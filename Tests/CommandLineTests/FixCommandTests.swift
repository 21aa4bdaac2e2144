import Foundation
import TestSupport
import Testing

struct FixCommandTests {
    @Test func checkPrintsThePatchThatFixApplies() async throws {
        let project = try ScratchFolder.project()
        let right = try project.text(at: ScratchFolder.schema)
        try await project.expect("relata fix Shop.relata.yaml --check", printing: "nothing to fix")
        try project.editSchema("total: Int", to: "total: Integer")
        try project.editSchema("inverse: customer", to: "invers: custommer")
        let wrong = try project.text(at: ScratchFolder.schema)

        let patch = try await project.expect("relata fix Shop.relata.yaml --check", status: 1).output
        #expect(try project.text(at: ScratchFolder.schema) == wrong)
        try await project.expect(
            "ln -s Shop.relata.yaml Link.relata.yaml; relata fix Link.relata.yaml; test -L Link.relata.yaml",
            printing: "Link.relata.yaml:9: fixed: Change 'Integer' to 'Int'")
        #expect(try project.text(at: ScratchFolder.schema) == right)

        try project.write(wrong, to: ScratchFolder.schema)
        try project.write(patch, to: "patch")
        try await project.expect("patch -p0 <patch")
        #expect(try project.text(at: ScratchFolder.schema) == right)
    }

    @Test func theChoicesAreListed() async throws {
        let project = try ScratchFolder.project()
        try project.editSchema(", deleteRule: cascade", to: "")
        let before = try project.contents(of: ".")
        try await project.expect(
            "relata fix Shop.relata.yaml", status: 1, printing: "[unsafe-nullify]",
            "choice: Give 'Customer.purchases' 'deleteRule: deny'")
        #expect(try project.contents(of: ".") == before)
        try await project.expect(
            "relata validate Shop.relata.yaml --format json", status: 1, printing: "\"isAutomatic\": false",
            "\"text\": \", deleteRule: deny\"")
    }

    @Test(arguments: [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian])
    func theEncodingStays(encoding: String.Encoding) async throws {
        func bytes(_ type: String) -> Data? {
            "\u{FEFF}# 😀\r\nclasses: {A: {doc: é😀, attributes: {a: \(type)}}}\r\n".data(using: encoding)
        }
        let folder = try ScratchFolder()
        let file = folder.url.appendingPathComponent("A.relata.yaml")
        try #require(bytes("Strng")).write(to: file)
        try await folder.expect("relata fix A.relata.yaml")
        #expect(try Data(contentsOf: file) == bytes("String"))
    }
}
