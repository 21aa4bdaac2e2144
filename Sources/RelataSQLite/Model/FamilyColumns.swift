import CRelataSQLite

/// Where in a result the struct of each case of a family finds its properties.
@usableFromInline
final class FamilyColumns {
    @usableFromInline
    struct Case {
        @usableFromInline let tag: UnsafeBufferPointer<UInt8>
        /// Of `rowID`, and then of each property.
        @usableFromInline let columns: UnsafePointer<Int32>
    }

    @usableFromInline let classColumn: Int32
    /// Not arrays, so that reading a row counts no references.
    @usableFromInline let cases: UnsafeBufferPointer<Case>

    /// - Parameter position: Gives the place of a column in the result.
    init(of plans: [ModelPlan], position: (String) throws -> Int) rethrows {
        func copy<Element>(_ elements: [Element]) -> UnsafePointer<Element> {
            let start = UnsafeMutablePointer<Element>.allocate(capacity: max(elements.count, 1))
            start.initialize(from: elements, count: elements.count)
            return UnsafePointer(start)
        }
        let columns = try plans.map { try ([StoredClass.rowID] + $0.columnNames).map { Int32(try position($0)) } }
        classColumn = Int32(try position(StoredClass.classColumn))
        let cases = zip(plans, columns).map { plan, columns in
            let tag = Array((plan.stored.ownClass?.tag ?? "").utf8)
            return Case(tag: .init(start: copy(tag), count: tag.count), columns: copy(columns))
        }
        self.cases = .init(start: copy(cases), count: cases.count)
    }

    deinit {
        for item in cases {
            item.tag.deallocate()
            item.columns.deallocate()
        }
        cases.deallocate()
    }

    /// The position of the case that the present row has.
    @inlinable
    func findCase(in statement: OpaquePointer?, offset: Int32) -> Int? {
        let value = sqlite3_column_value(statement, offset &+ classColumn)
        let start = sqlite3_value_blob(value)
        let tag = UnsafeRawBufferPointer(start: start, count: start == nil ? 0 : Int(sqlite3_value_bytes(value)))
        return cases.firstIndex { $0.tag.count == tag.count && $0.tag.elementsEqual(tag) }
    }
}
