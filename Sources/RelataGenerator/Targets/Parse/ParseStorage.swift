import RelataSchema
import RelataYAML

/// Where a server keeps everything that a schema declares.
///
/// A server is never migrated, and old apps go on using it. So the versions are replayed from the first: whatever is
/// stored keeps its first name and form, and no name is used a second time.
struct ParseStorage {
    /// A field of a class, whether or not the current version still uses it.
    struct Column {
        var key: String
        var type: String
        var targetClass: String?
    }

    private struct Claim {
        var version: Int
        var owner: String
        var span: SourceSpan
    }

    /// The current version.
    private(set) var schema: Schema
    private(set) var relations: [ParseRelation] = []
    /// The names that collide in the current version, and the data that it would leave unreadable.
    private(set) var problems: [Problem] = []
    /// Attributes that an earlier version of their class could leave out.
    private(set) var lateAttributes: Set<Identity> = []

    /// The class that is the server's `_User`.
    let user: ModelClass?

    private var names: [Identity: String] = [:]
    private var columns: [Identity: [Column]] = [:]
    private var orderKeys: [Identity: String] = [:]
    /// Each end's position in ``relations``.
    private var positions: [Identity: Int] = [:]
    /// By class or struct. The classes' own names are under ``Identity/unassigned``.
    private var claims: [Identity: [String: Claim]] = [:]
    private var version: Int = 0
    private let exactNames: Set<String>

    init(_ history: SchemaHistory) {
        schema = history.current.schema
        user = schema.parseUser
        exactNames = Set(schema.settings(for: .parse).exactNames.map(\.value.description))
        var previous: SchemaVersion?
        for next in history.versions {
            // What is wrong with a version that is behind us cannot be mended, and has been worked around.
            problems = []
            (schema, version) = (next.schema, next.number)
            let difference = previous.map { SchemaDifference(from: $0, to: next) }
            placeTypes(difference)
            placeRelations(difference)
            previous = next
        }
        claims = [:]
    }

    func isUser(_ model: ModelClass) -> Bool { model.identity == user?.identity }
    func name(of model: ModelClass) -> String { names[model.identity] ?? model.name }
    func key(of attribute: Attribute) -> String { names[attribute.identity] ?? attribute.name }
    func columns(of model: ModelClass) -> [Column] { columns[model.identity] ?? [] }

    /// The relation of `end`, if the class that declares `end` holds its field.
    func relation(heldBy end: RelationEnd) -> ParseRelation? {
        guard let position = positions[end.identity], relations[position].holder.end?.identity == end.identity else {
            return nil
        }
        return relations[position]
    }

    /// The field of `end`, if it is a Pointer in the class that declares `end`.
    func pointerKey(of end: RelationEnd) -> String? {
        relation(heldBy: end).flatMap { $0.form == .pointer ? $0.key : nil }
    }

    /// The fields of a unique key or an index. A link that is no Pointer has none.
    func keys(of key: PropertyKey, in model: ModelClass) -> [String] {
        model.members(of: key).compactMap { member in
            switch member {
            case .attribute(let attribute): self.key(of: attribute)
            case .end(let end): pointerKey(of: end)
            }
        }
    }

    /// Whether the server declares the field itself.
    func isServerField(_ key: String, of model: ModelClass) -> Bool {
        isUser(model) && ParseNames.openUserFields.contains(key)
    }

    /// Without those that follow from the server's own keys.
    func uniqueKeys(of model: ModelClass) -> [[String]] {
        model.uniqueKeys.map { keys(of: $0, in: model) }.filter { !$0.contains { isServerField($0, of: model) } }
    }

    /// Whether the server would take the class for its users, and the schema does not say that it knows better.
    func isMistaken(_ model: ModelClass) -> Bool {
        name(of: model) == ParseNames.mistakenClass && !exactNames.contains(ParseNames.mistakenClass)
    }

