name: Linking
# Relations that change shape, side, name and target. Each document is a version.
classes:
  Team:
    relations:
      players: {type: [Player], inverse: none, kind: one-to-many, ordered: true}
      coaches: {type: [Player], inverse: none}
      home: {type: Player?, inverse: none}
      away: {type: Player?, inverse: none}
      venue: {type: Player?, inverse: none}
      rivals: {type: [Team], inverse: none, ordered: true}
  Player: {}
---
name: Linking
classes:
  Team:
    relations:
      players: {type: [Player], inverse: team, ordered: true, deleteRule: cascade}
      coaches: {type: Player?, inverse: none, kind: one-to-one}
      home: {type: Player?, inverse: none, renamedFrom: away}
      away: {type: Player?, inverse: none, renamedFrom: home}
      venue: {type: Venue?, inverse: none}
      rivals: {type: [Team], inverse: none}
    unique: [[home, coaches]]
  Player:
    relations:
      team: Team
  Venue: {}
dropped: [Team.venue]
---
name: Linking
classes:
  Venue:
    renamedFrom: Team
    relations:
      rivals: {type: [Venue], inverse: none, ordered: true}
  Player:
    relations:
      team: [Venue]
  Team: {}
dropped: [Venue, Venue.coaches, Venue.home, Venue.away]
