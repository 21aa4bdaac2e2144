name: Radio
types: {Handle: {raw: String}}
enums: {Status: [live, paused, gone]}
structs: {Price: {attributes: {amount: Int}}}
classes:
  Feed:
    attributes:
      title: String
      author: String
      rating: String?
      publisher: String
      status: {type: Status, default: live}
      tags: [String]
      speed: String
      plays: Int
      prices: [Price]
---
# Splits a column, turns text into a number, and mends what a new constraint would refuse.
name: Radio
types: {Handle: {raw: String}}
enums: {Status: [live, paused]}
structs: {Price: {attributes: {amount: {type: Int, min: 0}}}}
classes:
  Feed:
    attributes:
      title: {type: String, minLength: 1}
      firstName: {type: String, minLength: 1}
      lastName: {type: String, default: Doe}
      rating: {type: Int?, max: 5}
      publisher: String
      status: {type: Status, default: live}
      tags: Set<String>
      speed: Handle
      plays: Int
      prices: [Price]
dropped: [Feed.author, Status.gone]
steps:
  splitAuthor: {fills: [Feed.firstName, Feed.lastName]}
  parseRating: {fills: [Feed.rating]}
  tidy:
---
# Moves an attribute into a new class with a required link.
name: Radio
types: {Handle: {raw: String}}
enums: {Status: [live, paused]}
structs: {Price: {attributes: {amount: {type: Int, min: 0}}}}
classes:
  Feed:
    attributes:
      title: {type: String, minLength: 1}
      firstName: {type: String, minLength: 1}
      lastName: {type: String, default: Doe}
      rating: {type: Int?, max: 5}
      status: {type: Status, default: live}
      tags: Set<String>
      speed: Handle
      plays: Int
      prices: [Price]
    relations: {network: Network}
  Network:
    attributes:
      name: {type: String, unique: true}
      uid: {type: UUID, default: random, unique: true}
dropped: [Feed.publisher]
steps:
  moveNetworks: {fills: [Feed.network]}
---
# Changes no shape. Its step would show if it ran twice.
name: Radio
types: {Handle: {raw: String}}
enums: {Status: [live, paused]}
structs: {Price: {attributes: {amount: {type: Int, min: 0}}}}
classes:
  Feed:
    attributes:
      title: {type: String, minLength: 1}
      firstName: {type: String, minLength: 1}
      lastName: {type: String, default: Doe}
      rating: {type: Int?, max: 5}
      status: {type: Status, default: live}
      tags: Set<String>
      speed: Handle
      plays: Int
      prices: [Price]
    relations: {network: Network}
  Network:
    attributes:
      name: {type: String, unique: true}
      uid: {type: UUID, default: random, unique: true}
steps: [moveNetworks, doublePlays]
