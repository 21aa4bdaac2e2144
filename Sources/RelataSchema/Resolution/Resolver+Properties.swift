import RelataYAML

extension Resolver {
    /// Resolves types and defaults. Every end is still one-way, and no class has keys.
    init(_ declaration: SchemaDeclaration, log: ProblemLog) {
        self.init(schema: declaration.settings)
        let types = TypeTable(declaration, log: log)
        let structFields = declaration.structs.map { type in
            type.attributes.map {
                DefaultResolver.Field(
                    name: $0.name.value, type: types.valueType(of: $0, inStruct: true), written: $0.defaultValue)
            }
        }
        let structs = zip(declaration.structs, structFields).map { ($0.name.value, ($1, $0.isComplete)) }
        let defaults = DefaultResolver(
            enums: declaration.enums, structs: Dictionary(structs) { first, _ in first }, log: log)

        schema.enums = NamedList(declaration.enums.map(\.type))
        schema.structs = NamedList(
            declaration.structs.enumerated().map { index, written in
                var type = StructType(name: written.name.value)
                type.span = written.name.span
                type.doc = written.details.doc
                type.renamedFrom = written.details.renamedFrom
                type.attributes = zip(written.attributes, structFields[index]).map {
                    Attribute($0, of: .structure(index), type: $1.type, defaults: defaults, log: log)
                }
                return type
            })
        schema.classes.reserveCapacity(declaration.classes.count)
        for written in declaration.classes {
            addClass(written, types: types, defaults: defaults, log: log)
        }
        resolveParents(of: declaration.classes, types: types, log: log)
    }

    private mutating func addClass(
        _ written: TypeDeclaration, types: TypeTable, defaults: DefaultResolver, log: ProblemLog
    ) {
        let index = schema.classes.count
        var model = ModelClass(name: written.name.value)
        model.span = written.name.span
        model.annotate(with: written.details)
        model.importedFrom = written.details.importOrigin(log: log)
        (model.parentSpan, model.isAbstract, model.familyName) = (
            written.parent?.span, written.isAbstract, written.familyName
        )
        var state = ClassState(isComplete: written.isComplete)
        for name in written.strayNames { state.lostEnds.updateValue(nil, forKey: name) }

        model.attributes = written.attributes.map { attribute in
            let type = types.valueType(of: attribute, inStruct: false)
            if type == nil, let name = attribute.type?.value.name, types.classPosition(of: name) != nil {
                state.lostEnds.updateValue(nil, forKey: attribute.name.value)
            }
            return Attribute(attribute, of: .modelClass(index), type: type, defaults: defaults, log: log)
        }
        model.ends.reserveCapacity(written.ends.count)
        state.ends.reserveCapacity(written.ends.count)
        for end in written.ends {
            guard let (target, cardinality) = types.target(of: end) else {
                state.lostEnds.updateValue(end.inverse?.value, forKey: end.name.value)
                let standIn = AttributeDeclaration(name: end.name)
                model.attributes.append(
                    Attribute(standIn, of: .modelClass(index), type: nil, defaults: defaults, log: log))
                continue
            }
            if let span = end.orderedSpan, cardinality != .many {
                log.add(
                    .invalidValue, "\(end.name.value.cited) is a to-one, so it has no order", at: span,
                    help: "remove 'ordered', or put it on the to-many end", remedies: [.removing(.ordered, at: span)])
            }
            state.endPositions[end.name.value] = model.ends.count
            state.ends.append(end)
            let position = EndPosition(owner: index, index: model.ends.count)
            model.ends.append(RelationEnd(end, at: position, targetIndex: target, cardinality: cardinality))
            model.ends[model.ends.count - 1].importedFrom = end.details.importOrigin(
                isToMany: cardinality == .many, log: log)
        }
        schema.classes.append(model)
        classes.append(state)
    }
}

extension Attribute {
    /// With no `type`, this is a stand-in.
    fileprivate init(
        _ written: AttributeDeclaration, of declarer: Declarer, type: ValueType?, defaults: DefaultResolver,
        log: ProblemLog
    ) {
        self.init(name: written.name.value, of: declarer, type: type ?? .scalar(.string))
        span = written.name.span
        typeSpan = written.type?.span ?? span
        defaultValue = type.flatMap { defaults.defaultValue(written.defaultValue, of: $0) }
        if let type, !written.constraints.isEmpty {
            constraints = ConstraintResolver(log: log).constraints(of: written, type: type)
        }
        if let type, written.details.importedFrom != nil {
            importedFrom = written.details.importOrigin(of: type, log: log)
        }
        if let type, let span = written.searchableSpan {
            isSearchable = type.withRawValues.unwrapped == .scalar(.string)
            if !isSearchable {
                log.add(
                    .invalidIndex, "only text can be searched, and \(name.cited) is \(type)", at: span,
                    help: "remove 'searchable', or keep the words to search in a String beside it",
                    remedies: [.removing(.searchable, at: span)])
            }
        }
        annotate(with: written.details)
    }
}

extension RelationEnd {
    fileprivate init(_ written: EndDeclaration, at position: EndPosition, targetIndex: Int, cardinality: Cardinality) {
        self.init(
            name: written.name.value, at: position, targetIndex: targetIndex, cardinality: cardinality,
            kind: cardinality == .many ? .manyToMany : .manyToOne)
        span = written.name.span
        typeSpan = written.type?.span ?? span
        deleteRule = written.deleteRule?.value ?? .nullify
        deleteRuleSpan = written.deleteRule?.span
        isOrdered = written.orderedSpan != nil
        key = written.key
        annotate(with: written.details)
    }
}

extension Annotated {
    fileprivate mutating func annotate(with details: Details) {
        guard details !== Details.none else { return }
        (doc, storedAs, renamedFrom) = (details.doc, details.storedAs, details.renamedFrom)
    }
}
