import RelataMustache
import RelataSchema

/// What the templates see of hierarchies that have been lowered to one class each.
struct HierarchyViews {
    /// How generated code reads an object of a class.
    struct Reader {
        var type: String
        /// The member that gives its stored tag.
        var tag: String
    }

    let spelling: SwiftSpelling

    private var schema: Schema { spelling.schema }

    /// The file with the rules that every save and link goes by, if the schema needs any.
    ///
    /// - Parameter reader: Nil for a target whose support code can read a model by itself.
    func files(
        store: String, template: String, imports: [String], adding fields: [TemplateValue.Field] = [],
        reader: ((ModelClass) -> Reader)?
    ) -> [PlannedFile] {
        guard schema.hasLoweredHierarchies else { return [] }
        return [
            PlannedFile(name: store + "+Classes.swift", language: .swift(imports: imports), template: template) {
                .record(rules(store: store, reader: reader) + fields)
            }
        ]
    }

    /// What Templates/common/factories sees.
    ///
    /// - Parameter link: The type and default with which a factory takes an end, if it does.
    func factories(
        of model: ModelClass, result: String, link: (RelationEnd) -> (type: String, default: String?)?
    ) -> TemplateValue {
        func argument(_ name: String, _ type: String, _ initialValue: String?) -> TemplateValue {
            [
                "name": .text(SwiftText.identifier(name)), "label": .text(SwiftText.label(name)), "type": .text(type),
                "default": TemplateValue(initialValue),
            ]
        }
        return .list(
            (model.lowered?.classes ?? []).map { concrete in
                // The initialiser takes them in the order of the lowered class.
                let attributes = model.attributes.compactMap { held in
                    concrete.attributes.first { $0.identity == held.identity }
                }
                let arguments =
                    attributes.map { argument($0.name, spelling.type($0.type), spelling.initialValue(of: $0)) }
                    + concrete.ends.compactMap { end in link(end).map { argument(end.name, $0.type, $0.default) } }
                return .record(
                    Self.head(of: concrete) + [.init("result", .text(result)), .init("arguments", .list(arguments))])
            })
    }

    /// The name and the doc comment of a class's factory.
    static func head(of concrete: LoweredHierarchy.Concrete) -> [TemplateValue.Field] {
        [
            .init("name", .text(SwiftText.identifier(concrete.caseName))),
            .init("doc", .docComment(concrete.doc ?? "A new object of the class \(concrete.name).")),
        ]
    }

    /// A list of tags in Swift.
    static func literal(of tags: [String]) -> String {
        "[" + tags.map(SwiftText.stringLiteral).joined(separator: ", ") + "]"
    }

    private func rules(store: String, reader: ((ModelClass) -> Reader)?) -> [TemplateValue.Field] {
        func label(_ member: some Named, in model: ModelClass) -> TemplateValue {
            .text(SwiftText.stringLiteral("\(model.name).\(member.name)"))
        }
        let roots = schema.classes.filter { $0.lowered != nil }
        let classes = roots.flatMap { $0.lowered?.classes ?? [] }.map { concrete -> TemplateValue in
            [
                "tagLiteral": .text(SwiftText.stringLiteral(concrete.tag)),
                "nameLiteral": .text(SwiftText.stringLiteral(concrete.name)),
            ]
        }
        let holders = roots.flatMap { model in
            Self.limitedMembers(of: model).map { member, tags -> TemplateValue in
                ["labelLiteral": label(member, in: model), "tags": .text(tags)]
            }
        }
        let targets = schema.classes.flatMap { model in
            model.ends.compactMap { end -> TemplateValue? in
                end.targetTags.map { ["labelLiteral": label(end, in: model), "tags": .text(Self.literal(of: $0))] }
            }
        }
        let readers = roots.compactMap { model -> TemplateValue? in
            guard let reader = reader?(model) else { return nil }
            let values = Self.limitedMembers(of: model).compactMap(\.member.attribute).map {
                attribute -> TemplateValue in
                ["labelLiteral": label(attribute, in: model), "name": .text(SwiftText.identifier(attribute.name))]
            }
            return ["type": .text(reader.type), "tag": .text(reader.tag), "values": .list(values)]
        }
        return [
            .init("store", .text(store)), .init("access", .text(schema.access.rawValue)),
            .init("classes", .list(classes)),
            .init("roots", .text(Self.literal(of: roots.map(\.name)))), .init("holders", .list(holders)),
            .init("targets", .list(targets)), .init("readers", .list(readers)),
        ]
    }

    /// The properties whose types say less than the classes do, each with a dictionary of the classes that have it.
    private static func limitedMembers(of model: ModelClass) -> [(member: Member, tags: String)] {
        guard let lowered = model.lowered else { return [] }
        return model.members.compactMap { member in
            guard member.attribute?.type.isOptional ?? (member.end?.cardinality != .required) else { return nil }
            let holders = lowered.classes.compactMap { concrete in
                concrete.requires(member.identity).map { (tag: concrete.tag, isRequired: $0) }
            }
            guard holders.count < lowered.classes.count || holders.contains(where: \.isRequired) else { return nil }
            let entries = holders.map { "\(SwiftText.stringLiteral($0.tag)): \($0.isRequired)" }
            return (member, "[" + (entries.isEmpty ? ":" : entries.joined(separator: ", ")) + "]")
        }
    }
}
