name: Podcasts
structs:
  Enclosure:
    attributes: {url: URL, mime: String}
classes:
  Feed:
    attributes:
      url: {type: URL, unique: true}
      title: {type: String, minLength: 1}
    relations:
      items: {type: [Item], inverse: feed, deleteRule: cascade}
  Item:
    abstract: true
    attributes:
      guid: {type: String, unique: true}
      title: {type: String, searchable: true}
      notes: {type: String?, searchable: true}
      published: {type: Date, index: true}
      isRead: {type: Bool, default: false}
    relations:
      feed: Feed
  Episode:
    inherits: Item
    attributes:
      enclosure: Enclosure
      seconds: {type: Int, min: 0}
  Post:
    inherits: Item

# Version 1 kept a duration as text, such as "41:30".
dropped: [Episode.duration]
steps:
  countSeconds: {fills: [Episode.seconds]}