    private func fieldName(_ wanted: String, in model: ModelClass) -> String {
        exactNames.contains(name(of: model) + "." + wanted) ? wanted : ParseNames.field(wanted)
    }

    /// The one case in which a class gives up its first name, as no definition can have made a class of that.
    private mutating func moveAway(_ model: ModelClass) {
        let name = claim(ParseNames.className(model.storedName), in: .unassigned, for: model.name, at: model.span)
        names[model.identity] = name
        for (scope, list) in columns {
            for place in list.indices where list[place].targetClass == ParseNames.mistakenClass {
                columns[scope]?[place].targetClass = name
            }
        }
    }

    private mutating func claim(_ wanted: String, in scope: Identity, for owner: String, at span: SourceSpan) -> String
    {
        var name = wanted
        if let earlier = claims[scope]?[name], earlier.version < version { name += "_v\(version)" }
        if let first = claims[scope]?[name], first.version == version {
            problems.append(
                Problem(
                    .nameCollision, "'\(owner)' and '\(first.owner)' would both be stored as '\(name)' on Parse",
                    at: span, notes: [.init("'\(first.owner)' is declared here", at: first.span)],
                    help: "give one of them another name in storage with 'storedAs'"))
        }
        while claims[scope]?[name] != nil { name += "_" }
        claims[scope, default: [:]][name] = Claim(version: version, owner: owner, span: span)
        return name
    }

    private mutating func placeTypes(_ difference: SchemaDifference?) {
        for model in schema.classes {
            let isNew = names[model.identity] == nil
            if isNew {
                let name = isUser(model) ? ParseNames.userClass : ParseNames.className(model.storedName)
                names[model.identity] = claim(name, in: .unassigned, for: model.name, at: model.span)
            } else if isMistaken(model), let chosen = model.storedAs, chosen.value != ParseNames.mistakenClass {
                moveAway(model)
            }
            for attribute in model.attributes {
                if !isNew, difference?.earlier(attribute)?.type.isOptional != false {
                    lateAttributes.insert(attribute.identity)
                }
                guard needsKey(attribute, difference) else { continue }
                let wanted = fieldName(attribute.storedName, in: model)
                let key = claim(wanted, in: model.identity, for: attribute.name, at: attribute.span)
                names[attribute.identity] = key
                if !isNew { lateAttributes.insert(attribute.identity) }
                columns[model.identity, default: []].append(Column(key: key, type: schema.columnType(attribute.type)))
            }
        }
        for type in schema.structs {
            for field in type.attributes where needsKey(field, difference) {
                let wanted = ParseNames.nestedKey(field.storedName)
                names[field.identity] = claim(wanted, in: type.identity, for: field.name, at: field.span)
            }
        }
    }

    /// A class's own enum attribute reads an unknown raw value as nil. Nothing else has room for that.
    static func toleratesUnknownCases(_ attribute: Attribute, in schema: Schema) -> Bool {
        attribute.type.unwrapped == attribute.type.innermost && schema.declaringClass(of: attribute) != nil
    }

    private mutating func needsKey(_ attribute: Attribute, _ difference: SchemaDifference?) -> Bool {
        guard let change = difference?.change(of: attribute) else { return true }
        let earlier = change.old
        var name: String { "'\(schema.name(of: attribute))'" }
        let (reason, remedy): (String, String)
        if attribute.type.innermost.withRawValues == .scalar(.decimal),
            earlier.type.innermost.withRawValues != .scalar(.decimal)
        {
            reason = "Parse holds \(name) as numbers, but a Decimal is stored as text"
            remedy = "keep it \(earlier.type)"
        } else if let removed = change.removedCases.first, !Self.toleratesUnknownCases(attribute, in: schema) {
            reason = "Parse may still hold the case '\(removed.name)' in \(name), which could then not be read"
            remedy = "keep the case"
        } else {
            return false
        }
        if attribute.storedAs == nil || attribute.storedName == earlier.storedName {
            refuseChange(reason, remedy: remedy, at: attribute.span)
        }
        return true
    }

