# Written by 'relata import'. Read the comments, and mend or rename what you like before 'relata lock'.
# Left out: the view 'tea'
# Left out: the virtual table 'words'
name: Old
targets: [sqlite]

enums:
  CustomerRating: {cases: {g: G, pg13: "PG-13", itS: "it's"}}

classes:
  Category:  # its key 'id' becomes its rowID
    importedFrom: categories
    attributes:
      name: {type: String, unique: true, minLength: 1}  # its unique key now tells letter case apart
    relations:
      parent: {type: Category?, importedFrom: parent_id}
      children: {type: [Category], inverse: parent}
      followeds: {type: [Category], inverse: followers, importedFrom: {name: follows, column: follower_id}}  # the join table 'follows'
      followers: [Category]

  Customer:
    importedFrom: customers
    attributes:
      code: {type: String, unique: true}
      uuid: UUID?  # UUID is a guess from its values, and is stored in upper case
      isActive: {type: Bool, default: true, importedFrom: is_active}  # Bool is a guess from its name and its values
      createdAt: {type: Date?, importedFrom: {name: created_at, as: unixMilliseconds}}  # a date as unixMilliseconds is a guess from its values
      seenAt: {type: Date?, importedFrom: {name: seen_at, as: unixSeconds}}  # a date as unixSeconds is a guess from its values
      born: {type: Date?, importedFrom: {as: iso8601}}  # a date as iso8601 is a guess from its values
      noteX: {type: String?, importedFrom: "note # [x]"}  # String is a guess from its values; it has no type
      rating: {type: CustomerRating?, default: pg13}
    relations:
      profile: {type: Profile?, inverse: customerCode, deleteRule: cascade}
      orderDetailsByBuyer: {type: [OrderDetail], inverse: buyer, deleteRule: deny}
      orderDetailsByPayer: {type: [OrderDetail], inverse: payer, deleteRule: deny}

  Profile:
    importedFrom: profiles
    attributes:
      selfValue: {type: String?, importedFrom: self}  # renamed, since 'self' cannot name a property: it has a meaning of its own in Swift, even in backticks
    relations:
      customerCode: {type: Customer, importedFrom: customer_code}

  OrderDetail:
    importedFrom: "order details"
    # Left out: the generated column 'total'
    # Left out: a check on price and quantity
    # Left out: the index 'cheap', which is not on whole columns that the class has
    attributes:
      id: {type: Int, unique: true}  # the primary key, kept since it cannot stand as the rowID alone
      price: {type: Decimal?, min: 0, max: 1000}
      quantity: {type: Int, min: 1}
      placed: {type: Date, default: now, importedFrom: {as: iso8601}}  # a date as iso8601 is a guess from its values
    relations:
      buyer: {type: Customer, importedFrom: buyer}
      payer: {type: Customer?, importedFrom: payer}
    indexes:
      - [placed, buyer]
