/// Collects the properties of an object whose stored form differs from its row.
///
/// One instance serves every update of a connection, so that none allocates.
@usableFromInline
final class RowChanges {
    @exclusivity(unchecked) private(set) var places: [Int32] = []
    @exclusivity(unchecked) private(set) var values: [_Datum] = []

    @usableFromInline
    func clear() {
        places.removeAll(keepingCapacity: true)
        values.removeAll(keepingCapacity: true)
    }

    @usableFromInline
    func add(_ value: _Datum, at place: Int32) {
        places.append(place)
        values.append(value)
    }
}
