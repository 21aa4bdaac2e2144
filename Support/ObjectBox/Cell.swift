import Foundation
import ObjectBox

nonisolated extension SchemaStore._Records {
    /// One property of one object.
    nonisolated struct Cell {
        nonisolated enum Content {
            case null
            case flag(Swift.Bool)
            case integer(Swift.Int64)
            case real(Swift.Double)
            /// Its place in ``_Records/texts``.
            case text(Swift.Int)
            /// Its place in ``_Records/others``.
            case other(Swift.Int)

            /// Nil for a value that must lie elsewhere.
            @inline(__always)
            init?(holding value: SchemaStore._Value) {
                switch value {
                case .null: self = .null
                case .flag(let flag): self = .flag(flag)
                case .integer(let number): self = .integer(number)
                case .real(let number): self = .real(number)
                default: return nil
                }
            }

            /// Nil if it lies elsewhere.
            @inline(__always)
            var value: SchemaStore._Value? {
                switch self {
                case .null: .null
                case .flag(let flag): .flag(flag)
                case .integer(let number): .integer(number)
                case .real(let number): .real(number)
                case .text, .other: nil
                }
            }

            /// Whether the two hold the same. Nil if either lies elsewhere, as a text does.
            @inline(__always)
            func isSame(as other: Self) -> Swift.Bool? {
                switch (self, other) {
                case (.text, _), (.other, _), (_, .text), (_, .other): nil
                case (.null, .null): true
                case (.flag(let left), .flag(let right)): left == right
                case (.integer(let left), .integer(let right)): left == right
                case (.real(let left), .real(let right)): left.bitPattern == right.bitPattern
                default: false
                }
            }
        }

        let content: Content
        /// Narrow, so that it fits into the room that the content leaves.
        let narrowID: Swift.Int32

        var id: Swift.Int { Swift.Int(narrowID) }
    }
}
