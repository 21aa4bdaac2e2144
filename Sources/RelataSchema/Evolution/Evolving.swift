import RelataYAML

/// A declaration that is followed from version to version.
protocol Evolving: Named {
    var identity: Identity { get set }
    var span: SourceSpan { get }
    var storedName: String { get }
    var renamedFrom: Located<String>? { get }
    var importedFrom: ImportOrigin? { get }
}

extension ModelClass: Evolving {}
extension Attribute: Evolving {}
extension RelationEnd: Evolving {}

extension StructType: Evolving {
    /// A struct's name is not stored, so it has no other.
    var storedName: String { name }
    var importedFrom: ImportOrigin? { nil }
}
