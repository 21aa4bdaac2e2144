# Three versions of one schema, which are locked in turn.
name: Library
enums:
  Format: [hardcover, paperback, scroll]
structs:
  Price:
    attributes: {amount: Int32, unit: String, note: String?}
classes:
  Book:
    attributes:
      title: String
      left: String
      right: String
      subtitle: String?
      pages: Int?
      format: {type: Format, default: paperback}
      formats: [Format]
      price: Price?
    relations:
      shelf: Shelf?
      authors: [Author]
      cover: {type: Cover?, inverse: book}
      sketch: {type: Draft?, inverse: none}
      notes: {type: [Draft], inverse: none}
  Shelf:
    attributes: {label: {type: String, index: true}}
    relations:
      pinned: {type: [Author], kind: one-to-many}
      books: [Book]
  Author:
    attributes: {name: String}
    relations:
      books: [Book]
  Cover:
    relations:
      book: Book?
  Draft:
    attributes: {text: String}
    relations:
      about: {type: [Book], inverse: none}
