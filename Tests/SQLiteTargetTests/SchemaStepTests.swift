import Foundation
import RelataSQLite
import TestSupport
import Testing

/// What a step can read and write. Tests/ValuePrograms has the stories that every target shares.
struct SchemaStepTests {
    private let folder: ScratchFolder
    private var path: String { folder.path("store") }

    init() throws {
        folder = try ScratchFolder()
    }

    /// Fills a store of `old` with `rows`, and migrates it to `new`, whose one step is `s`.
    private func migrate(_ old: String, _ rows: String, to new: String, by step: String) throws -> Lineage.Store {
        let first = try Lineage().shipping(old)
        let store = try first.open(path)
        try store.execute(rows)
        try store.close()
        let second = try first.shipping(new)
        let migrated = try second.open(path, running: ["s": step])
        if !rows.contains("CREATE") { #expect(try migrated.shape == second.open(folder.path("new")).shape) }
        return migrated
    }

    private func refusal(_ body: () throws -> Lineage.Store) -> String {
        let error = #expect(throws: StoreError.self) { _ = try body() }
        return error.map { "\($0.code): \($0)" } ?? ""
    }

    @Test func anInsertGetsTheDefaultsAfreshForEachRow() throws {
        let schema = """
            classes:
              A:
                attributes:
                  n: Int
                  uid: {type: UUID, default: random}
                  at: {type: Date, default: now}
                  note: {type: String?, default: "it's"}
                  tags: {type: Set<String>, default: [b, a]}
                  icon: {type: Data, default: AQI=}

            """
        let before = Date().timeIntervalSinceReferenceDate
        let store = try migrate(
            schema, "SELECT 1", to: schema + "steps: [s]",
            by: "INSERT INTO A (n) VALUES (1), (2); INSERT INTO A (n, note) VALUES (3, NULL)")
        #expect(try store.rows("count(DISTINCT uid), min(at) >= \(before)", from: "A") == ["3, 1"])
        #expect(
            try store.rows("n, note, tags, icon", from: "A")
                == [
                    #"1, 'it''s', '["a","b"]', X'0102'"#, #"2, 'it''s', '["a","b"]', X'0102'"#,
                    #"3, NULL, '["a","b"]', X'0102'"#,
                ])
    }

