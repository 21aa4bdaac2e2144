# A flat class that becomes a hierarchy, and then changes in each way that concerns only some of its classes.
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
    relations:
      links: {type: [Entry], inverse: backlinks}
      backlinks: [Entry]
      favorites: {type: [Entry], inverse: none}
  Note:
    inherits: Entry
    attributes: {title: String, mood: String?, color: String?}
  Photo:
    inherits: Entry
    attributes: {color: String?, width: Int}
    relations:
      caption: {type: Note?, inverse: none}
  Sketch:
    inherits: Entry
---
name: Growing
classes:
  Entry:
    abstract: true
    attributes: {rank: {type: Int, default: 3}, width: {type: Int?, default: 9}}
    relations:
      backlinks: [Text]
      favorites: {type: [Entry], inverse: none}
  Text:
    renamedFrom: Note
    inherits: Entry
    attributes: {title: String, mood: {type: String, default: calm}, words: {type: [String], default: [a]}}
    relations:
      links: {type: [Entry], inverse: backlinks}
  Photo:
    inherits: Entry
    attributes: {color: String?}
    relations:
      caption: {type: Text?, inverse: none}
dropped: [Text.color, Entry.links, Sketch]
