name: Nesting
# Conversions at every depth. Each document is a version.
enums:
  Grade: {cases: {low: -1, mid: 0, high: 1}}
structs:
  Tree:
    attributes: {size: Float, grade: {type: Grade, default: low}, twigs: [Tree], at: GeoPoint?, in: Int16?}
  Pot:
    attributes: {tree: Tree, photo: File}
classes:
  Garden:
    attributes:
      pot: Pot
      spare: Pot?
      pots: "[String: [Pot?]]"
      grades: "[String: Grade]"
      gaps: "[Grade?]?"
      grade: Grade?
      best: {type: Grade?, default: high}
      worst: Grade?
      loosened: Grade
      count: {type: Int32, unique: true}
      maybe: Int16?
      sizes: [Int16]
      tags: "[String]?"
---
name: Nesting
enums:
  Grade: {cases: {mid: 0, high: 1}}
structs:
  Plant:
    renamedFrom: Tree
    attributes:
      size: Double?
      grade: {type: Grade, default: mid}
      twigs: [Plant]
      at: {type: GeoPoint, default: {latitude: 0, longitude: 0}}
      inout: {type: Decimal?, renamedFrom: in}
      id: {type: UUID, default: random}
  Pot:
    attributes: {tree: Plant?, photo: File}
classes:
  Garden:
    attributes:
      pot: Pot
      spare: Pot?
      pots: "[String: [Pot?]]"
      grades: "[String: Grade]"
      gaps: "[Grade?]?"
      grade: Grade?
      best: {type: Grade?, default: high}
      worst: {type: Grade, default: mid}
      loosened: Grade?
      count: {type: Decimal, unique: true}
      maybe: Float?
      sizes: "[Int?]"
      tags: [String]
      since: {type: Date, default: now}
      home: {type: URL?, default: "https://example.com"}
      code: {type: String, default: x}
      mode: {type: Grade, default: mid}
    unique: [[code, mode]]
dropped: [Grade.low]