    @Test func aSubclassGetsOnlyItsOwnDefaults() throws {
        let schema = """
            classes:
              A: {}
              B: {inherits: A, attributes: {b: {type: Int, default: 1}}}
              C: {inherits: A, attributes: {c: {type: Int, default: 2}}}

            """
        let store = try migrate(
            schema, "INSERT INTO A (concreteClass, B_b) VALUES ('B', 7)", to: schema + "steps: [s]",
            by: "INSERT INTO A (concreteClass) VALUES ('A'), ('B'), ('C')")
        #expect(
            try store.rows("B_b, C_c", from: "A ORDER BY rowID") == ["7, NULL", "NULL, NULL", "1, NULL", "NULL, 2"])
    }

    @Test func whatIsFilledStartsAsNilWhateverItsDefault() throws {
        let new = "steps: {s: {fills: [A.y]}}\nclasses: {A: {attributes: {x: Int, y: {type: Int, default: 5}}}}"
        let message = refusal {
            try migrate(
                "classes: {A: {attributes: {x: Int}}}", "INSERT INTO A (x) VALUES (1), (2)", to: new,
                by: "UPDATE A SET y = 1 WHERE x = 1")
        }
        #expect(message.hasPrefix("migrationFailed") && message.hasSuffix("left 'A.y' nil in A 2, and it is required"))
    }

    @Test(arguments: [
        ("Int", "'abc'", "expected an Int64"), ("Int16", "70000", "expected an Int16"),
        ("UUID", "'x'", "expected a UUID"),
        ("E", "'c'", "a case of E"), ("Doc", "'{'", "not JSON"), ("S", "'{}'", "'n' needs a value"),
    ])
    func aFilledValueMustBeOfItsType(type: String, value: String, words: String) throws {
        let types = "enums: {E: [a]}\ntypes: {Doc: {codable: true}}\nstructs: {S: {attributes: {n: Int}}}\n"
        let message = refusal {
            try migrate(
                "classes: {A: {}}", "INSERT INTO A DEFAULT VALUES",
                to: types + "steps: {s: {fills: [A.y]}}\nclasses: {A: {attributes: {y: \(type)}}}",
                by: "UPDATE A SET y = \(value)")
        }
        #expect(message.hasPrefix("migrationFailed") && message.contains("'A.y'") && message.contains(words))
    }

    @Test func aFilledValueIsStoredAsAModelWouldStoreIt() throws {
        let store = try migrate(
            "classes: {A: {}}", "INSERT INTO A DEFAULT VALUES",
            to: "steps: {s: {fills: [A.d, A.u]}}\nclasses: {A: {attributes: {d: Set<Decimal>, u: UUID}}}",
            by: #"UPDATE A SET d = '[ "10.50", 9, "9" ]', u = 'e621e1f8-c36c-495a-93fc-0c247a3e6e5f'"#)
        #expect(try store.rows("d, u", from: "A") == [#"'["9","10.5"]', 'E621E1F8-C36C-495A-93FC-0C247A3E6E5F'"#])
    }

    @Test func aDroppedClassAndItsLinksCanBeRead() throws {
        let store = try migrate(
            "classes: {A: {relations: {tags: [Tag], main: 'Tag?'}}, Tag: {attributes: {name: String}}}",
            "INSERT INTO Tag VALUES (1, 'x'), (2, 'y'); INSERT INTO A VALUES (1, 2); INSERT INTO A_tags VALUES (1, 2), (1, 1)",
            to:
                "dropped: [Tag]\nsteps: {s: {fills: [A.tags, A.main]}}\nclasses: {A: {attributes: {tags: Set<String>, main: String}}}",
            by: """
                UPDATE A SET main = (SELECT name FROM old_Tag WHERE rowID = old_mainID), tags = (
                    SELECT json_group_array(name) FROM old_A_tags JOIN old_Tag ON old_Tag.rowID = targetID WHERE ownerID = A.rowID)
                """)
        #expect(try store.rows("main, tags", from: "A") == [#"'y', '["x","y"]'"#])
        #expect(try store.rows("count(*)", from: "sqlite_temp_master") == ["0"])
    }

    @Test(arguments: [true, false])
    func aLinkCanLeadToAnotherClassIfNoneIsLost(isWhole: Bool) throws {
        func migrated() throws -> Lineage.Store {
            try migrate(
                "classes: {A: {relations: {to: 'B?'}}, B: {}, C: {}}",
                "INSERT INTO B VALUES (1), (2); INSERT INTO C VALUES (11), (12); INSERT INTO A VALUES (1, 2), (2, NULL), (3, 1)",
                to: "steps: {s: {fills: [A.to]}}\nclasses: {A: {relations: {to: 'C?'}}, B: {}, C: {}}",
                by: "UPDATE A SET toID = old_toID + 10 WHERE rowID < \(isWhole ? 9 : 3)")
        }
        if isWhole {
            #expect(try migrated().rows("toID", from: "A ORDER BY rowID") == ["12", "NULL", "11"])
        } else {
            #expect(refusal(migrated).contains("left 'A.to' nil in A 3, which had a value"))
        }
    }

    @Test func aStepMendsWhatANewKeyOrARequiredLinkWouldRefuse() throws {
        let store = try migrate(
            "classes: {A: {attributes: {x: Int}, relations: {b: 'B?'}}, B: {}}",
            "INSERT INTO B VALUES (4); INSERT INTO A (x) VALUES (1), (1)",
            to: "steps: [s]\nclasses: {A: {attributes: {x: {type: Int, unique: true}}, relations: {b: B}}, B: {}}",
            by: "UPDATE A SET x = rowID, bID = 4")
        #expect(try store.rows("x, bID", from: "A ORDER BY x") == ["1, 4", "2, 4"])
    }

    @Test func ownObjectsFollowAFilledColumnAndARename() throws {
        let store = try migrate(
            "classes: {A: {attributes: {x: String, n: Int}}}",
            "INSERT INTO A (x, n) VALUES ('7', 1); CREATE VIEW v AS SELECT x, n AS n FROM A; CREATE INDEX mine ON A (x); ALTER TABLE A ADD own DEFAULT 3",
            to: "steps: {s: {fills: [A.x]}}\nclasses: {A: {attributes: {x: Int, m: {type: Int, renamedFrom: n}}}}",
            by: "UPDATE A SET x = old_x + own")
        #expect(try store.rows("x, n", from: "v") == ["10, 1"])
        #expect(try store.rows("count(*)", from: "sqlite_master WHERE name = 'mine' OR sql LIKE '%old_%'") == ["1"])
    }

    @Test func twoBranchesMergeIntoAHistoryThatRunsBothSteps() throws {
        let schema = "classes: {A: {attributes: {log: String}}}\n"
        let steps =
            ["left", "right"].reduce(into: [:]) { $0[$1] = "UPDATE A SET log = log || ' \($1)'" } as [String: String]
        let base = try Lineage().shipping(schema)
        let (left, right) = (try base.shipping(schema + "steps: [left]"), try base.shipping(schema + "steps: [right]"))
        let merged = try left.shipping(schema + "steps: [right, left]")
        for (name, branch) in [("base", base), ("left", left), ("right", right)] {
            try base.open(folder.path(name)).execute("INSERT INTO A (log) VALUES ('ran')")
            try branch.open(folder.path(name), running: steps).close()
        }
        for name in ["base", "left"] {
            #expect(try merged.open(folder.path(name), running: steps).rows("log", from: "A") == ["'ran left right'"])
        }
        #expect(
            refusal { try merged.open(folder.path("right"), running: steps) }.contains(
                "its steps were right, and are now left"))
    }

    @Test func theSchemasStepsRunBetweenThoseOfTheOptions() throws {
        let schema = "classes: {A: {attributes: {log: String}}}\n"
        let first = try Lineage().shipping(schema)
        try first.open(path).execute("INSERT INTO A (log) VALUES ('')")
        @Sendable func note(_ word: String) -> @Sendable (Migrator) throws -> Void {
            { try $0.execute(sql: "UPDATE A SET log = log || \(word)") }
        }
        let store = try Lineage.Store.$_steps.withValue(["z": note("z"), "a": note("a")]) {
            try first.shipping(schema + "steps: [z, a]").open(
                path, steps: [.after(version: 2, note(">")), .before(version: 2, note("<"))])
        }
        #expect(try store.rows("log", from: "A") == ["'<za>'"])
    }

    @Test func aFaultyStatementNamesItsStep() throws {
        let message = refusal {
            try migrate("classes: {A: {}}", "SELECT 1", to: "steps: [s]\nclasses: {A: {}}", by: "UPDATE A SET y = 1")
        }
        #expect(
            message.hasPrefix("migrationFailed") && message.contains("in the step 's'")
                && message.contains("no such column: y"))
    }

    @Test func anArrayBecomesASortedSetAndARenamedKeyKeepsItsLinks() throws {
        let first = try Lineage().shipping("classes: {A: {attributes: {n: [Int], d: [Data]}, relations: {a: 'A?'}}}")
        try first.open(path).execute(#"INSERT INTO A (n, d, aID) VALUES ('[10,9,10,-1]', '["/w==","AA==","/w=="]', 1)"#)
        let store = try first.shipping(
            "classes: {A: {attributes: {n: Set<Decimal>, d: Set<Data>, aID: 'String?'}, relations: {a: {type: 'A?', key: row}}}}"
        ).open(path)
        #expect(try store.rows("n, d, aID, row", from: "A") == [#"'["-1","9","10"]', '["AA==","/w=="]', NULL, 1"#])
    }
}
