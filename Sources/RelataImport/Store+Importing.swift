import Dispatch
@_spi(Import) import RelataSQLite
import RelataSources

extension Store {
    /// Opens the database at `path`. The first time, it brings the rows of `source` across, all of them or none.
    ///
    /// Afterwards, and if there is no source, it just opens. The source is never changed or deleted.
    public init(path: String, options: StoreOptions = StoreOptions(), importing source: ImportSource) throws {
        try self.init(path: path, options: options.importing(with: Importer(source) { _ in }))
    }

    /// The same on a thread of its own. Cancelling the task stops an import, and leaves it for the next opening.
    ///
    /// `progress` gets the part of the rows that have arrived, from 0 to 1, on that thread.
    public init(
        path: String, options: StoreOptions = StoreOptions(), importing source: ImportSource,
        progress: @escaping @Sendable (Double) -> Void = { _ in }
    ) async throws {
        let cancellation = DispatchSemaphore(value: 0)
        let importer = Importer(source) { fraction in
            guard cancellation.wait(timeout: .now()) == .timedOut else { throw CancellationError() }
            progress(fraction)
        }
        self = try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                DispatchQueue(label: "relata.import").async {
                    continuation.resume(
                        with: Result { try Self(path: path, options: options.importing(with: importer)) })
                }
            }
        } onCancel: {
            cancellation.signal()
        }
    }

    /// What the file's import has brought across, or nil if it has had none.
    public var importReport: ImportReport? {
        get throws { try read { try ImportReport(in: $0) } }
    }
}

extension Importer {
    fileprivate init(_ source: ImportSource, progress: @escaping @Sendable (Double) throws -> Void) {
        self.init(
            hasSource: {
                try explainingFailures {
                    guard !source.path.isEmpty, !source.path.utf8.contains(0) else {
                        throw SourceError("\(source.path.debugDescription) is not the path of a file")
                    }
                    // SQLite leaves an empty file for a database that has never been written.
                    return try Files.state(of: source.path)?.size ?? 0 > 0
                }
            },
            fill: { destination in try explainingFailures { try source.copy(to: destination, progress: progress) } })
    }
}

private func explainingFailures<Result>(_ body: () throws -> Result) throws -> Result {
    do {
        return try body()
    } catch let error as SourceError {
        throw StoreError.importFailed(error.description)
    }
}
