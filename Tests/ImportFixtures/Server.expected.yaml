# Written by 'relata import'. Read the comments, and mend or rename what you like before 'relata lock'.
# Left out: the server's own class '_Role'
name: Old
targets:
  parse:
    user: User
    exactNames: [game_score.score]
    permissions:
      GameScore: {find: public, count: public, get: public, create: authenticated, update: ["role:Admin", "owner:player"], delete: primaryKey}

classes:
  User:
    attributes:
      nickName: {type: String?, storedAs: nick_name}

  GameScore:
    storedAs: game_score
    # Left out: the field 'length', as the server reserves it
    # Left out: the field 'role', as it leads to '_Role'
    # Left out: the field 'area', as Relata has no type for a Polygon
    # Left out: the index 'b', which stays on the server
    attributes:
      score: {type: Double, default: 0}  # a Number; write Int if it only holds whole ones
      playedOn: {type: Date?, default: "2024-02-29T09:30:00.500Z"}
      tags: "[String]?"  # the type of what it holds is a guess, as the server does not say
      extra: "[String: String]?"  # the type of what it holds is a guess, as the server does not say
      place: GeoPoint?
      photo: File?
      replay: Data?
      won: {type: Bool?, storedAs: Won}
    relations:
      player: User
      witnesses: [User]
    indexes:
      - [player, playedOn]
