classes:
  Item:
    abstract: true
    attributes: {title: String}
    relations: {folder: Folder?, shelf: Shelf?}
  Episode:
    inherits: Item
    attributes:
      title: Int  # error: name-collision
      concreteClass: String  # error: name-collision
      duration: Double
    unique: [[folder, duration], [titel]]  # error: invalid-index
  Video:
    inherits: Episode
    attributes: {folderID: Int}  # error: name-collision
  Bookmark:
    inherits: Item
    familyName: Bookmarks
    attributes: {duration: String}
  Folder:
    relations:
      episodes: {type: [Episode], inverse: folder}  # error: inverse-mismatch
  Shelf:
    relations:
      videos: [Video]  # warning: inverse-not-inferred
  Clip: {inherits: Vidoe}  # error: unknown-type
  Both: {inherits: [Item, Folder]}  # error: invalid-value
  Hen: {inherits: Egg}  # error: circular-inheritance
  Egg: {inherits: Hen}
  View: {}  # error: name-collision
  Button: {inherits: View}
  AnyEpisode: {}  # error: name-collision
