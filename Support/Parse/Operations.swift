import Foundation
import ParseSwift

// MARK: - Atomic edits

// The server makes each of these in one step, so two clients lose nothing of each other's. This copy stays as it is.
nonisolated extension SchemaStore.Object {
    /// Adds `amount` to a number on the server. Nil counts as 0.
    public func increment<Value: Swift.SignedNumeric>(
        _ field: Swift.KeyPath<Fields, SchemaStore.SortableField<Value>>, by amount: Value = 1,
        options: ParseSwift.API.Options = []
    ) async throws {
        let key = Self.fields[keyPath: field].key
        guard !Self._uniqueKeys.contains(where: { $0.contains(key) }) else {
            throw SchemaStore.Error(.misuse, "cannot increment '\(key)', as it is part of a unique key; use save")
        }
        try await apply("Increment", to: key, with: ("amount", SchemaStore.Stored(amount)), options: options)
    }

    /// Appends to an array on the server those of `elements` that it lacks.
    public func addUnique<Element>(
        _ elements: [Element], to field: Swift.KeyPath<Fields, SchemaStore.Field<[Element]>>,
        options: ParseSwift.API.Options = []
    ) async throws {
        try await apply("AddUnique", to: Self.fields[keyPath: field].key, elements: elements, options: options)
    }

    /// Takes every occurrence of `elements` out of an array on the server.
    public func removeAll<Element>(
        _ elements: [Element], from field: Swift.KeyPath<Fields, SchemaStore.Field<[Element]>>,
        options: ParseSwift.API.Options = []
    ) async throws {
        try await apply("Remove", to: Self.fields[keyPath: field].key, elements: elements, options: options)
    }

    private func apply(
        _ operation: Swift.String, to key: Swift.String, elements: [some Swift.Codable & Swift.Sendable],
        options: ParseSwift.API.Options
    ) async throws {
        let operands = elements.map { SchemaStore.Operand(SchemaStore._Inner($0), for: key, as: .element) }
        try await apply(operation, to: key, with: ("objects", operands), options: options)
    }

    private func apply(
        _ operation: Swift.String, to key: Swift.String, with argument: (Swift.String, some Swift.Encodable),
        options: ParseSwift.API.Options
    ) async throws {
        #if CONSTRAINTS
            if Self._properties.contains(where: { $0.key == key && Self._constrainedNames.contains($0.name) }) {
                throw SchemaStore.Error(.misuse, "cannot edit '\(key)' in one step, as it has constraints; use save")
            }
        #endif
        let value: SchemaStore.JSON
        do {
            value = try SchemaStore.JSON(argument.1, in: Self.self)
        } catch {
            let reason = (error as? ParseSwift.ParseError)?.message ?? "\(error)"
            throw SchemaStore.Error(.unstorableValue, "cannot edit '\(key)' of \(Self.self): \(reason)")
        }
        let row = try SchemaStore.Row(
            id: savedID(), fields: [key: .object(["__op": .string(operation), argument.0: value])])
        #if HIERARCHIES
            try await SchemaStore.ClassCheck.run(editing: key, of: self, with: .init(options))
        #endif
        // Not in a batch, where the server could not tell a request that the SDK has sent again.
        _ = try await SchemaStore.translating("change a \(Self.self)") {
            try await SchemaStore.Record<Self>(row).replace(options: options)
        }
    }
}
