# Written by 'relata import'. Read the comments, and mend or rename what you like before 'relata lock'.
name: Old
targets: [sqlite]

classes:
  Folder:
    # Left out: the transient attribute 'isOpen', which is not stored
    # Left out: the fetched property 'recent'; write it as a query
    attributes:
      name: {type: String, unique: true, minLength: 1, maxLength: 40, pattern: "[^#]+"}
      count: Int32?  # was derived; its values come across, and your code must now keep it up to date
    relations:
      items: {type: [Item], inverse: folder, ordered: true}
      pinned: {type: [tag], kind: one-to-many, ordered: true}  # nullify in place of No Action, which would leave links to deleted objects
      cover: {type: Cover?, inverse: folder, deleteRule: cascade}  # made optional, since no first Folder could be stored, as required relations form a ring: Folder.cover -> Cover.folder -> Folder

  Cover:
    attributes:
      image: {type: Data?, importedFrom: {as: externalBinary}}
    relations:
      folder: Folder

  Item:
    abstract: true
    # Left out: the index on tags, as not all of that is a stored value
    attributes:
      created: {type: Date, default: 1970-01-01, index: true}
      folderID: UUID?
      selfValue: {type: Data?, importedFrom: self}  # a transformable, kept as the bytes that its transformer wrote; renamed, since 'self' cannot name a property: it has a meaning of its own in Swift, even in backticks
    relations:
      folder: {type: Folder?, key: folderRowID}  # its key is called 'folderRowID', as 'folderID' is taken; made optional, since deleting a Folder would leave 'Item.folder' nil, but it is required
      tags: {type: [tag], inverse: items, ordered: true}  # without its least and greatest count, which Relata does not check

  Price:
    inherits: Item
    attributes:
      value: {type: Decimal, default: 0, min: 0}

  Link:
    inherits: Item
    attributes:
      value: URL?
      rank: {type: Int16, default: 0}

  tag:
    attributes:
      label: {type: String, default: ""}
    relations:
      items: [Item]
      similar: [tag]  # one-way, as it is its own inverse; set both sides yourself
