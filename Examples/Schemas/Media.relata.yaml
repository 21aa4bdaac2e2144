# Folders that hold items of several classes.
name: Media
classes:
  Folder:
    attributes: {name: String}
    relations:
      items: {type: [Item], inverse: folder, deleteRule: cascade, ordered: true}
  Item:
    abstract: true
    attributes: {title: {type: String, unique: true}}
    relations: {folder: Folder?}
  Bookmark:
    inherits: Item
    attributes: {url: URL}
  Episode:
    inherits: Item
    attributes: {duration: Double}
    relations:
      plays: {type: [Play], inverse: episode, deleteRule: cascade}
  Video:
    inherits: Episode
    attributes: {height: Int}
  Play:
    relations: {episode: Episode}
