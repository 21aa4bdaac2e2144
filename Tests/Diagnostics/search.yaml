targets: [sqlite, parse]
structs:
  Address:
    attributes:
      city: {type: String, searchable: true}  # error: unknown-key
classes:
  Note:
    attributes:
      count: {type: Int, searchable: true}  # error: invalid-index
      words: {type: [String], searchable: true}  # error: invalid-index
      text: {type: String, searchable: maybe}  # error: invalid-value
      title: {type: String, fullText: true}  # error: unknown-key
