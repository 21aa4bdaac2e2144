import RelataMustache
import RelataSchema

/// Writes the code that checks constraints, which is the same on every target.
struct ConstraintViews {
    let spelling: SwiftSpelling
    /// Whether a model's property is an optional, even if its attribute is required.
    var isOptional: (Attribute) -> Bool = { _ in false }
    /// The history's ``SchemaHistory/constraintChecks``, if the target checks stored objects with today's models.
    var checks: [Identity: Int] = [:]
    /// Whether each model says which of its attributes have constraints.
    var listsNames: Bool = false

    private var schema: Schema { spelling.schema }

    /// The file `<Store>+Constraints.swift`.
    ///
    /// - Parameters:
    ///   - types: What ``view(of:)`` and its like have given.
    ///   - modelProtocol: What the target's models conform to.
    static func file(
        for history: SchemaHistory, template: String, imports: [String], modelProtocol: String,
        types: @escaping () -> [TemplateValue], adding fields: [TemplateValue.Field] = []
    ) -> PlannedFile {
        let schema = history.current.schema
        let constraints = history.versions.flatMap(\.schema.attributes).flatMap(\.constraints)
        return PlannedFile(
            name: schema.name + "Store+Constraints.swift", language: .swift(imports: ["Foundation"] + imports),
            template: template
        ) {
            .record(
                schema.storeFields + fields + [
                    .init("modelProtocol", .text(modelProtocol)), .init("types", .list(types())),
                    .init("hasPatterns", .flag(constraints.contains { $0.kind == .pattern })),
                ])
        }
    }

    /// The classes that objects can have, and the structs, that have anything to check.
    var types: [TemplateValue] {
        schema.classes.filter { !$0.isAbstract }.compactMap(view) + schema.structs.compactMap(view)
    }

    func view(of type: StructType) -> TemplateValue? {
        let statements = type.attributes.flatMap {
            self.statements(checking: "object." + SwiftText.identifier($0.name), as: $0, of: type.name)
        }
        return statements.isEmpty ? nil : view(ofType: type.name, statements: statements)
    }

    func view(of model: ModelClass) -> TemplateValue? {
        let attributes = constrainedAttributes(of: model)
        guard !attributes.isEmpty else { return nil }
        let isTagOptional = model.attributes.first(where: schema.isClassAttribute).map(isOptional) == true
        let statements = attributes.flatMap { attribute in
            self.statements(
                checking: "object." + SwiftText.identifier(attribute.name),
                as: isOptional(attribute) ? attribute.bare(as: .optional(attribute.type.unwrapped)) : attribute,
                of: model.name,
                tag: "object." + ModelClass.classProperty + (isTagOptional ? "?.rawValue ?? \"\"" : ".rawValue"))
        }
        let versions = attributes.compactMap { attribute in
            checks[attribute.identity].map { "\(SwiftText.stringLiteral(attribute.name)): \($0)" }
        }
        return view(
            ofType: model.name, statements: statements,
            checkedIn: versions.isEmpty ? nil : "[" + versions.joined(separator: ", ") + "]",
            names: listsNames ? HierarchyViews.literal(of: attributes.map(\.name)) : nil)
    }

    func view(ofType name: String, statements: [String], checkedIn: String? = nil, names: String? = nil)
        -> TemplateValue
    {
        [
            "type": .text(spelling.reference(to: name)), "statements": .list(statements.map(TemplateValue.text)),
            "checkedIn": TemplateValue(checkedIn), "constrainedNames": TemplateValue(names),
        ]
    }

    func constrainedAttributes(of model: ModelClass) -> [Attribute] {
        schema.lineage(of: model).flatMap(\.attributes).filter(schema.isConstrained)
    }

    /// Calls of `check` about `value`, an expression of the attribute's type.
    ///
    /// - Parameter tag: An expression for the object's class, in a lowered hierarchy.
    func statements(checking value: String, as attribute: Attribute, of className: String, tag: String = "") -> [String]
    {
        let label = SwiftText.stringLiteral("\(className).\(attribute.name)")
        let type = attribute.type
        var statements = attribute.constraints.compactMap { constraint -> String? in
            guard let scalar = constraint.kind.boundType(for: type) else { return nil }
            var members = type.unwrapped.isOwn ? [".rawValue"] : []
            if scalar == .int, type.withRawValues.unwrapped == .scalar(.string) { members.append(".unicodeScalars") }
            let subject = value + (type.isOptional && !members.isEmpty ? "?" : "") + members.joined()
            let bound = spelling.literal(constraint.bound, of: .scalar(scalar))
            let call = "check.require(\(subject), of: \(label), \(constraint.kind.rawValue): \(bound))"
            return constraint.tags.map { "if \(HierarchyViews.literal(of: $0)).contains(\(tag)) { \(call) }" } ?? call
        }
        if schema.fields(of: type.innermost).contains(where: schema.isConstrained) {
            statements.append(Self.visit(value, of: type) { "check.requireFields(of: \($0), in: \(label))" })
        }
        return statements
    }

    /// A statement that runs `body` for each struct inside `value`.
    private static func visit(_ value: String, of type: ValueType, body: (String) -> String) -> String {
        guard let inner = type.inner else { return body(value) }
        let rest = " { " + visit("value", of: inner, body: body) + " }"
        return switch type {
        case .optional: (value == "value" ? "if let value" : "if let value = \(value)") + rest
        case .dictionary: "for value in \(value).values" + rest
        default: "for value in \(value)" + rest
        }
    }
}

extension Schema {
    /// What every template of a file beside the store sees.
    var storeFields: [TemplateValue.Field] {
        [.init("store", .text(name + "Store")), .init("access", .text(access.rawValue))]
    }
}
