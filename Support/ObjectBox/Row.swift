import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// What is stored of one object.
    public nonisolated struct _Row {
        let table: _Table
        /// By property id.
        var values: [_Value]

        init(_ table: _Table) {
            self.table = table
            values = .init(repeating: .null, count: Swift.Int(table.lastProperty.id) + 1)
        }

        init(_ table: _Table, from reader: ObjectBox.FlatBufferReader) {
            self.init(table)
            for column in table.columns {
                values[Swift.Int(column.id.id)] = Self.value(of: column, from: reader) ?? .null
            }
        }

        /// ObjectBox gives reading no way to fail, so `fallback` stands in for what is no value of the type.
        func read<Value>(_ id: Swift.Int, as codec: _Codec<Value>, else fallback: @autoclosure () -> Value) -> Value {
            codec.decode(values[id]) ?? fallback()
        }

        func read<Value>(_ id: Swift.Int, as codec: _Codec<Value>) -> Value {
            read(id, as: codec, else: codec.blank())
        }

        mutating func write<Value>(_ value: Value, to id: Swift.Int, as codec: _Codec<Value>) throws {
            do {
                let encoded = try codec.encode(value)
                try encoded.checkStorable()
                values[id] = encoded
            } catch {
                let name = table.name(ofProperty: id)
                throw Error(
                    .unstorableValue, "cannot store '\(table.name).\(name)': \(error)", in: table, properties: [name])
            }
        }

        private static func value(of column: _Column, from reader: ObjectBox.FlatBufferReader) -> _Value? {
            let slot = _Column.slot(of: column.id.id)
            switch column.type {
            case .bool: return (reader.read(at: slot) as Swift.Bool?).map { .flag($0) }
            case .short: return (reader.read(at: slot) as Swift.Int16?).map { .integer(Swift.Int64($0)) }
            case .int: return (reader.read(at: slot) as Swift.Int32?).map { .integer(Swift.Int64($0)) }
            case .long: return (reader.read(at: slot) as Swift.Int64?).map { .integer($0) }
            case .relation: return .key(reader.read(at: slot) as Swift.UInt64)
            case .float: return (reader.read(at: slot) as Swift.Float?).map { .real(Swift.Double($0)) }
            case .double: return (reader.read(at: slot) as Swift.Double?).map { .real($0) }
            case .date:
                return column.exact.flatMap { reader.read(at: _Column.slot(of: $0.id)) as Swift.Double? }.map {
                    .real($0)
                }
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
            // FlatBuffers wants everything of variable length before the first field.
            let offsets = table.columns.map { column -> Swift.UInt32 in
                switch (column.type, values[Swift.Int(column.id.id)]) {
                case (_, .text(let text)): builder.prepare(string: text)
                case (_, .bytes(let data)): builder.prepare(bytes: [Swift.UInt8](data))
                case (.intVector, .list(let list)):
                    builder.prepare(values: list.compactMap(_Codec<Swift.Int32>.integer().decode))
                case (.longVector, .list(let list)):
                    builder.prepare(values: list.compactMap(_Codec<Swift.Int64>.integer().decode))
                case (.floatVector, .list(let list)):
                    builder.prepare(values: list.compactMap(_Codec<Swift.Float>.real().decode))
                case (.stringVector, .list(let list)):
                    Self.prepare(list.compactMap(_Codec<Swift.String>.string.decode), in: builder)
                default: 0
                }
            }
            builder.collect(id, at: _Column.slot(of: table.rowID.id))
            for (column, offset) in Swift.zip(table.columns, offsets) {
                let slot = _Column.slot(of: column.id.id)
                switch (column.type, values[Swift.Int(column.id.id)]) {
                case (_, .flag(let flag)): builder.collect(flag, at: slot)
                case (.short, .integer(let number)): builder.collect(Swift.Int16(clamping: number), at: slot)
                case (.int, .integer(let number)): builder.collect(Swift.Int32(clamping: number), at: slot)
                case (_, .integer(let number)): builder.collect(number, at: slot)
                case (.float, .real(let number)): builder.collect(Swift.Float(number), at: slot)
                case (.double, .real(let number)): builder.collect(number, at: slot)
                case (.date, .real(let seconds)):
                    builder.collect(Foundation.Date(timeIntervalSinceReferenceDate: seconds), at: slot)
                    if let exact = column.exact { builder.collect(seconds, at: _Column.slot(of: exact.id)) }
                default: builder.collect(dataOffset: offset, at: slot)
                }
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
}
