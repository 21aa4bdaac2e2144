import Foundation
import ObjectBox

nonisolated extension SchemaStore._Row {
    /// Reads a row from the bytes that ObjectBox stores, for as long as ObjectBox stays at it.
    nonisolated struct View {
        let fields: Swift.UnsafeBufferPointer<SchemaStore._Field?>
        let reader: ObjectBox.FlatBufferReader

        var id: ObjectBox.Id { reader.read(at: SchemaStore._Column.slot(of: 1)) }

        func value(at id: Swift.Int) -> SchemaStore._Value {
            fields[id].map(value(of:)) ?? .null
        }

        /// With the type known, all that is left of this where it is called is the one call to ObjectBox.
        @inline(__always)
        func value<Value>(at id: Swift.Int, for _: Value.Type) -> SchemaStore._Value {
            guard let type = Self.usualType(of: Value.self), let field = fields[id], field.type == type else {
                return value(at: id)
            }
            return read(field, as: type) ?? .null
        }

        @inline(never)
        func value(of field: SchemaStore._Field) -> SchemaStore._Value {
            read(field, as: field.type) ?? .null
        }

        /// Naming the usual types spares each a detour through a `_Value`.
        @inline(__always)
        func appendValue(of field: SchemaStore._Field, to records: SchemaStore._Records) {
            switch field.type {
            case .string:
                if let text = reader.read(at: field.slot) as Swift.String? { records.append(text: text, as: field.id) }
            case .bool: if let value = read(field, as: .bool) { records.append(value, as: field.id) }
            case .long: if let value = read(field, as: .long) { records.append(value, as: field.id) }
            case .double: if let value = read(field, as: .double) { records.append(value, as: field.id) }
            case .date: if let value = read(field, as: .date) { records.append(value, as: field.id) }
            default: records.append(value(of: field), as: field.id)
            }
        }

        @inline(__always)
        private static func usualType<Value>(of _: Value.Type) -> ObjectBox.PropertyType? {
            if Value.self == Swift.String.self || Value.self == Swift.String?.self { return .string }
            if Value.self == Swift.Bool.self || Value.self == Swift.Bool?.self { return .bool }
            if Value.self == Swift.Int.self || Value.self == Swift.Int?.self { return .long }
            if Value.self == Swift.Double.self || Value.self == Swift.Double?.self { return .double }
            if Value.self == Foundation.Date.self || Value.self == Foundation.Date?.self { return .date }
            return nil
        }

        @inline(__always)
        private func read(_ field: SchemaStore._Field, as type: ObjectBox.PropertyType) -> SchemaStore._Value? {
            let slot = field.slot
            switch type {
            case .bool: return (reader.read(at: slot) as Swift.Bool?).map { .flag($0) }
            case .short: return (reader.read(at: slot) as Swift.Int16?).map { .integer(Swift.Int64($0)) }
            case .int: return (reader.read(at: slot) as Swift.Int32?).map { .integer(Swift.Int64($0)) }
            case .long: return (reader.read(at: slot) as Swift.Int64?).map { .integer($0) }
            case .relation: return .key(reader.read(at: slot) as Swift.UInt64)
            case .float: return (reader.read(at: slot) as Swift.Float?).map { .real(Swift.Double($0)) }
            case .double: return (reader.read(at: slot) as Swift.Double?).map { .real($0) }
            case .date: return (reader.read(at: field.exactSlot) as Swift.Double?).map { .real($0) }
            case .string: return (reader.read(at: slot) as Swift.String?).map { .text($0) }
            case .byteVector: return (reader.read(at: slot) as Foundation.Data?).map { .bytes($0) }
            case .intVector:
                return (reader.read(at: slot) as [Swift.Int32]?).map { .list($0.map { .integer(Swift.Int64($0)) }) }
            case .longVector: return (reader.read(at: slot) as [Swift.Int64]?).map { .list($0.map { .integer($0) }) }
            case .floatVector:
                return (reader.read(at: slot) as [Swift.Float]?).map { .list($0.map { .real(Swift.Double($0)) }) }
            case .stringVector: return (reader.read(at: slot) as [Swift.String]?).map { .list($0.map { .text($0) }) }
            default: return nil
            }
        }

    }
}

