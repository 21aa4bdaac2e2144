import RelataSQLite
import Testing

/// Expects a ``StoreError``, and returns its description.
///
/// - Parameter subject: The class and properties that it must name, as `School` or `Book.title,year`.
@discardableResult
func expect<Result>(
    _ code: StoreError.Code, _ subject: String? = nil, sourceLocation: SourceLocation = #_sourceLocation,
    _ body: () throws -> Result
) -> String {
    guard let error = #expect(throws: StoreError.self, sourceLocation: sourceLocation, performing: { _ = try body() })
    else { return "" }
    #expect(error.code == code, "\(error)", sourceLocation: sourceLocation)
    if let subject {
        let named = [error.className ?? "", error.propertyNames.joined(separator: ",")].filter { !$0.isEmpty }
        #expect(named.joined(separator: ".") == subject, "\(error)", sourceLocation: sourceLocation)
    }
    return error.description
}

/// Waits for what another thread is to bring about. Only a fault can use up its patience.
func eventually(
    isolation: isolated (any Actor)? = #isolation, sourceLocation: SourceLocation = #_sourceLocation,
    _ condition: () throws -> Bool
) async throws {
    for _ in 0..<12_000 {
        if try condition() { return }
        try await Task.sleep(for: .milliseconds(10))
    }
    Issue.record("it never came about", sourceLocation: sourceLocation)
}
