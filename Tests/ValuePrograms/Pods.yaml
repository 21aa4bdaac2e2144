name: Pods
types:
  Speed: {raw: Double}
  Handle: {raw: String}
  Token: {raw: UUID}
  Cost: {raw: Decimal}
  Digest: {raw: Data}
  Chapter: {codable: true}
  Note: {codable: true}
enums:
  Genre: {cases: {news: 3, comedy: 1, talk: 2}}
structs:
  Price:
    attributes:
      amount: {type: Decimal, min: 0.5, max: 1000}
      currency: {type: String, default: EUR, pattern: "[A-Z]{3}"}
  Host:
    attributes:
      handle: Handle
      token: Token?
      digest: Digest?
      days: Set<Int>
      intro: Chapter?
classes:
  Feed:
    attributes:
      title: {type: String, minLength: 1, maxLength: 5, default: Title}
      slug: {type: String?, pattern: "[a-z-]+"}
      rating: {type: Int?, min: 1, max: 5}
      volume: {type: Float, default: 0.5, min: 0, max: 1.1}
      since: {type: Date?, min: 2000-01-01}
      icon: {type: Data?, maxLength: 2}
      speed: {type: Speed, default: 1.0, max: 3}
      handle: {type: Handle, maxLength: 8}
      token: {type: Token?, unique: true}
      cost: Cost?
      note: Note?
      chapters: [Chapter]
      notes: "[String: Note?]"
      labels: {type: Set<String>, maxLength: 3}
      genres: {type: Set<Genre>, default: [news, comedy]}
      costs: Set<Cost>
      speeds: "[String: Set<Speed>]"
      host: Host?
      prices: "[String: [Price?]]"
      ownerID: String?
      violations: {type: Int, default: 0}
    relations:
      owner: {type: Account?, key: ownerRowID}
  Account:
    attributes: {name: {type: String, default: "", maxLength: 3}, validate: Bool?}
  Plain:
    attributes: {favorite: Chapter, host: Host}
  Item:
    abstract: true
    attributes: {name: {type: String, minLength: 1}}
  Clip:
    inherits: Item
    attributes: {size: {type: Int, max: 10}}
  Film:
    inherits: Item
    attributes: {size: {type: Int, max: 100}}
