# Something for every kind of query on SQLite.
name: Screens
enums:
  Priority: [none, low, high]
structs:
  Enclosure:
    attributes:
      mime: {type: String, storedAs: 'mime "type"'}
      bytes: {type: Int, default: 7}
      ratio: Double?
      digest: Data?
      contains: Origin?
  Origin:
    attributes:
      host: {type: String, default: unknown}
      price: Decimal?
classes:
  Folder:
    attributes:
      name: String
      priority: {type: Priority, default: none}
      including: {type: Bool, default: false}
    relations:
      parent: {type: Folder?, inverse: children}
      children: [Folder]
      feeds: {type: [Feed], inverse: folder, ordered: true}
  Feed:
    attributes:
      title: {type: String, index: true, maxLength: 40}
      goal: {type: Int, default: 0}
      cover: Data?
    relations:
      folder: Folder?
      episodes: {type: [Episode], inverse: feed, deleteRule: cascade}
      entries: {type: [Entry], inverse: feed, ordered: true}
  Episode:
    attributes:
      guid: {type: String, unique: true}
      title: {type: String, searchable: true}
      notes: {type: String?, searchable: true}
      published: {type: Date, default: now, index: true}
      isRead: {type: Bool, default: false, index: true}
      isLiked: {type: Bool?, index: true}
      priority: {type: Priority?, index: true, default: low}
      plays: {type: Int, default: 0}
      rating: Int?
      position: {type: Double, default: 0}
      gain: {type: Float, default: 1}
      price: Decimal?
      enclosure: Enclosure?
      mirrors: [Enclosure]
    relations:
      feed: Feed
      tags: {type: [Tag], inverse: episodes, ordered: true}
    indexes: [[feed, published]]
  Tag:
    attributes:
      name: {type: String, unique: true}
      icon: Data?
    relations:
      episodes: [Episode]
  Entry:
    abstract: true
    attributes:
      headline: {type: String, searchable: true}
      isSeen: {type: Bool, default: false}
    relations:
      feed: Feed?
  Post:
    inherits: Entry
    attributes:
      body: {type: String, searchable: true}
  Clip:
    inherits: Entry
    attributes:
      seconds: Int
