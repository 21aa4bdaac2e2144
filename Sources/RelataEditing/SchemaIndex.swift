import RelataSchema
import RelataYAML

/// What a schema declares, and what each word in it is there for. It is as whole as it can be, whatever the errors.
package struct SchemaIndex {
    package struct Declaration {
        package enum Kind {
            case modelClass, structure, enumeration, ownType, attribute, relation, enumCase
        }

        package var name: QualifiedName
        package var kind: Kind
        package var span: SourceSpan
        /// Of a property.
        package var type: TypeExpression?
        /// Of a class.
        package var parent: String?
        package var doc: String?
    }

    /// What belongs where a scalar is.
    package enum Role {
        case key(SchemaSection, beside: [String])
        case word([String])
        case declaration(QualifiedName)
        case valueType
        case className
        /// Of this end, which leads to that class.
        case inverse(of: QualifiedName, target: String)
        /// A property of the class or struct, or a case of the enum.
        case member(of: String)
        /// `Type` or `Type.member`. In `dropped` it speaks of the past, and only a member's type is today's.
        case qualifiedName(isDropped: Bool)
        /// Who may use that class, or with nil every class.
        case grant(on: String?)
    }

    package struct Slot {
        package var range: Range<Int>
        package var text: String
        package var role: Role
    }

    /// A declared name, where it is declared or used.
    package struct Mention {
        package var name: QualifiedName
        package var range: Range<Int>
    }

    package let declarations: [QualifiedName: Declaration]
    package let slots: [Slot]
    package private(set) var mentions: [Mention] = []

    package init(_ root: YAMLNode, in text: SourceText) {
        let walk = SchemaWalk(root, in: text)
        (declarations, slots) = (walk.declarations, walk.slots)
        for slot in slots { addMentions(in: slot, of: text) }
    }

    /// The type and its ancestors, nearest first.
    package func lineage(of type: String) -> [String] {
        var lineage = [type]
        while let parent = lineage.last.flatMap({ declarations[QualifiedName(type: $0)]?.parent }),
            !lineage.contains(parent)
        {
            lineage.append(parent)
        }
        return lineage
    }

    private mutating func addMentions(in slot: Slot, of text: SourceText) {
        func mention(type: String, isFirst: Bool = false) {
            guard declarations[QualifiedName(type: type)] != nil else { return }
            let ranges = text.ranges(of: type, in: slot.range)
            if let range = isFirst ? ranges.first : ranges.last {
                mentions.append(Mention(name: QualifiedName(type: type), range: range))
            }
        }
        func mention(_ member: String, of type: String) {
            let name = lineage(of: type).lazy.map { QualifiedName(type: $0, member: member) }.first { [declarations] in
                declarations[$0] != nil
            }
            if let name, let range = text.ranges(of: member, in: slot.range).last {
                mentions.append(Mention(name: name, range: range))
            }
        }
        var parts: [String] { slot.text.split { $0 == "." || $0 == "\\" }.map(String.init) }
        switch slot.role {
        case .key, .word:
            break
        case .declaration(let name):
            if let range = text.ranges(of: slot.text, in: slot.range).last {
                mentions.append(Mention(name: name, range: range))
            }
        case .valueType, .className:
            mention(type: (try? TypeExpression(parsing: slot.text))?.name ?? slot.text)
        case .inverse where slot.text == "none":
            break
        case .inverse(_, let type), .member(let type):
            if parts.count == 2 { mention(type: parts[0], isFirst: true) }
            if let member = parts.last { mention(member, of: type) }
        case .qualifiedName(let isDropped):
            if parts.count == 2 || (parts.count == 1 && !isDropped) { mention(type: parts[0], isFirst: true) }
            if parts.count == 2, !isDropped { mention(parts[1], of: parts[0]) }
        case .grant(let type):
            let words = slot.text.split { $0 == ":" || $0 == " " }.map(String.init)
            guard words.count == 2, words[0] == "owner" else { break }
            for type in type.map({ [$0] })
                ?? declarations.values.filter({ $0.kind == .modelClass }).map(\.name.type).sorted()
            {
                mention(words[1], of: type)
            }
        }
    }
}
