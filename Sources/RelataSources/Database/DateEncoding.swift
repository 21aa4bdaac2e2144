/// How a source holds dates. The raw values are those of `as` in `importedFrom`.
package enum DateEncoding: String, CaseIterable, Sendable {
    case iso8601, unixSeconds, unixMilliseconds, unixMicroseconds, referenceSeconds, julianDay

    private static let referenceDate: Int64 = 978_307_200

    /// Seconds since 2001. Text that spells a date is read under any encoding, since databases mix the two.
    package func seconds(of value: SourceValue) -> Double? {
        if case .text(let text) = value, let seconds = Self.seconds(spelledBy: text) { return seconds }
        guard let number = value.asDouble else { return nil }
        func since1970(perSecond units: Double) -> Double { (number - Double(Self.referenceDate) * units) / units }
        return switch self {
        case .iso8601: nil
        case .unixSeconds: since1970(perSecond: 1)
        case .unixMilliseconds: since1970(perSecond: 1e3)
        case .unixMicroseconds: since1970(perSecond: 1e6)
        case .referenceSeconds: number
        // To the millisecond, as SQLite reads it. The further digits are noise.
        case .julianDay: ((number - 2_451_910.5) * 86_400_000).rounded() / 1e3
        }
    }

    /// `2024-01-31`, perhaps with a time after a space or `T`, and a zone. Without one it is UTC.
    private static func seconds(spelledBy text: String) -> Double? {
        var rest = Array(text.utf8)[...]
        func number(_ width: Int, below limit: Int) -> Int? {
            guard rest.count >= width, rest.prefix(width).allSatisfy({ (0x30...0x39).contains($0) }) else { return nil }
            let value = rest.prefix(width).reduce(0) { $0 * 10 + Int($1 - 0x30) }
            rest.removeFirst(width)
            return value < limit ? value : nil
        }
        guard let year = number(4, below: 10_000), rest.take("-"), let month = number(2, below: 13), rest.take("-"),
            let day = number(2, below: 32), month > 0, day > 0,
            days(year, month, day) < (month == 12 ? days(year + 1, 1, 1) : days(year, month + 1, 1))
        else { return nil }
        var (seconds, fraction) = (Int64(days(year, month, day) - days(2001, 1, 1)) * 86_400, 0.0)
        guard !rest.isEmpty else { return Double(seconds) }
        guard rest.take(" ") || rest.take("T"), let hour = number(2, below: 24), rest.take(":"),
            let minute = number(2, below: 60)
        else { return nil }
        seconds += Int64(hour * 3_600 + minute * 60)
        if rest.take(":") {
            guard let second = number(2, below: 61) else { return nil }
            seconds += Int64(second)
            if rest.take(".") { fraction = Double("0." + String(decoding: rest.takeDigits(), as: UTF8.self)) ?? 0 }
        }
        _ = rest.take(" ")
        if let sign = rest.take("+") ? -1 : rest.take("-") ? 1 : nil {
            guard let hours = number(2, below: 24) else { return nil }
            _ = rest.take(":")
            guard let minutes = rest.isEmpty ? 0 : number(2, below: 60) else { return nil }
            seconds += Int64(sign * (hours * 3_600 + minutes * 60))
        } else {
            _ = rest.take("Z")
        }
        return rest.isEmpty ? Double(seconds) + fraction : nil
    }

    /// Counts from a March long ago, so that a leap day ends its year.
    private static func days(_ year: Int, _ month: Int, _ day: Int) -> Int {
        let (years, months) = month > 2 ? (year + 400, month - 3) : (year + 399, month + 9)
        return years * 365 + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + day
    }
}
