# Every way for a relation to meet a hierarchy. Family.scenarios tells its stories.
name: Family
rules: {missing-lock: off}
classes:
  Rack:
    attributes: {name: String}
    relations:
      things: {type: [Thing], inverse: rack, deleteRule: cascade, ordered: true}
      featured: {type: Clip?, inverse: none}
  Thing:
    abstract: true
    attributes:
      name: String
      slug: {type: String?, unique: true}
    relations: {rack: Rack?}
  Memo:
    inherits: Thing
    attributes: {text: {type: String, default: none}, stars: Int?}
    relations: {subject: Clip}
  Clip:
    inherits: Thing
    attributes: {seconds: {type: Double, default: 1}, stars: Int?}
    relations:
      memos: {type: [Memo], inverse: subject, deleteRule: cascade}
      showings: {type: [Showing], inverse: clip, deleteRule: deny}
      badges: {type: [Badge], inverse: clips}
  Film:
    inherits: Clip
    attributes: {height: {type: Int, default: 720}}
    relations: {poster: Poster}
  Poster:
    attributes: {name: String}
    relations:
      film: {type: Film?, inverse: poster, deleteRule: deny}
  Showing:
    attributes: {name: String}
    relations: {clip: Clip}
  Badge:
    attributes: {name: String}
    relations: {clips: [Clip]}
