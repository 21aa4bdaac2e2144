import RelataGenerator
import RelataKit
import RelataSchema
import RelataSources

extension SourceValue {
    /// As a schema writes a default or a bound of that type, if it is one. A date is text, or its seconds since 2001.
    func literal(of type: String) -> String? {
        switch type {
        case "String", "URL":
            asText.map {
                $0.utf8.count > 1 && !["nil", "now"].contains($0) ? DraftWriter.word($0) : LockSpelling.quoted($0)
            }
        case "Bool": asBool.map(String.init)
        case "Double", "Float":
            asDouble.flatMap { $0.isFinite ? (Int64(exactly: $0).map(String.init) ?? String($0)) : nil }
        case "Decimal": asDecimalText
        case "Date": DateEncoding.referenceSeconds.seconds(of: self).flatMap(Self.dateLiteral)
        case "UUID": asUUIDText
        case "Data": asBytes.map { LockSpelling.quoted(Base64.encode($0)) }
        // Old Core Data models spell an integer's zero as NO or 0.0.
        default: (asInteger ?? asDouble.flatMap(Int64.init(exactly:)) ?? asBool.map { $0 ? 1 : 0 }).map(String.init)
        }
    }

    private static func dateLiteral(_ seconds: Double) -> String? {
        guard (-63_113_904_000..<252_423_993_600).contains(seconds) else { return nil }
        let milliseconds = Int((seconds * 1_000).rounded())
        // Days since the first of March of the year 0, in cycles of 400 years.
        let (days, time) = (milliseconds + 730_791 * 86_400_000).quotientAndRemainder(dividingBy: 86_400_000)
        let (cycle, day) = days.quotientAndRemainder(dividingBy: 146_097)
        let year = (day - day / 1_460 + day / 36_524 - day / 146_096) / 365
        let dayOfYear = day - (365 * year + year / 4 - year / 100)
        let month = (5 * dayOfYear + 2) / 153
        func padded(_ number: Int, _ width: Int = 2) -> String { String(String(number + 10_000).suffix(width)) }
        let date =
            "\(padded(cycle * 400 + year + month / 10, 4))-\(padded((month + 2) % 12 + 1))-\(padded(dayOfYear - (153 * month + 2) / 5 + 1))"
        guard time != 0 else { return date }
        let fraction = time % 1_000 == 0 ? "" : "." + padded(time % 1_000, 3)
        return
            "\"\(date)T\(padded(time / 3_600_000)):\(padded(time / 60_000 % 60)):\(padded(time / 1_000 % 60))\(fraction)Z\""
    }
}
