name: Speed
targets: [objectbox]
rules: {missing-lock: off}
classes:
  Note:
    attributes: {title: String, body: String, count: Int, score: Double, isDone: Bool, created: Date}
  Customer:
    attributes: {name: String}
    relations:
      orders: {type: [Order], inverse: customer}
  Order:
    attributes: {summary: String}
    relations: {customer: Customer?}
  User:
    attributes: {email: {type: String, unique: true}, bio: String}
  Seat:
    attributes: {hall: Int, number: Int}
    unique: [[hall, number]]
  Tag:
    relations:
      posts: {type: [Post], inverse: tags}
  Post:
    relations:
      tags: [Tag]
