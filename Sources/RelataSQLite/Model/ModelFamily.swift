/// A generated enum that stands for a class together with its descendants. It has a case for each concrete one.
public protocol ModelFamily: Model {
    /// The struct that `object` holds.
    static func _member(of object: Self) -> any Model
    /// Nil unless `member` is the struct of one of the cases.
    init?(_member member: any Model)
}

extension ModelFamily {
    /// For the runtime: none, as each case has its own.
    public static var _properties: [String] { [] }

    /// For generated code: the object as a struct or a narrower family, if it is of that class.
    public static func _cast<Member: Model>(_ object: Self, to _: Member.Type) -> Member? {
        let member = _member(of: object)
        return member as? Member ?? (Member.self as? any ModelFamily.Type)?.init(_member: member) as? Member
    }

    /// Reads the struct of the class that `concreteClass` names.
    public init(from decoder: any Decoder) throws {
        let (container, key) = (try decoder.container(keyedBy: PropertyKey.self), Self.classKey)
        let name = try container.decode(String.self, forKey: key)
        guard let type = Self._cases.first(where: { $0._name == name }),
            let object = Self(_member: try type.init(from: decoder))
        else {
            throw DecodingError.dataCorruptedError(
                forKey: key, in: container, debugDescription: "\(Self.self) has no class '\(name)'")
        }
        self = object
    }

    /// Writes what its struct does, and the name of that as `concreteClass`.
    public func encode(to encoder: any Encoder) throws {
        let member = Self._member(of: self)
        try member.encode(to: encoder)
        var container = encoder.container(keyedBy: PropertyKey.self)
        try container.encode(type(of: member)._name, forKey: Self.classKey)
    }

    private static var classKey: PropertyKey { PropertyKey(stringValue: StoredClass.classColumn) }
}
