structs:
  Price:
    attributes:
      amount: {type: Decimal, min: 0.5}
classes:
  Feed:
    attributes:
      title: {type: String, max: 200}  # error: invalid-constraint
      count: {type: Int, maxLength: 2}  # error: invalid-constraint
      scores: {type: [Int], min: 0}  # error: invalid-constraint
      flag: {type: Bool, max: 1}  # error: invalid-constraint
      price: {type: Price, min: 1}  # error: invalid-constraint
      site: {type: URL, pattern: a}  # error: invalid-constraint
      small: {type: Int16, max: 70000}  # error: invalid-constraint
      whole: {type: Int, min: 0.5}  # error: invalid-constraint
      since: {type: Date, max: now}  # error: invalid-constraint
      name: {type: String, minLength: -1}  # error: invalid-constraint
      crossed: {type: Double, min: 2, max: 1}  # error: invalid-constraint
      slug: {type: String, pattern: "[a-"}  # error: invalid-constraint
      code: {type: String, pattern: [a-z]}  # error: invalid-constraint
      other: {type: Int, minimum: 1}  # error: unknown-key
      rating: {type: Int, min: 1, default: 0}  # error: invalid-default
      part: {type: String, pattern: "[a-z]+", default: a1}  # error: invalid-default
      prices: {type: [Price], default: [{amount: 0.25}]}  # error: invalid-default
      needed: {type: [Int], minLength: 1}
    relations:
      feeds: {type: [Feed], maxLength: 3}  # error: unknown-key
