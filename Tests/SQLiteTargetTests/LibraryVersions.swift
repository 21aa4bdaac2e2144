import TestSupport

/// Five versions of one schema, which between them make every kind of change that a store migrates.
enum LibraryVersions {
    static let schemas: [String] = [
        """
        name: Library
        enums:
          Format: [paper, tape, ebook]
        structs:
          Price: {attributes: {amount: Int, note: String?}}
        classes:
          Book:
            attributes:
              title: String
              subtitle: String
              pages: Int16?
              code: String?
              format: {type: Format, default: paper}
              prices: [Price]
            relations:
              writer: {type: Writer?, inverse: none}
          Chapter:
            attributes: {heading: String}
            relations:
              book: Book
          Writer:
            attributes: {name: String}
          Shelf:
            relations:
              books: {type: [Book], ordered: true}
        """,
        // Swaps two names, renames a class, widens numbers, requires an optional, and adds an inverse that cascades.
        """
        name: Library
        enums:
          Format: [paper, tape, ebook]
        structs:
          Price: {attributes: {value: {type: Decimal, renamedFrom: amount}, note: String?, unit: {type: String, default: EUR}}}
        classes:
          Book:
            attributes:
              title: {type: String, renamedFrom: subtitle}
              subtitle: {type: String, renamedFrom: title}
              pages: {type: Int64, default: 1, index: true}
              code: String?
              format: {type: Format, default: paper}
              prices: [Price]
            relations:
              writer: {type: Author?, inverse: none}
              chapters: {type: [Chapter], inverse: book, deleteRule: cascade}
          Chapter:
            attributes: {heading: String}
            relations:
              book: Book
          Author:
            renamedFrom: Writer
            attributes: {name: {type: String, unique: true}}
          Shelf:
            relations:
              books: {type: [Book], ordered: true}
        """,
        // Drops an attribute, a field and a case, turns a to-one into a to-many, and adds a class.
        """
        name: Library
        dropped: [Book.code, Format.tape, Price.note]
        enums:
          Format: [paper, ebook]
        structs:
          Price: {attributes: {value: Decimal, unit: {type: String, default: EUR}}}
        classes:
          Book:
            attributes:
              title: String
              subtitle: String
              pages: {type: Int64, default: 1}
              format: {type: Format, default: paper}
              prices: [Price]
            relations:
              authors: {type: [Author], renamedFrom: writer}
              chapters: {type: [Chapter], inverse: book, deleteRule: cascade, ordered: true}
          Chapter:
            attributes: {heading: String}
            relations:
              book: Book
          Author:
            attributes: {name: {type: String, unique: true}}
          Shelf:
            relations:
              books: {type: [Book], ordered: true}
          Loan:
            relations:
              book: Book?
        """,
        // Reuses the dropped name, and moves a relation from a link table to a key.
        """
        name: Library
        enums:
          Format: [paper, ebook]
        structs:
          Price: {attributes: {value: Decimal, unit: {type: String, default: EUR}}}
        classes:
          Book:
            attributes:
              title: String
              subtitle: String
              pages: {type: Int64, default: 1}
              code: String?
              format: {type: Format, default: paper}
              prices: [Price]
            relations:
              authors: [Author]
              chapters: {type: [Chapter], inverse: book, deleteRule: cascade, ordered: true}
              shelf: Shelf?
          Chapter:
            attributes: {heading: String}
            relations:
              book: Book
          Author:
            attributes: {name: {type: String, unique: true}}
          Shelf:
            relations:
              books: {type: [Book], ordered: true, inverse: shelf}
          Loan:
            relations:
              book: Book?
        """,
        // Swaps the names of two classes, drops a class, and drops and reuses a name in one step.
        """
        name: Library
        dropped: [Loan, Book.subtitle]
        enums:
          Format: [paper, ebook]
        structs:
          Price: {attributes: {value: Decimal, unit: {type: String, default: EUR}}}
        classes:
          Book:
            attributes:
              title: String
              subtitle: {type: Int, default: 0}
              pages: {type: Int64, default: 1}
              code: String?
              format: {type: Format, default: paper}
              prices: [Price]
            relations:
              authors: [Shelf]
              chapters: {type: [Chapter], inverse: book, deleteRule: deny, ordered: true}
              shelf: Author?
          Chapter:
            attributes: {heading: String}
            relations:
              book: Book
          Shelf:
            renamedFrom: Author
            attributes: {name: {type: String, unique: true}}
          Author:
            renamedFrom: Shelf
            relations:
              books: {type: [Book], ordered: true, inverse: shelf}
        """,
    ]

    /// For the first version. The highest identity of a book has been used and deleted.
    static let rows: String = """
        INSERT INTO Writer (name) VALUES ('Ursula'), ('Octavia');
        INSERT INTO Book (title, subtitle, pages, code, format, prices, writerID) VALUES
            ('t1', 's1', 100, 'c1', 'tape', '[{"amount":5,"note":"n"}]', 2),
            ('t2', 's2', NULL, 'c2', 'ebook', '[]', NULL),
            ('t3', 's3', NULL, NULL, 'paper', '[]', NULL);
        DELETE FROM Book WHERE rowID = 3;
        INSERT INTO Chapter (heading, bookID) VALUES ('one', 1), ('two', 1);
        INSERT INTO Shelf DEFAULT VALUES;
        INSERT INTO Shelf_books VALUES (1, 2, 1), (1, 1, 2);
        """

    /// The lineage as it stood when each version shipped.
    static func lineages() throws -> [Lineage] {
        try schemas.reduce(into: []) { lineages, schema in
            lineages.append(try (lineages.last ?? Lineage()).shipping(schema))
        }
    }
}
