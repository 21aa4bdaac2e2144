name: Returning
# Versions that store what an earlier one did, or nothing at all. Each document is a version.
classes: {Tin: {}}
---
name: Returning
classes: {Tin: {attributes: {a: Int?}}}
---
name: Returning
classes: {Tin: {}}
dropped: [Tin.a]
---
name: Returning
classes: {Tin: {attributes: {a: String?}}}
---
name: Returning
classes: {Tin: {attributes: {b: {type: String?, renamedFrom: a}, a: Int?}}}
---
name: Returning
classes: {Tin: {attributes: {b: {type: String?, index: true}, a: Int?}}}
---
name: Returning
classes: {Tin: {attributes: {b: String?, a: Int?}}}
---
name: Returning
classes: {Can: {renamedFrom: Tin, attributes: {b: String?, a: Int?, c: Tin?}}}
enums: {Tin: [x]}
---
name: Returning
classes:
  Can:
    attributes: {b: String?, wide: {type: Decimal?, renamedFrom: a}, a: Bool?, c: Tin?}
enums: {Tin: [x]}
