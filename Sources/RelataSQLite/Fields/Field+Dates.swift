#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

extension Field where Value._Wrapped == Date {
    /// The first moment of the date's day, week, month or other unit, as `Calendar.dateInterval(of:for:)` has it.
    public func start(of component: Calendar.Component, in calendar: Calendar = .current) -> Field {
        // A calendar is slow, and rows that follow each other mostly share their unit.
        let latest = Locked<Range<Date>?>(nil)
        let transform = Transform { datum in
            guard let date = try Date?._decode(datum) else { return .null }
            if let start = latest.withLock({ $0?.contains(date) == true ? $0?.lowerBound : nil }) {
                return try start._encode()
            }
            guard date.timeIntervalSinceReferenceDate.isFinite,
                let unit = calendar.dateInterval(of: component, for: date)
            else { return datum }
            latest.withLock { $0 = unit.start..<unit.end }
            return try unit.start._encode()
        }
        return derived(.transformed(stored, by: transform))
    }
}
