# Every value type, alone, optional, nested and with a default.
name: Values
enums:
  Mood: [none, some, calm]
  Level: {doc: How far along., cases: {low: -1, high: 10}}
structs:
  Price:
    doc: An amount of money.
    attributes:
      amount: Decimal
      currency: {type: String, default: EUR, storedAs: unit}
  Bundle:
    attributes:
      text: String
      whole: Int64
      real: Double
      single: Float
      flag: Bool
      date: Date
      data: Data
      uuid: UUID
      url: URL
      decimal: Decimal
      level: Level?
  Outline:
    attributes:
      title: String
      parts: [Outline]
classes:
  Sample:
    attributes:
      text: {type: String, default: "", index: true}
      int: {type: Int, default: 7}
      int16: {type: Int16, default: -16}
      int32: {type: Int32, default: 32}
      int64: {type: Int64, default: -9223372036854775808}
      double: {type: Double, default: 0.1}
      float: {type: Float, default: 0.1}
      flag: {type: Bool, default: yes}
      date: {type: Date, default: 2001-02-03T04:05:06Z}
      data: {type: Data, default: AAH/}
      uuid: {type: UUID, default: 00112233-4455-6677-8899-AABBCCDDEEFF}
      url: {type: URL, default: "https://example.com/a?b=c#d"}
      decimal: {type: Decimal, default: 12.34}
      level: {type: Level, default: high}
      mood: {type: Mood?, default: none}
      price: {type: Price, default: {amount: 5}}
  Sparse:
    attributes:
      text: String?
      int: Int?
      other: Int?
      double: Double?
      flag: Bool?
      date: Date?
      data: Data?
      decimal: Decimal?
      place: GeoPoint?
      photo: File?
  Nested:
    attributes:
      created: {type: Date, default: now}
      token: {type: UUID, default: random, unique: true}
      tags: [String]
      scores: "[Int?]?"
      prices: [String: [Price]]
      bundle: Bundle?
      outline: Outline?
  Legacy:
    storedAs: 'old "table"'
    attributes:
      code: {type: String, storedAs: "the code; --"}
      region: String?
      note: String?
    unique: [[code, region]]
  Marker:
