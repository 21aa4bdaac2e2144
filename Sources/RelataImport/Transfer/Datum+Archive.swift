import RelataSQLite
import RelataSources

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

extension _Datum {
    /// The arrays, sets, dictionaries and plain values that a transformable has archived.
    init(unarchiving bytes: [UInt8]) throws {
        let archive = try KeyedArchive(bytes, subject: "the archive")
        try self.init(archive.root, in: archive, depth: 0)
    }

    private init(_ value: KeyedArchive.Value, in archive: KeyedArchive, depth: Int) throws {
        guard depth <= CoreDataModel.maximumDepth else { throw SourceError("the archive nests too deep") }
        func elements() throws -> [_Datum] {
            try archive.elements(of: value).map { try _Datum($0, in: archive, depth: depth + 1) }
        }
        func inner(_ key: String) throws -> _Datum {
            try _Datum(archive[key, of: value], in: archive, depth: depth + 1)
        }
        switch value {
        case .null: self = .null
        case .bool(let flag): self = .bool(flag)
        case .integer(let number): self = .integer(number)
        case .real(let number): self = .real(number)
        case .text(let text): self = .text(text)
        case .bytes(let bytes): self = .blob(Data(bytes))
        default:
            switch try archive.className(of: value) {
            case "NSArray", "NSMutableArray", "NSSet", "NSMutableSet": self = .array(try elements())
            case "NSDictionary", "NSMutableDictionary":
                let keys = try archive.elements(of: value, under: "NS.keys").map(\.text)
                guard !keys.contains(nil) else { throw SourceError("the archive has keys that are no text") }
                self = .object(Dictionary(zip(keys.compactMap { $0 }, try elements())) { first, _ in first })
            case "NSNull": self = .null
            case "NSDate": self = try inner("NS.time")
            case "NSMutableData": self = try inner("NS.data")
            case let name: throw SourceError("the archive holds an \(name)")
            }
        }
    }
}