    private mutating func refuseChange(_ reason: String, remedy: String, at span: SourceSpan) {
        problems.append(
            Problem(
                .impossibleMigration, reason, at: span,
                help: "\(remedy), or start an empty field with a new 'storedAs' and fill it on the server yourself"))
    }

    private mutating func placeRelations(_ difference: SchemaDifference?) {
        let (earlierRelations, earlierPositions) = (relations, positions)
        (relations, positions) = ([], [:])
        for owner in schema.relations {
            let end = owner.owningEnd
            var kept: ParseRelation?
            if let change = difference?.change(of: owner),
                let position = earlierPositions[change.old.owningEnd.identity]
            {
                let earlier = earlierRelations[position]
                let holder = earlier.holder.isOwner == change.old.isOwner ? owner : owner.other
                kept = ParseRelation(key: earlier.key, form: earlier.form, holder: holder)
            }
            if let stored = kept, let shortcoming = stored.shortcoming {
                kept = nil
                if end.storedAs == nil || end.storedName == difference?.earlier(end)?.storedName {
                    let field = name(of: stored.holder.modelClass) + "." + stored.key
                    refuseChange(
                        "Parse holds the links of '\(owner.name)' in the field '\(field)', \(shortcoming)",
                        remedy: owner.isRequired ? "make it optional" : "undo the change", at: end.span)
                }
            }
            var stored = kept ?? place(owner)
            if stored.form != .array { stored.holderOrderKey = orderKey(of: stored.holder) }
            stored.targetOrderKey = orderKey(of: stored.target)
            positions[end.identity] = relations.count
            if let inverse = owner.other.end { positions[inverse.identity] = relations.count }
            relations.append(stored)
        }
    }

    private mutating func place(_ owner: RelationSide) -> ParseRelation {
        let form = ParseRelation.Form(owner.owningEnd)
        let target = form == .array ? nil : name(of: owner.other.modelClass)
        let key = addColumn(for: owner.owningEnd, form: form, targetClass: target)
        return ParseRelation(key: key, form: form, holder: owner)
    }

    private mutating func orderKey(of side: RelationSide) -> String? {
        guard let end = side.end, end.isOrdered else { return nil }
        let key = orderKeys[end.identity] ?? addColumn(for: end, form: .array, targetClass: nil)
        orderKeys[end.identity] = key
        return key
    }

    private mutating func addColumn(for end: RelationEnd, form: ParseRelation.Form, targetClass: String?) -> String {
        let model = schema.side(of: end).modelClass
        let scope = model.identity
        let key = claim(fieldName(end.storedName, in: model), in: scope, for: end.name, at: end.span)
        columns[scope, default: []].append(Column(key: key, type: form.columnType, targetClass: targetClass))
        return key
    }
}

extension Schema {
    /// For a schema that has the target's renames.
    var parseUser: ModelClass? {
        let settings = settings(for: .parse)
        guard let name = settings.user.map({ settings.newName(of: QualifiedName(type: $0.value)) }) else { return nil }
        return classes.first { $0.name == name }
    }

    /// The server's type for a field that holds `type`.
    fileprivate func columnType(_ type: ValueType) -> String {
        switch type {
        case .optional(let wrapped): columnType(wrapped)
        case .array, .set: "Array"
        case .codable: "String"
        case .dictionary, .structure: "Object"
        case .enumeration(let name): enums[named: name]?.rawType == .int ? "Number" : "String"
        case .scalar(let scalar), .raw(_, let scalar):
            switch scalar.representation {
            case .text, .decimal: "String"
            case .integer, .real: "Number"
            case .boolean: "Boolean"
            case .bytes: "Bytes"
            case .date: "Date"
            case .fields: scalar.rawValue
            }
        }
    }
}
