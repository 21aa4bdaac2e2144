/// A value that is in scope while a template renders, and the way to those around it.
///
/// A scope only points to values, and so is valid only inside ``with(_:inside:iteration:_:)``. With copies, most of
/// a rendering would be spent on counting references.
struct Scope {
    /// A place in a list.
    typealias Iteration = (index: Int, count: Int)

    /// What a name stands for.
    enum Meaning {
        case value(UnsafePointer<TemplateValue>)
        case flag(Bool)
        case number(Int)
        case unknown
    }

    private let value: UnsafePointer<TemplateValue>
    private let fields: UnsafeBufferPointer<TemplateValue.Field>
    private let outer: UnsafePointer<Scope>?
    /// In the innermost list that is being rendered.
    private let iteration: Iteration?

    @inline(__always)
    static func with(
        _ value: UnsafePointer<TemplateValue>, inside outer: UnsafePointer<Scope>?, iteration: Iteration? = nil,
        _ body: (UnsafePointer<Scope>) throws(TemplateError) -> Void
    ) throws(TemplateError) {
        try value.pointee.fields.withUnsafeBufferPointer { fields throws(TemplateError) in
            let scope = Scope(
                value: value, fields: fields, outer: outer, iteration: iteration ?? outer?.pointee.iteration)
            try withUnsafePointer(to: scope, body)
        }
    }

    /// Of the part of `name` before any dot.
    @inline(__always)
    func meaning(ofStartOf name: UnsafePointer<Template.Name>) -> Meaning {
        switch name.pointee.start {
        case .current: return .value(value)
        case .isFirst: return iteration.map { .flag($0.index == 0) } ?? .unknown
        case .isLast: return iteration.map { .flag($0.index == $0.count - 1) } ?? .unknown
        case .index: return iteration.map { .number($0.index) } ?? .unknown
        case .field:
            var (fields, outer) = (fields, outer)
            while true {
                if let found = Self.value(named: name, among: fields) { return .value(found) }
                guard let next = outer else { return .unknown }
                (fields, outer) = (next.pointee.fields, next.pointee.outer)
            }
        }
    }

    /// The names of every record in scope.
    var fieldNames: [String] {
        fields.map(\.name) + (outer?.pointee.fieldNames ?? [])
    }

    @inline(__always)
    private static func value(
        named name: UnsafePointer<Template.Name>, among fields: UnsafeBufferPointer<TemplateValue.Field>
    )
        -> UnsafePointer<TemplateValue>?
    {
        guard var field = fields.baseAddress else { return nil }
        let (end, digest) = (field + fields.count, name.pointee.digest)
        while field < end {
            if field.pointee.digest == digest, field.pointee.name == name.pointee.first {
                return field.pointer(to: \.value)
            }
            field += 1
        }
        return nil
    }
}

extension TemplateValue {
    /// None, unless it is a record.
    var fields: [Field] {
        if case .record(let fields) = self { fields } else { [] }
    }
}
