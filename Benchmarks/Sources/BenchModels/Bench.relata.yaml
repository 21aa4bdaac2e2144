name: Bench
targets:
  sqlite: {output: Generated}
classes:
  Reading:
    attributes:
      name: String
      note: String?
      count: Int
      code: Int32
      serial: Int64?
      value: Double
      weight: Double?
      isValid: Bool
      takenAt: {type: Date, importedFrom: {as: unixSeconds}}
      payload: Data?
  Entry:
    abstract: true
    attributes: {name: String, takenAt: Date}
  Sample:
    inherits: Entry
    attributes: {count: Int, value: Double}
  Remark:
    inherits: Entry
    attributes: {text: String}
  FlatEntry:
    attributes: {name: String, takenAt: Date, count: Int?, value: Double?, text: String?}
  Parent:
    attributes:
      name: String
    relations:
      children: {type: [Child], inverse: parent, deleteRule: cascade}
  Child:
    attributes:
      name: String
      rank: Int
    relations:
      parent: Parent
  Show:
    attributes: {title: String, cover: Data?}
    relations:
      talks: {type: [Talk], inverse: show, ordered: true}
  Talk:
    attributes:
      guid: {type: String, unique: true}
      title: {type: String, searchable: true}
      plays: Int
      isRead: Bool
      sound: Sound
    relations:
      show: Show?
    indexes: [[show, plays]]
  Product:
    attributes: {token: UUID, page: URL, price: Decimal, sizes: [Int], sound: Sound}
  Contact:
    attributes:
      email: {type: String, unique: true}
      name: String
      visits: Int
    relations:
      labels: {type: [Label], inverse: contacts}
  Label:
    attributes: {name: String}
    relations:
      contacts: [Contact]
structs:
  Sound:
    attributes: {bytes: Int, mime: String}
