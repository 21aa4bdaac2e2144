classes:
  Shape: {abstract: true}  # warning: empty-abstract
  Plain: {familyName: Plains}  # error: invalid-value
# A reply can be to a post, so there can be a first one.
  Message: {abstract: true}
  Post: {inherits: Message}
  Reply:
    inherits: Message
    relations: {subject: Message}
# Every node needs a leaf, which is a node.
  Node:
    abstract: true
    relations: {favorite: Leaf}  # error: required-cycle
  Leaf: {inherits: Node}
  Owner:
    relations:
      pets: {type: [Pet], inverse: owner}
      toys: {type: [Toy], deleteRule: cascade}  # warning: cascade-to-shared
  Pet:
    relations: {owner: Owner}  # error: unsafe-nullify
  Dog: {inherits: Pet}
  Toy: {abstract: true}
  Ball: {inherits: Toy}
