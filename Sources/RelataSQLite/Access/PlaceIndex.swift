/// Finds where in a list of identities one is.
///
/// Identities mostly lie close together, and then an array does without the hashing that would slow an eager load.
@usableFromInline
struct PlaceIndex {
    private let lowest: Int64
    private var dense: [Int?] = []
    private var sparse: [Int64: Int] = [:]

    @usableFromInline
    init(_ rowIDs: [Int64]) {
        lowest = rowIDs.min() ?? 0
        let span = UInt64(bitPattern: (rowIDs.max() ?? 0) &- lowest)
        if span < 4 * rowIDs.count {
            dense = Array(repeating: nil, count: Int(span) + 1)
            for (place, rowID) in rowIDs.enumerated() { dense[Int(rowID - lowest)] = place }
        } else {
            sparse = Dictionary(zip(rowIDs, rowIDs.indices)) { first, _ in first }
        }
    }

    @usableFromInline
    subscript(rowID: Int64) -> Int? {
        guard !dense.isEmpty else { return sparse[rowID] }
        let offset = UInt64(bitPattern: rowID &- lowest)
        return offset < dense.count ? dense[Int(offset)] : nil
    }
}
