name: [Library]  # error: invalid-value
access: private  # error: invalid-value
targets:
  - sqlit  # error: invalid-value
  - swiftdata: {minimumOS: 16, cloudKit: maybe}  # error: invalid-value  # error: invalid-value
  - parse: {permissions: everyone, output: ""}  # error: invalid-value  # error: invalid-value
  - parse  # error: duplicate-key
dropped: [Shelf, Book.title, a.b.c]  # error: invalid-value
rules:
  unknown-type: off  # error: invalid-value
  dangling-link: quiet  # error: invalid-value
enums:
  Empty: []  # error: invalid-value
  Word: hardcover, paperback  # error: invalid-value
  Pairs: [low: 0]  # error: invalid-value
  Mixed: {cases: {low: 0, high: top}}  # error: invalid-value
  Huge: {cases: {big: 9223372036854775808}}  # error: invalid-value
classes:
  Book:
    attributes:
      untyped:  # error: invalid-value
      onlyOptions: {unique: true}  # error: invalid-value
      twice: String??  # error: invalid-value
      keyed: [Int: String]  # error: invalid-value
      generic: Array<String>  # error: invalid-value
      forced: String!  # error: invalid-value
      two: [String, Int]  # error: invalid-value
      tabbed: {type: Int, storedAs: "a\tb"}  # error: invalid-value
      moved: {type: Int, renamedFrom: Book.old}  # error: invalid-value
    relations:
      author: {type: Author?, ordered: true}  # error: invalid-value
      editors: "[Author]?"  # error: invalid-value
      shelf: {type: Shelf?, kind: several}  # error: invalid-value
    unique: [untyped, twice]  # error: invalid-value
    indexes: [[]]  # error: invalid-value
  Author:
    attributes:
      - name: String  # error: invalid-value
  Shelf:
    relations:
      books: {type: [Book], inverse: shelf, deleteRule: cascde}  # error: invalid-value
  Genre: String  # error: invalid-value
  Timer:
    attributes:
      minutes: Int = 5  # error: invalid-value
