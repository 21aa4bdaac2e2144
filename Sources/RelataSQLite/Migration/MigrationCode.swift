/// What a migration needs of the generated store besides its layouts.
struct MigrationCode: Sendable {
    var steps: [String: @Sendable (Migrator) throws -> Void] = [:]
    var checkedModels: [any Model.Type] = []

    func run(step name: String, on connection: Connection) throws {
        guard let step = steps[name] else {
            throw StoreError(.misuse, "the store lacks the step '\(name)'; compile all of the generated files")
        }
        do {
            try lend(Migrator(connection), to: step)
        } catch let error as StoreError {
            throw StoreError(
                error.code, "in the step '\(name)', \(try explained(error, on: connection))",
                className: error.className,
                properties: error.propertyNames, sqliteCode: error.sqliteCode)
        }
    }

    /// SQLite names only the column where a step runs into a view or trigger that uses a removed one.
    private func explained(_ error: StoreError, on connection: Connection) throws -> String {
        guard error.description.contains(OwnObject.droppedPrefix) else { return error.description }
        let users = try OwnObject.all(besides: [], on: connection).compactMap { object in
            object.type == "table"
                ? nil : OwnObject.useOfDropped(in: object.sql).map { "\(object) must be dropped first: \($0)" }
        }
        return users.isEmpty ? error.description : users.joined(separator: "; ")
    }

    /// Holds the stored objects against the constraints that have been tightened since `version`, or with nil all.
    ///
    /// It goes by today's models, so it runs last, when a later step has had its chance to mend the data.
    func checkConstraints(after version: Int?, on connection: Connection) throws {
        for model in checkedModels { try check(model, after: version, on: connection) }
    }

    private func check<Object: Model>(_: Object.Type, after version: Int?, on connection: Connection) throws {
        let names = Set(
            version.map { version in Array(Object._checkedIn.filter { $0.value > version }.keys) } ?? Object._properties
        )
        guard !names.isEmpty else { return }
        let plan = try connection.plan(for: Object.self)
        let statement = try connection.start(Object.all.selection, columnsOf: plan)
        defer { connection.finish(statement) }
        while try connection.step(statement) {
            // What an own type refuses was unreadable before too, and must not lock the user out of the rest.
            guard let object = try? plan.decode(statement) as Object else { continue }
            do {
                try Object._validate(object, where: names.contains)
            } catch let error as StoreError {
                throw StoreError(
                    .migrationFailed, "in \(Object._name) \(object.rowID.rawValue), \(error)",
                    className: error.className, properties: error.propertyNames)
            }
        }
    }
}

extension MigrationCode {
    init(of store: (some Store).Type) {
        self.init(steps: store._steps, checkedModels: store._checkedModels)
    }
}
