import RelataYAML

/// Looks up the names in types.
struct TypeTable {
    private let declaration: SchemaDeclaration
    private let log: ProblemLog
    private var classPositions: [String: Int] = [:]
    private var valueTypes: [String: ValueType] = [:]
    private let strayNames: Set<String>

    init(_ declaration: SchemaDeclaration, log: ProblemLog) {
        self.declaration = declaration
        self.log = log
        strayNames = declaration.lostTypes.union(declaration.classes.flatMap(\.strayNames))
        for (index, type) in declaration.classes.enumerated() { classPositions[type.name.value] = index }
        for scalar in Scalar.allCases where !scalar.yieldsToDeclaredType || classPositions[scalar.rawValue] == nil {
            valueTypes[scalar.rawValue] = .scalar(scalar)
        }
        for enumeration in declaration.enums { declare(.enumeration(enumeration.type.name)) }
        for type in declaration.structs { declare(.structure(type.name.value)) }
        for type in declaration.settings.ownTypes { declare(type.valueType) }
    }

    private mutating func declare(_ type: ValueType) {
        let name = type.description
        if Scalar(rawValue: name)?.yieldsToDeclaredType != false { valueTypes[name] = type }
    }

    func classPosition(of name: String) -> Int? {
        classPositions[name]
    }

    func valueType(of attribute: AttributeDeclaration, inStruct: Bool) -> ValueType? {
        guard let written = attribute.type else { return nil }
        let name = written.value.name
        if let innermost = valueTypes[name] {
            let type = Self.wrap(innermost, like: written.value)
            return hasFittingSets(type, at: written.span) ? type : nil
        }
        if let position = classPositions[name] {
            log.add(
                .misplacedProperty,
                "\(name.cited) is a class, so \(inStruct ? "a struct cannot hold it" : "it cannot be an attribute's type")",
                at: written.span, notes: [.init("it is declared here", at: declaration.classes[position].name.span)],
                help: inStruct
                    ? "make \(name.cited) a struct too, or move \(attribute.name.value.cited) to a class's 'relations'"
                    : "move \(attribute.name.value.cited) from 'attributes' to 'relations'",
                remedies: inStruct ? [] : [.moving(attribute.name, under: .relations)])
        } else {
            reportUnknown(
                written, wantsClass: false, defaultText: attribute.defaultValue.flatMap { $0.isNull ? nil : $0.scalar })
        }
        return nil
    }

    private func hasFittingSets(_ type: ValueType, at span: SourceSpan) -> Bool {
        guard case .set(let element) = type else { return type.inner.map { hasFittingSets($0, at: span) } ?? true }
        switch element {
        case .enumeration, .raw: return true
        case .scalar(let scalar) where scalar.builtInFields == nil: return true
        default:
            log.add(
                .invalidValue, "a Set is stored sorted, and values of \(element.description.cited) have no order",
                at: span, help: "write [\(element)]; a Set holds a scalar, an enum or a raw type, and never nil",
                remedies: [Remedy("Make it a list", .respell("Set<\(element)>", as: "[\(element)]", in: span))])
            return false
        }
    }

    func target(of end: EndDeclaration) -> (position: Int, cardinality: Cardinality)? {
        guard let written = end.type else { return nil }
        let name = written.value.name
        guard let position = classPositions[name] else {
            guard valueTypes[name] != nil else {
                reportUnknown(written, wantsClass: true)
                return nil
            }
            log.add(
                .misplacedProperty, "\(name.cited) is a value type, so a relation cannot lead to it", at: written.span,
                help: "move \(end.name.value.cited) from 'relations' to 'attributes'",
                remedies: [.moving(end.name, under: .attributes)])
            return nil
        }
        switch written.value {
        case .named: return (position, .required)
        case .optional(.named): return (position, .optional)
        case .array(.named): return (position, .many)
        default:
            log.add(
                .invalidValue, "a relation cannot have the type \(written.value.description.cited)", at: written.span,
                help: "write \(name), \(name)? or [\(name)]; a to-many that holds nothing is empty, not nil",
                remedies: [.writing("[\(name)]", at: written.span)])
            return nil
        }
    }

    func position(ofParent name: Located<String>) -> Int? {
        if let position = classPositions[name.value] { return position }
        if valueTypes[name.value] == nil {
            reportUnknown(Located(.named(name.value), at: name.span), wantsClass: true)
        } else {
            log.add(
                .unknownType, "\(name.value.cited) is a value type, so no class can inherit from it", at: name.span,
                help: "name a class, or give this one an attribute of that type")
        }
        return nil
    }

