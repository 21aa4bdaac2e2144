# Each document is one version of a schema. All but the last are locked in turn.
name: Records
enums:
  Medium: [vinyl, tape, disc]
structs:
  Credit:
    attributes: {who: String, share: Int16?, medium: Medium?, note: String?}
classes:
  Album:
    attributes:
      title: String
      year: Int16
      rating: Double?
      medium: {type: Medium, default: disc}
      reissues: [Medium]
      credits: [Credit]
      front: String?
      back: String?
      remark: String?
    relations:
      label: Label?
      band: {type: Band?, inverse: none}
      songs: {type: [Song], inverse: none}
  Label:
    attributes:
      name: String
  Band:
    attributes:
      name: String
  Song:
    attributes:
      name: String
  Poster:
    attributes:
      text: String
---
# Only a default changes, so the storage is the same.
name: Records
enums:
  Medium: [vinyl, tape, disc]
structs:
  Credit:
    attributes: {who: String, share: Int16?, medium: Medium?, note: String?}
classes:
  Album:
    attributes:
      title: String
      year: Int16
      rating: Double?
      medium: {type: Medium, default: vinyl}
      reissues: [Medium]
      credits: [Credit]
      front: String?
      back: String?
      remark: String?
    relations:
      label: Label?
      band: {type: Band?, inverse: none}
      songs: {type: [Song], inverse: none}
  Label:
    attributes:
      name: String
  Band:
    attributes:
      name: String
  Song:
    attributes:
      name: String
  Poster:
    attributes:
      text: String
---
# What SwiftData migrates by itself, once the data has been checked.
name: Music
enums:
  Medium: [vinyl, tape, disc]
structs:
  Credit:
    attributes: {who: String, share: Int16?, medium: Medium?, note: String?}
classes:
  Album:
    attributes:
      name: {type: String, renamedFrom: title, index: true}
      plays: {type: Int, default: 3}
      year: Int16
      rating: Double?
      medium: {type: Medium, default: vinyl}
      reissues: [Medium]
      credits: [Credit]
      front: String?
      back: String?
      remark: String?
    relations:
      label: Label?
      band: Artist
      songs: {type: [Song], inverse: none}
  Label:
    attributes:
      name: String
  Artist:
    renamedFrom: Band
    attributes:
      name: {type: String, unique: true}
    relations:
      albums: {type: [Album], inverse: band, deleteRule: cascade}
  Song:
    attributes:
      name: String
dropped: [Poster]
---
# What has to be copied.
name: Music
enums:
  Medium: [vinyl, disc, stream]
structs:
  Credit:
    attributes:
      person: {type: String, renamedFrom: who}
      share: {type: Double, default: 1}
      medium: Medium?
      roles: {type: [String], default: [writer]}
classes:
  Album:
    attributes:
      heading: {type: String, renamedFrom: name, index: true}
      plays: {type: Int, default: 3}
      year: Int
      rating: {type: Double, default: 2.5}
      medium: {type: Medium, default: vinyl}
      reissues: [Medium]
      credits: [Credit]
      front: {type: String?, renamedFrom: back}
      back: {type: String?, renamedFrom: front}
      remark: String?
      token: {type: UUID, default: random, unique: true}
      studio: {type: GeoPoint?, default: {latitude: 1, longitude: 2}}
    relations:
      labels: {type: [Label], renamedFrom: label}
      band: Artist
      songs: {type: [Song], inverse: none, kind: one-to-many, ordered: true}
    unique: [[heading, year]]
  Label:
    attributes:
      name: String
  Artist:
    attributes:
      name: {type: String, unique: true}
    relations:
      albums: {type: [Album], inverse: band, deleteRule: cascade}
  Song:
    attributes:
      name: String
  Poster:
    attributes:
      text: String?
dropped: [Medium.tape, Credit.note, Album.remark]
---
# An inverse, which makes no version.
name: Music
enums:
  Medium: [vinyl, disc, stream]
structs:
  Credit:
    attributes:
      person: {type: String, renamedFrom: who}
      share: {type: Double, default: 1}
      medium: Medium?
      roles: {type: [String], default: [writer]}
classes:
  Album:
    attributes:
      heading: {type: String, renamedFrom: name, index: true}
      plays: {type: Int, default: 3}
      year: Int
      rating: {type: Double, default: 2.5}
      medium: {type: Medium, default: vinyl}
      reissues: [Medium]
      credits: [Credit]
      front: {type: String?, renamedFrom: back}
      back: {type: String?, renamedFrom: front}
      remark: String?
      token: {type: UUID, default: random, unique: true}
      studio: {type: GeoPoint?, default: {latitude: 1, longitude: 2}}
    relations:
      labels: {type: [Label], renamedFrom: label}
      band: Artist
      songs: {type: [Song], inverse: none, kind: one-to-many, ordered: true}
    unique: [[heading, year]]
  Label:
    attributes:
      name: String
    relations:
      albums: {type: [Album], inverse: labels, deleteRule: deny}
  Artist:
    attributes:
      name: {type: String, unique: true}
    relations:
      albums: {type: [Album], inverse: band, deleteRule: cascade}
  Song:
    attributes:
      name: String
  Poster:
    attributes:
      text: String?
dropped: [Medium.tape, Credit.note, Album.remark]
