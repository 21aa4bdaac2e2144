name: Journal
targets:
  sqlite: {}
  parse: {user: Writer}
types:
  Pace: {raw: Double}
  Place: {codable: true}
enums:
  Mood: {cases: {calm: 1, glad: 2, cross: 3}}
classes:
  Writer:
    attributes:
      name: {type: String, maxLength: 40}
    relations:
      entries: {type: [Entry], inverse: writer, deleteRule: cascade}
  Entry:
    abstract: true
    attributes:
      title: {type: String, searchable: true, importedFrom: heading}
      mood: Mood?
      labels: Set<String>
    relations:
      writer: {type: Writer, key: authorID}
  Note:
    inherits: Entry
    attributes:
      text: {type: String, searchable: true}
  Walk:
    inherits: Entry
    attributes:
      stops: [Place]
      pace: Pace?
---
name: Journal
targets:
  sqlite: {}
  parse: {user: Writer}
types:
  Pace: {raw: Double}
  Place: {codable: true}
enums:
  Mood: {cases: {calm: 1, glad: 2, cross: 3}}
classes:
  Writer:
    attributes:
      firstName: {type: String, maxLength: 40}
    relations:
      entries: {type: [Entry], inverse: writer, deleteRule: cascade}
  Entry:
    abstract: true
    attributes:
      title: {type: String, searchable: true, importedFrom: heading}
      mood: Mood?
      labels: Set<String>
      stars: {type: Int, default: 3, min: 1, max: 5}
    relations:
      writer: {type: Writer, key: authorID}
  Note:
    inherits: Entry
    attributes:
      text: {type: String, searchable: true}
  Walk:
    inherits: Entry
    attributes:
      stops: [Place]
      pace: Pace?
steps:
  splitName: {fills: [Writer.firstName]}
dropped: [Writer.name]
---
name: Journal
targets:
  sqlite: {}
  parse: {user: Writer}
types:
  Pace: {raw: Double}
  Place: {codable: true}
enums:
  Mood: {cases: {calm: 1, glad: 2, tired: 4}}
classes:
  Writer:
    attributes:
      firstName: {type: String, maxLength: 40}
    relations:
      entries: {type: [Entry], inverse: writer, deleteRule: cascade}
  Entry:
    abstract: true
    attributes:
      title: {type: String, searchable: true, importedFrom: heading}
      mood: Mood?
      labels: Set<String>
      stars: {type: Int, default: 3, min: 1, max: 5}
      pace: Pace?
    relations:
      writer: {type: Writer, key: authorID}
  Note:
    inherits: Entry
    attributes:
      text: {type: String, searchable: true}
  Walk:
    inherits: Entry
    attributes:
      stops: [Place]
dropped: [Mood.cross]
