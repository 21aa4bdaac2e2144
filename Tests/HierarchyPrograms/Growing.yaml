# A flat class that becomes a hierarchy, and then changes in each way that gives some classes new values.
name: Growing
classes:
  Note:
    attributes: {title: String}
---
name: Growing
classes:
  Entry:
    abstract: true
    attributes: {rank: {type: Int, default: 3}}
  Note:
    inherits: Entry
    attributes: {title: String, mood: String?, color: String?}
  Photo:
    inherits: Entry
    attributes: {color: String?, width: Int}
---
name: Growing
classes:
  Entry:
    abstract: true
    attributes: {rank: {type: Int, default: 3}, width: {type: Int?, default: 9}}
  Text:
    renamedFrom: Note
    inherits: Entry
    attributes: {title: String, mood: {type: String, default: calm}, words: {type: [String], default: [a]}}
  Photo:
    inherits: Entry
    attributes: {color: String?}
dropped: [Text.color]