// From a record to the bytes that ObjectBox stores.
nonisolated extension SchemaStore._Records {
    typealias Fields = Swift.UnsafeBufferPointer<SchemaStore._Field?>

    func collect(_ place: Swift.Int, as id: ObjectBox.Id, fields: Fields, into builder: ObjectBox.FlatBufferBuilder) {
        let record = Swift.UnsafeBufferPointer(rebasing: cells[range(of: place)])
        Swift.withUnsafeTemporaryAllocation(of: Swift.UInt32.self, capacity: record.count) { offsets in
            // FlatBuffers wants everything of variable length before the first field.
            for (place, cell) in record.enumerated() {
                switch cell.content {
                case .text(let text): offsets[place] = builder.prepare(string: textToWrite(at: text))
                case .other(let other):
                    offsets[place] = Self.prepare(others[other], of: fields[cell.id], in: builder)
                default: offsets[place] = 0
                }
            }
            builder.collect(id, at: SchemaStore._Column.slot(of: 1))
            for (place, cell) in record.enumerated() {
                if let field = fields[cell.id] {
                    Self.collect(cell.content, of: field, at: offsets[place], into: builder)
                }
            }
        }
    }

    @inline(never)
    private static func prepare(
        _ value: SchemaStore._Value, of field: SchemaStore._Field?, in builder: ObjectBox.FlatBufferBuilder
    ) -> Swift.UInt32 {
        switch value {
        case .bytes(let data): builder.prepare(bytes: [Swift.UInt8](data))
        case .list(let list):
            switch field?.type {
            case .intVector: builder.prepare(values: list.compactMap(SchemaStore._Codec<Swift.Int32>.integer().decode))
            case .longVector: builder.prepare(values: list.compactMap(SchemaStore._Codec<Swift.Int64>.integer().decode))
            case .floatVector: builder.prepare(values: list.compactMap(SchemaStore._Codec<Swift.Float>.real().decode))
            default: Self.prepare(list.compactMap(SchemaStore._Codec<Swift.String>.string.decode), in: builder)
            }
        default: 0
        }
    }

    @inline(__always)
    private static func collect(
        _ content: Cell.Content, of field: SchemaStore._Field, at offset: Swift.UInt32,
        into builder: ObjectBox.FlatBufferBuilder
    ) {
        let slot = field.slot
        switch content {
        case .null: break
        case .flag(let flag): builder.collect(flag, at: slot)
        case .integer(let number):
            switch field.type {
            case .short: builder.collect(Swift.Int16(clamping: number), at: slot)
            case .int: builder.collect(Swift.Int32(clamping: number), at: slot)
            default: builder.collect(number, at: slot)
            }
        case .real(let number):
            switch field.type {
            case .float: builder.collect(Swift.Float(number), at: slot)
            case .date:
                builder.collect(Foundation.Date(timeIntervalSinceReferenceDate: number), at: slot)
                builder.collect(number, at: field.exactSlot)
            default: builder.collect(number, at: slot)
            }
        case .text, .other: if offset != 0 { builder.collect(dataOffset: offset, at: slot) }
        }
    }

    /// ObjectBox recurses once for each text, so a long list needs a thread with a stack to match.
    private static func prepare(_ texts: [Swift.String], in builder: ObjectBox.FlatBufferBuilder) -> Swift.UInt32 {
        guard texts.count > 100 else { return builder.prepare(values: texts) }
        nonisolated(unsafe) let builder = builder
        nonisolated(unsafe) var offset: Swift.UInt32 = 0
        let done = Foundation.DispatchSemaphore(value: 0)
        let thread = Foundation.Thread {
            offset = builder.prepare(values: texts)
            done.signal()
        }
        thread.stackSize = (texts.count / 256 + 1) << 19
        thread.start()
        done.wait()
        return offset
    }
}