    private static func wrap(_ innermost: ValueType, like written: TypeExpression) -> ValueType {
        switch written {
        case .named: innermost
        case .array(let inner): .array(wrap(innermost, like: inner))
        case .set(let inner): .set(wrap(innermost, like: inner))
        case .dictionary(let inner): .dictionary(wrap(innermost, like: inner))
        case .optional(let inner): .optional(wrap(innermost, like: inner))
        }
    }

    private func reportUnknown(_ written: Located<TypeExpression>, wantsClass: Bool, defaultText: String? = nil) {
        let name = written.value.name
        let (near, isSure) =
            wantsClass ? (classes(near: name), true) : Scalar.names(meantBy: name) { valueTypes(near: name) }
        let nearest = near.first
        let isSlip =
            near.count == 1
            && (Suggestion.isSlip(name, for: near[0]) || (!wantsClass && Scalar(foreignName: name) != nil))
        // A type that the default does not suit was hardly meant.
        let fitting = near.filter { name in
            guard let defaultText, defaultText != "nil", case .scalar(let scalar) = valueTypes[name] else {
                return true
            }
            return (try? ScalarDefault.value(of: defaultText, as: scalar)) != nil
        }
        // The type may be declared in the part that could not be read.
        guard declaration.isComplete || nearest != nil, !strayNames.contains(name) else { return }
        var help = "declare it under 'classes'"
        if let nearest {
            help = "did you mean \(nearest.cited)?"
        } else if !wantsClass {
            let builtIn = Scalar.allCases.map(\.rawValue).joined(separator: ", ")
            help =
                classes(near: name).first.map { "did you mean the class \($0.cited)? It belongs under 'relations'" }
                ?? "declare it under 'enums', 'structs' or 'types', or use one of \(builtIn)"
        }
        log.add(
            .unknownType, "there is no \(wantsClass ? "class" : "type") \(name.cited)", at: written.span, help: help,
            remedies: Remedy.respellings(
                of: name, as: fitting, in: written.span, isSafe: isSure && isSlip && declaration.isComplete)
        )
    }

    private func classes(near name: String) -> [String] {
        log.near(name, among: declaration.classes.lazy.map(\.name.value))
    }

    private func valueTypes(near name: String) -> [String] {
        guard log.canAffordSearch(of: valueTypes.count) else { return [] }
        let declared =
            declaration.enums.map(\.type.name) + declaration.structs.map(\.name.value)
            + declaration.settings.ownTypes.map(\.name)
        return Suggestion.near(name, among: declared + Scalar.allCases.map(\.rawValue))
    }
}

extension Scalar {
    /// Whether a declared type of the same name takes its place.
    var yieldsToDeclaredType: Bool { self == .file || self == .geoPoint }

    /// The type that another language calls `name`, or else those of `otherwise`. It is not sure of a number's size.
    static func names(meantBy name: String, otherwise: () -> [String]) -> (names: [String], isSure: Bool) {
        guard let scalar = Scalar(foreignName: name) else { return (otherwise(), true) }
        let isNumber = [.int, .int16, .int32, .int64, .double, .decimal].contains(scalar)
        return ([scalar.rawValue], !isNumber || name.foldingASCIICase.hasPrefix(scalar.rawValue.foldingASCIICase))
    }

    /// What SQL, other languages and Objective-C call the type.
    init?(foreignName name: String) {
        switch name.split(separator: ".").last.map({ String($0).foldingASCIICase }) {
        case "string", "text", "varchar", "str", "character", "nsstring": self = .string
        case "int", "integer", "uint": self = .int
        case "int8", "uint8", "short", "smallint": self = .int16
        case "uint16": self = .int32
        case "uint32", "uint64", "long", "bigint": self = .int64
        case "double", "number", "real", "cgfloat", "timeinterval", "float64": self = .double
        case "bool", "boolean": self = .bool
        case "date", "datetime", "timestamp", "nsdate": self = .date
        case "data", "blob", "bytes", "binary", "nsdata": self = .data
        case "uuid", "guid": self = .uuid
        case "url", "uri": self = .url
        case "decimal", "numeric", "nsdecimalnumber": self = .decimal
        default: return nil
        }
    }
}
