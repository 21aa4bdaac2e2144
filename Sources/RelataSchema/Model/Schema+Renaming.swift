import RelataYAML

extension Schema {
    /// The schema with `target`'s `rename`s applied. What is renamed has the span of its new name.
    package func renamed(for target: TargetName) -> Schema {
        let renames = settings(for: target).renames
        guard !renames.isEmpty else { return self }
        let renamer = Renamer(
            names: Dictionary(renames.map { ($0.original.value, $0.name) }) { first, _ in first }, structs: structs)
        var result = self
        result.enums = NamedList(enums.map { renamer.renamed($0, from: QualifiedName(type: $0.name)) })
        result.structs = NamedList(
            structs.map { original in
                var type = renamer.renamed(original, from: QualifiedName(type: original.name))
                type.attributes = original.attributes.map { renamer.renamed($0, in: original.name) }
                return type
            })
        result.classes = classes.map { original in
            var model = renamer.renamed(original, from: QualifiedName(type: original.name))
            model.attributes = original.attributes.map { renamer.renamed($0, in: original.name) }
            model.ends = original.ends.map { renamer.renamed($0, from: .init(type: original.name, member: $0.name)) }
            return model
        }
        return result
    }
}

private protocol Renamable {
    var name: String { get set }
    var span: SourceSpan { get set }
}

extension EnumType: Renamable {}
extension StructType: Renamable {}
extension ModelClass: Renamable {}
extension Attribute: Renamable {}
extension RelationEnd: Renamable {}

private struct Renamer {
    var names: [QualifiedName: Located<String>]
    var structs: NamedList<StructType>

    func renamed<Declaration: Renamable>(_ declaration: Declaration, from original: QualifiedName) -> Declaration {
        guard let name = names[original] else { return declaration }
        var result = declaration
        result.name = name.value
        result.span = name.span
        return result
    }

    func renamed(_ attribute: Attribute, in owner: String) -> Attribute {
        var result = renamed(attribute, from: QualifiedName(type: owner, member: attribute.name))
        result.type = renamed(attribute.type)
        result.defaultValue = attribute.defaultValue.map { renamed($0, holding: attribute.type.innermost) }
        return result
    }

    private func renamed(_ type: ValueType) -> ValueType {
        switch type.innermost {
        case .enumeration(let name): type.holding(.enumeration(names[QualifiedName(type: name)]?.value ?? name))
        case .structure(let name): type.holding(.structure(names[QualifiedName(type: name)]?.value ?? name))
        default: type
        }
    }

    private func renamed(_ value: DefaultValue, holding innermost: ValueType) -> DefaultValue {
        guard case .structure(let name) = innermost, let type = structs[named: name] else { return value }
        switch value {
        case .array(let elements):
            return .array(elements.map { renamed($0, holding: innermost) })
        case .dictionary(let entries):
            return .dictionary(entries.map { .init(key: $0.key, value: renamed($0.value, holding: innermost)) })
        case .structure(let entries):
            return .structure(
                zip(entries, type.attributes).map { entry, field in
                    DefaultValue.Entry(
                        key: names[QualifiedName(type: name, member: entry.key)]?.value ?? entry.key,
                        value: renamed(entry.value, holding: field.type.innermost))
                })
        default:
            return value
        }
    }
}
