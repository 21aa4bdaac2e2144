import Testing

@testable import RelataYAML

struct LibraryLoadingTests {
    @Test func goesOnToTheNextPlace() {
        #expect(throws: Never.self) { _ = try LibYAML(searching: ["/no/such/libyaml"] + LibYAML.places) }
    }

    @Test func saysWhatToInstall() throws {
        let error = try #require(throws: YAMLError.self) { _ = try LibYAML(searching: ["/no/such/libyaml"]) }
        #expect(error.message.contains("/no/such/libyaml") && error.help.contains("brew install libyaml"))
    }
}
