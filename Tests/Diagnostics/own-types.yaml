types:
  Speed: {raw: Double}
  Doc: {codable: true}
  Bare: Double  # error: invalid-value
  Neither: {import: Kit}  # error: invalid-value
  Both: {raw: Int, codable: true}  # error: invalid-value
  Wide: {raw: UInt32}  # error: invalid-value
  Place: {raw: GeoPoint}  # error: invalid-value
  Far: {raw: Int, import: Kit.Inner}  # error: invalid-value
  Bounded: {raw: Int, min: 1}  # error: unknown-key
  Date: {codable: true}  # error: name-collision
  Feed: {codable: true}  # error: name-collision
  my-type: {codable: true}  # error: invalid-name
structs:
  Box: {attributes: {doc: Doc?}}
targets:
  parse: {rename: {Speed: Pace}}  # error: unknown-key
classes:
  Feed:
    attributes:
      bare: Bare
      speed: {type: Speed, default: fast}  # error: invalid-default
      pace: Sped  # error: unknown-type
      doc: {type: Doc, default: {}}  # error: invalid-default
      box: {type: Box, unique: true}  # error: invalid-index
      docs: Set<Doc>  # error: invalid-value
      gaps: Set<Int?>  # error: invalid-value
      twice: {type: Set<Int>, default: [1, 2, 1]}  # error: invalid-default
    relations:
      friends: Set<Other>  # error: invalid-value
      fast: Speed  # error: misplaced-property
  Other: {}
