import RelataMustache
import RelataSchema

/// The files for enums and structs, which are the same Swift on every target.
///
/// A target that adds to them names templates of its own, which include `common/enum` and `common/struct`.
struct ValueTypeFiles {
    var spelling: SwiftSpelling
    var enumTemplate: String = "common/enum"
    var structTemplate: String = "common/struct"
    /// Modules that those templates need.
    var imports: [String] = []

    var files: [PlannedFile] {
        let schema = spelling.schema
        let supportTypes = spelling.supportTypes.map { scalar in
            var type = StructType(name: spelling.type(scalar))
            type.doc = scalar == .file ? "A file's name, and where it is once that is known." : "A place, in degrees."
            type.attributes = scalar.builtInFields ?? []
            return type
        }
        let enumFiles = schema.enums.map { type in
            PlannedFile(name: type.name + ".swift", language: .swift(imports: imports), template: enumTemplate) {
                spelling.view(of: type)
            }
        }
        let structFiles = (schema.structs + supportTypes).map { type in
            let modules = imports + (spelling.needsFoundation(type.attributes) ? ["Foundation"] : [])
            return PlannedFile(name: type.name + ".swift", language: .swift(imports: modules), template: structTemplate)
            {
                spelling.view(of: type)
            }
        }
        return enumFiles + structFiles
    }
}

extension SwiftSpelling {
    /// Whether the attributes' types or defaults name anything in Foundation.
    func needsFoundation(_ attributes: [Attribute]) -> Bool {
        attributes.indices.contains { index in
            if case .scalar(let scalar) = attributes[index].type.innermost.withRawValues, scalar.isFromFoundation {
                return true
            }
            return attributes[index].defaultValue?.isFromFoundation == true
        }
    }

    /// What every declared type's template sees.
    func declarationFields(name: String, doc: String?) -> [TemplateValue.Field] {
        [
            .init("name", .text(SwiftText.identifier(name))),
            .init("access", .text(schema.access.rawValue)),
            .init("doc", .docComment(doc)),
            .init("alias", TemplateValue(alias(of: name))),
        ]
    }

    /// A stored property and its parameter in an initialiser.
    func view(of attribute: Attribute) -> TemplateValue {
        let nameLiteral = SwiftText.stringLiteral(attribute.name)
        return .record([
            .init("name", .text(SwiftText.identifier(attribute.name))),
            .init("type", .text(type(attribute.type))),
            .init("doc", .docComment(attribute.doc)),
            .init("default", TemplateValue(initialValue(of: attribute))),
            .init("nameLiteral", .text(nameLiteral)),
            .init(
                "storedNameLiteral", .text(attribute.storedAs.map { SwiftText.stringLiteral($0.value) } ?? nameLiteral)),
        ])
    }

    func view(of type: StructType) -> TemplateValue {
        .record(
            declarationFields(name: type.name, doc: type.doc) + [.init("properties", .list(type.attributes.map(view)))])
    }

    func view(of type: EnumType) -> TemplateValue {
        let cases = type.cases.map { member -> TemplateValue in
            let rawValue: String? =
                switch member.rawValue {
                case .string(let text): text.utf8.elementsEqual(member.name.utf8) ? nil : SwiftText.stringLiteral(text)
                case .integer(let number): String(number)
                }
            return ["name": .text(SwiftText.identifier(member.name)), "rawValue": TemplateValue(rawValue)]
        }
        return .record(
            declarationFields(name: type.name, doc: type.doc)
                + [.init("rawType", .text(self.type(type.rawType))), .init("cases", .list(cases))])
    }
}

extension TemplateValue {
    /// A list of whole `///` lines.
    static func docComment(_ doc: String?) -> TemplateValue {
        .list(SwiftText.docComment(doc).map(TemplateValue.text))
    }
}

extension DefaultValue {
    fileprivate var isFromFoundation: Bool {
        switch self {
        case .date, .now, .data, .uuid, .randomUUID, .url, .decimal: true
        case .string, .integer, .real, .bool, .enumCase, .null: false
        case .array(let elements): elements.contains(where: \.isFromFoundation)
        case .dictionary(let entries), .structure(let entries): entries.contains(where: \.value.isFromFoundation)
        }
    }
}
