name: Everything
targets: {parse: {rename: {Item.text: body, Box: Crate}}}
enums:
  Switch: [on, "null", größe]
  Level: {cases: {low: -1, high: 9223372036854775807}}
  Code: {cases: {bond: "007", odd: "a: b # c"}}
structs:
  Node: {attributes: {z: {type: Level, default: low}, children: [Node], note: "String?"}}
classes:
  Item:
    storedAs: items
    attributes:
      text: {type: String, default: "\"\\ \0\t\r\n\x7F\x85\u2028\uFEFF é 🙂 \nlatest: 1", unique: true}
      word: {type: "String?", default: "null", storedAs: "no"}
      state: {type: "Switch?", default: "null", index: true}
      small: {type: Int16, default: -32768}
      real: {type: Double, default: 1e-300}
      single: {type: Float, default: 0.1}
      flag: {type: Bool, default: no}
      made: {type: Date, default: now}
      epoch: {type: Date, default: "2001-02-03T04:05:06Z"}
      bytes: {type: Data, default: "AP8Q"}
      token: {type: UUID, default: random}
      fixed: {type: UUID, default: 123e4567-e89b-12d3-a456-426614174000}
      link: {type: URL, default: "https://example.com/a?b=c#d"}
      price: {type: Decimal, default: -1.50}
      place: {type: GeoPoint, default: {latitude: 1.5, longitude: -2}}
      photo: {type: File, default: {name: a.png}}
      tree: {type: Node, default: {children: [{z: high, note: x}]}}
      table: {type: "[String: [Int?]]", default: {"<<": [1, null], "": [], "a, b": []}}
    relations:
      box: Box
      parent: Item?
      parts: {type: [Item], inverse: parent, ordered: true, storedAs: pieces, renamedFrom: bits}
    unique: [[small, box]]
    indexes: [[parent, flag]]
  Box:
    relations:
      items: {type: [Item], inverse: box, deleteRule: cascade}
      lid: {type: "Box?", kind: one-to-one, deleteRule: deny}
dropped: [Old, Item.older]
---
name: Everything
targets: {parse: {rename: {Item.text: body, Box: Crate}}}
enums:
  Switch: [on, "null", größe]
  Level: {cases: {low: -1, high: 9223372036854775807}}
  Code: {cases: {bond: "007", odd: "a: b # c"}}
structs:
  Node: {attributes: {z: {type: Level, default: low}, children: [Node], note: "String?"}}
classes:
  Item:
    storedAs: items
    attributes:
      text: {type: String, default: "\"\\ \0\t\r\n\x7F\x85\u2028\uFEFF é 🙂 \nlatest: 1", unique: true}
      word: {type: "String?", default: "null", storedAs: "no"}
      state: {type: "Switch?", default: "null", index: true}
      small: {type: Int32, default: -32768}
      real: {type: Double, default: 1e-300}
      single: {type: Float, default: 0.1}
      flag: {type: Bool, default: no}
      made: {type: Date, default: now}
      epoch: {type: Date, default: "2001-02-03T04:05:06Z"}
      bytes: {type: Data, default: "AP8Q"}
      token: {type: UUID, default: random}
      fixed: {type: UUID, default: 123e4567-e89b-12d3-a456-426614174000}
      link: {type: URL, default: "https://example.com/a?b=c#d"}
      price: {type: Decimal, default: -1.50}
      place: {type: GeoPoint, default: {latitude: 1.5, longitude: -2}}
      photo: {type: File, default: {name: a.png}}
      tree: {type: Node, default: {children: [{z: high, note: x}]}}
      table: {type: "[String: [Int?]]", default: {"<<": [1, null], "": [], "a, b": []}}
    relations:
      box: Box
      parent: Item?
      parts: {type: [Item], inverse: parent, ordered: true, storedAs: pieces, renamedFrom: bits}
    unique: [[small, box]]
    indexes: [[parent, flag]]
  Box:
    relations:
      items: {type: [Item], inverse: box, deleteRule: cascade}
      lid: {type: "Box?", kind: one-to-one, deleteRule: deny}
dropped: [Old, Item.older]
