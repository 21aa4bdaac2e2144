import Foundation
import ObjectBox

// The baseline: entities with nothing but their values, and a binding of their own for each, as ObjectBox's users have.

protocol PlainEntity: AnyObject, Entity, EntityInspectable, __EntityRelatable
where EntityType == Self, EntityBindingType.EntityType == Self {
    var id: Id { get set }
}

extension PlainEntity {
    var _id: EntityId<Self> { EntityId(id) }
}

protocol PlainBinding: EntityBinding where EntityType: PlainEntity, IdType == Id {}

extension PlainBinding {
    func generatorBindingVersion() -> Int { 1 }
    func entityId(of entity: EntityType) -> Id { entity.id }
    func setEntityIdUnlessStruct(of entity: EntityType, to id: Id) { entity.id = id }
}

final class PlainNote: PlainEntity {
    final class Binding: PlainBinding {
        func collect(fromEntity note: PlainNote, id: Id, propertyCollector builder: FlatBufferBuilder, store: Store) {
            let (title, body) = (builder.prepare(string: note.title), builder.prepare(string: note.body))
            builder.collect(id, at: 4)
            builder.collect(dataOffset: title, at: 6)
            builder.collect(dataOffset: body, at: 8)
            builder.collect(note.count, at: 10)
            builder.collect(note.score, at: 12)
            builder.collect(note.isDone, at: 14)
            builder.collect(note.created, at: 16)
        }

        func createEntity(entityReader reader: FlatBufferReader, store: Store) -> PlainNote {
            let note = PlainNote(
                title: reader.read(at: 6), body: reader.read(at: 8), count: reader.read(at: 10),
                score: reader.read(at: 12), isDone: reader.read(at: 14), created: reader.read(at: 16))
            note.id = reader.read(at: 4)
            return note
        }
    }

    typealias EntityType = PlainNote
    static let entityInfo: EntityInfo = EntityInfo(name: "Note", id: 1)
    nonisolated(unsafe) static let entityBinding: Binding = Binding()

    var id: Id = 0
    var title: String
    var body: String
    var count: Int
    var score: Double
    var isDone: Bool
    var created: Date

    init(title: String, body: String, count: Int, score: Double, isDone: Bool, created: Date) {
        (self.title, self.body, self.count) = (title, body, count)
        (self.score, self.isDone, self.created) = (score, isDone, created)
    }
}

final class PlainUser: PlainEntity {
    final class Binding: PlainBinding {
        func collect(fromEntity user: PlainUser, id: Id, propertyCollector builder: FlatBufferBuilder, store: Store) {
            let (email, bio) = (builder.prepare(string: user.email), builder.prepare(string: user.bio))
            builder.collect(id, at: 4)
            builder.collect(dataOffset: email, at: 6)
            builder.collect(dataOffset: bio, at: 8)
        }

        func createEntity(entityReader reader: FlatBufferReader, store: Store) -> PlainUser {
            let user = PlainUser(email: reader.read(at: 6), bio: reader.read(at: 8))
            user.id = reader.read(at: 4)
            return user
        }
    }

    typealias EntityType = PlainUser
    static let entityInfo: EntityInfo = EntityInfo(name: "User", id: 2)
    nonisolated(unsafe) static let entityBinding: Binding = Binding()

    var id: Id = 0
    var email: String
    var bio: String

    init(email: String, bio: String) {
        (self.email, self.bio) = (email, bio)
    }
}

final class PlainOrder: PlainEntity {
    final class Binding: PlainBinding {
        func collect(fromEntity order: PlainOrder, id: Id, propertyCollector builder: FlatBufferBuilder, store: Store)
            throws
        {
            let summary = builder.prepare(string: order.summary)
            builder.collect(id, at: 4)
            builder.collect(dataOffset: summary, at: 6)
            try builder.collect(order.customer, at: 8, store: store)
        }

        func postPut(fromEntity order: PlainOrder, id: Id, store: Store) {
            if order.id == 0 { order.customer.attach(to: store.box(for: PlainUser.self)) }
        }

        func createEntity(entityReader reader: FlatBufferReader, store: Store) -> PlainOrder {
            let order = PlainOrder(summary: reader.read(at: 6), customer: reader.read(at: 8, store: store))
            order.id = reader.read(at: 4)
            return order
        }
    }

    typealias EntityType = PlainOrder
    static let entityInfo: EntityInfo = EntityInfo(name: "Order", id: 3)
    nonisolated(unsafe) static let entityBinding: Binding = Binding()

    var id: Id = 0
    var summary: String
    var customer: ToOne<PlainUser>

    init(summary: String, customer: ToOne<PlainUser>) {
        (self.summary, self.customer) = (summary, customer)
    }
}

func plainStore(at path: String) throws -> Store {
    let model = try ModelBuilder()
    let note = try model.entityBuilder(for: PlainNote.self, id: 1, uid: 100)
    try note.addProperty(name: "id", type: .long, flags: [.id], id: 1, uid: 101)
    let types: [PropertyType] = [.string, .string, .long, .double, .bool, .date]
    for (id, type) in zip(UInt32(2)..., types) {
        try note.addProperty(name: "p\(id)", type: type, id: id, uid: 100 + UInt64(id))
    }
    try note.lastProperty(id: 7, uid: 107)

    let user = try model.entityBuilder(for: PlainUser.self, id: 2, uid: 200)
    try user.addProperty(name: "id", type: .long, flags: [.id], id: 1, uid: 201)
    try user.addProperty(
        name: "email", type: .string, flags: [.unique, .indexHash, .indexed], id: 2, uid: 202, indexId: 1, indexUid: 401
    )
    try user.addProperty(name: "bio", type: .string, id: 3, uid: 203)
    try user.lastProperty(id: 3, uid: 203)

    let order = try model.entityBuilder(for: PlainOrder.self, id: 3, uid: 300)
    try order.addProperty(name: "id", type: .long, flags: [.id], id: 1, uid: 301)
    try order.addProperty(name: "summary", type: .string, id: 2, uid: 302)
    try order.addToOneRelation(
        name: "customer", targetEntityInfo: PlainUser.entityInfo, flags: [.indexed, .indexPartialSkipZero], id: 3,
        uid: 303, indexId: 2, indexUid: 402)
    try order.lastProperty(id: 3, uid: 303)

    model.lastEntity(id: 3, uid: 300)
    model.lastIndex(id: 2, uid: 402)
    return try Store(model: model.finish(), directory: path)
}
