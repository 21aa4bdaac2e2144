name: Switching
# CloudKit goes on, off and on again, and the oldest system rises. Each document is a version.
classes:
  Desk: {attributes: {name: {type: String?, index: true}}, relations: {pens: {type: [Pen], ordered: true}, inks: [Ink]}}
  Pen: {relations: {desk: Desk?}}
  Ink: {}
---
name: Switching
targets: {swiftdata: {cloudKit: true}}
classes:
  Desk: {attributes: {name: {type: String?, index: true}}, relations: {pens: {type: [Pen], ordered: true}, inks: [Ink]}}
  Pen: {relations: {desk: Desk?}}
  Ink: {}
---
name: Switching
targets: {swiftdata: {minimumOS: 18}}
classes:
  Desk: {attributes: {name: {type: String?, index: true}}, relations: {pens: {type: [Pen], ordered: true}, inks: [Ink]}}
  Pen: {relations: {desk: Desk?}}
  Ink: {}
---
name: Switching
targets: {swiftdata: {cloudKit: true, minimumOS: 26}}
classes:
  Desk: {attributes: {name: {type: String?, index: true}}, relations: {pens: {type: [Pen], ordered: true}, inks: [Ink]}}
  Pen: {relations: {desk: Desk?}}
  Ink: {}
