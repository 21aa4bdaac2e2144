name: Moods
enums:
  Mood: {cases: {calm: 1, glad: 2, cross: 3}}
classes:
  Day:
    attributes:
      mood: Mood?
---
name: Moods
enums:
  Mood: {cases: {calm: 1, glad: 3}}
classes:
  Day:
    attributes:
      mood: Mood?
dropped: [Mood.cross, Mood.glad]
