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

        @inline(__always)
        func value(of field: SchemaStore._Field) -> SchemaStore._Value {
            read(field) ?? .null
        }

        @inline(__always)
        private func read(_ field: SchemaStore._Field) -> SchemaStore._Value? {
            let slot = field.slot
            switch field.type {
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
nonisolated extension SchemaStore._Table {
    func collect(_ record: SchemaStore._Record, id: ObjectBox.Id, into builder: ObjectBox.FlatBufferBuilder) {
        record.withUnsafeBufferPointer { record in
            Swift.withUnsafeTemporaryAllocation(of: Swift.UInt32.self, capacity: record.count) { offsets in
                // FlatBuffers wants everything of variable length before the first field.
                for place in record.indices { offsets[place] = prepare(record[place], in: builder) }
                builder.collect(id, at: SchemaStore._Column.slot(of: rowID.id))
                for place in record.indices {
                    guard let field = fields[record[place].id] else { continue }
                    if offsets[place] == 0 {
                        Self.collect(record[place].value, of: field, into: builder)
                    } else {
                        builder.collect(dataOffset: offsets[place], at: field.slot)
                    }
                }
            }
        }
    }

    @inline(__always)
    private func prepare(_ property: SchemaStore._PropertyValue, in builder: ObjectBox.FlatBufferBuilder)
        -> Swift.UInt32
    {
        switch property.value {
        case .text(let text): builder.prepare(string: text)
        case .bytes(let data): builder.prepare(bytes: [Swift.UInt8](data))
        case .list(let list):
            switch fields[property.id]?.type {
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
        _ value: SchemaStore._Value, of field: SchemaStore._Field, into builder: ObjectBox.FlatBufferBuilder
    ) {
        let slot = field.slot
        switch value {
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
        default: break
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
