steps:
  - tidy
  - tidy  # error: name-collision
  - split name  # error: invalid-name
  - _hidden  # error: invalid-name
  - fill: {fill: [Feed.title]}  # error: unknown-key
  - deep: {fills: [Feed.title.text]}  # error: invalid-value
  - bare: [Feed.title]  # error: invalid-value
classes:
  Feed:
    attributes:
      title: String
      ownerID: String?
    relations:
      owner: {type: Account?, key: ownerRowID, inverse: none}
      editor: {type: Account?, key: title, inverse: none}  # error: name-collision
      reader: {type: Account?, key: reader-id, inverse: none}  # error: invalid-name
      fans: {type: [Account], key: fanID, inverse: none}  # error: invalid-value
      logo: {type: Logo?, key: logoRow, inverse: feed, deleteRule: cascade}  # error: invalid-value
  Account: {}
  Logo:
    relations:
      feed: Feed
