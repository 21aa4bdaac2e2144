import Foundation
import ObjectBox

// A row to and from the bytes that ObjectBox stores.
nonisolated extension SchemaStore._Row {
    mutating func fill(from reader: ObjectBox.FlatBufferReader) {
        let fields = table.fields
        values.withUnsafeMutableBufferPointer { values in
            for field in fields { values[field.id] = Self.value(of: field, from: reader) ?? .null }
        }
    }

    static func value(of field: SchemaStore._Field, from reader: ObjectBox.FlatBufferReader) -> SchemaStore._Value? {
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

    func collect(id: ObjectBox.Id, into builder: ObjectBox.FlatBufferBuilder) {
        let fields = table.fields
        Swift.withUnsafeTemporaryAllocation(of: Swift.UInt32.self, capacity: fields.count) { offsets in
            // FlatBuffers wants everything of variable length before the first field.
            for place in fields.indices { offsets[place] = prepare(fields[place], in: builder) }
            builder.collect(id, at: SchemaStore._Column.slot(of: table.rowID.id))
            for place in fields.indices { collect(fields[place], preparedAt: offsets[place], into: builder) }
        }
    }

    private func prepare(_ field: SchemaStore._Field, in builder: ObjectBox.FlatBufferBuilder) -> Swift.UInt32 {
        switch values[field.id] {
        case .text(let text): builder.prepare(string: text)
        case .bytes(let data): builder.prepare(bytes: [Swift.UInt8](data))
        case .list(let list):
            switch field.type {
            case .intVector: builder.prepare(values: list.compactMap(SchemaStore._Codec<Swift.Int32>.integer().decode))
            case .longVector: builder.prepare(values: list.compactMap(SchemaStore._Codec<Swift.Int64>.integer().decode))
            case .floatVector: builder.prepare(values: list.compactMap(SchemaStore._Codec<Swift.Float>.real().decode))
            default: Self.prepare(list.compactMap(SchemaStore._Codec<Swift.String>.string.decode), in: builder)
            }
        default: 0
        }
    }

    private func collect(
        _ field: SchemaStore._Field, preparedAt offset: Swift.UInt32, into builder: ObjectBox.FlatBufferBuilder
    ) {
        let slot = field.slot
        guard offset == 0 else { return builder.collect(dataOffset: offset, at: slot) }
        switch values[field.id] {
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
