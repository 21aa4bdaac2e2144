# What a real server treats otherwise than one would think.
name: Quirks
targets:
  parse: {exactNames: [GameScore.score, GameScore.expiresAt, GameScore.emailVerified]}
structs:
  Leaf: {attributes: {thumbnail: Data, back: Data?, constructorName: String?}}
  Cost: {attributes: {amount: Int, unit: String}}
  Visit: {attributes: {at: Date}}
  Word: {attributes: {text: String}}
classes:
  Scan:
    attributes:
      chunks: '[Data]?'
      named: '[String: Data?]?'
      cover: Leaf?
      spares: {type: [Data], default: ["AAH/", ""]}
      constructor: String?
      constructorName: String?
  Ticket:
    attributes:
      title: String
      remark: String?
      likes: {type: Int, default: 0}
      priority: {type: Int?, default: 3}
      token: {type: UUID, default: random}
      due: {type: Date, default: "2030-01-01T00:00:00Z"}
      seal: {type: Data, default: "AAH/"}
      blank: {type: Data, default: ""}
    relations:
      team: Team?
      replies: {type: [Reply], inverse: ticket, deleteRule: cascade, ordered: true}
  Reply:
    attributes: {text: String}
    relations: {ticket: Ticket}
  Ware:
    attributes:
      cost: Cost?
      labels: '[String: String]?'
      tags: '[String]?'
      days: '[Date]?'
      visits: '[Visit]?'
      costs: '[Cost]?'
      words: '[Word]?'
      photo: File?
      place: GeoPoint?
  Club:
    relations:
      members: [Member]
      queue: {type: [Member], ordered: true}
  Team:
    attributes: {name: String}
  Member:
    attributes: {number: Int, name: String?}
    relations: {team: Team?}
  GameScore:
    attributes:
      points: {type: Int?, storedAs: score}
      ends: {type: Date?, storedAs: expiresAt}
      emailVerified: Bool?
