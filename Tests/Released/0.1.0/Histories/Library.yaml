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
---
name: Library
enums:
  Format: [hardcover, paperback]
structs:
  Price:
    attributes:
      amount: Decimal
      currency: {type: String, renamedFrom: unit}
      note: String?
      tax: {type: Int, default: 7}
classes:
  Volume:
    renamedFrom: Book
    attributes:
      name: {type: String, renamedFrom: title, index: true}
      left: {type: String, renamedFrom: right}
      right: {type: String, renamedFrom: left}
      subtitle: String?
      pages: {type: Int64, default: 100}
      format: {type: Format, default: hardcover}
      formats: [Format]
      price: Price?
      deposit: {type: Price, default: {amount: 1.5, currency: EUR}}
      rating: {type: Int?, default: 3}
      token: {type: UUID, default: random, unique: true}
      added: {type: Date, default: now}
    relations:
      shelf: Shelf?
      authors: [Author]
      cover: {type: Cover?, kind: one-to-one}
  Shelf:
    attributes: {label: String}
    relations:
      pinned: [Author]
      books: {type: [Volume], ordered: true}
  Author:
    attributes: {name: String}
    relations:
      pinnedOn: Shelf?
  Cover:
dropped: [Draft, Book.subtitle, Price.note, Format.scroll]
---
name: Library
enums:
  Format: {cases: {bound: hardcover, paperback: paperback}}
structs:
  Price:
    attributes:
      amount: Decimal
      currency: String
      note: String?
      tax: Int
      format: {type: Format, default: bound}
classes:
  Loan:
    attributes:
      day: Date
      isLate: Bool
      copy: Int16
      codes: [Int32]
      weights: [Float]
      counts: [Int]
    relations:
      volume: Volume
    unique: [[volume, day, isLate, copy]]
  Volume:
    attributes:
      name: {type: String, index: true}
      left: String
      right: String
      subtitle: String?
      pages: Int64
      format: {type: Format, default: paperback}
      formats: [Format]
      price: Price?
      deposit: Price
      rating: {type: Int?, default: 5}
      token: {type: UUID, default: random, unique: true}
      added: {type: Date, default: now}
    relations:
      shelf: Shelf
      authors: [Author]
      cover: {type: Cover?, kind: one-to-one}
  Shelf:
    attributes: {label: {type: String, index: true}}
    relations:
      pinned: {type: [Author], inverse: pinnedOn}
      books: {type: [Volume], inverse: shelf, ordered: true, deleteRule: deny}
  Author:
    attributes: {name: {type: String, unique: true}}
    relations:
      pinnedOn: Shelf?
  Cover:
  Draft:
    attributes: {text: String}
