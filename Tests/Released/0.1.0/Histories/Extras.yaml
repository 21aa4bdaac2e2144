name: Extras
enums:
  Tone: [warm, cold]
structs:
  Stop:
    attributes:
      score: Int
classes:
  Folder:
    attributes:
      caption: String
      tone: Tone?
      stops: [Stop]
    relations:
      photos: {type: [Photo], kind: one-to-many}
  Photo:
    attributes:
      title: String
---
# What the common samples lack. The tests lock ExtrasBefore.relata.yaml as its first version.
name: Extras
targets:
  parse: {permissions: public}
enums:
  Tone: [warm, cold, none]
structs:
  Stop:
    attributes:
      score: Int
      place: {type: GeoPoint, default: {latitude: 1.5, longitude: -2}}
      note: {type: String, default: none yet}
      scan: File?
classes:
  Album:
    renamedFrom: Folder
    attributes:
      message: {type: String, renamedFrom: caption}
      score: Int?
      tone: Tone?
      pages: [File]
      stops: {type: [Stop], default: [{score: 1}]}
    relations:
      photos: {type: [Photo], ordered: true}
      fans: [Viewer]
  Photo:
    attributes:
      title: String
    relations:
      album: Album?
      photographer: Viewer?
    unique: [[photographer, title]]
  Viewer:
    attributes:
      tone: {type: Tone, default: none}
    relations:
      shots: [Photo]
      favorites: {type: [Album], inverse: fans, ordered: true}
