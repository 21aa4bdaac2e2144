# Every relation kind under every delete rule: paired, one-way, required, ordered and to the class itself.
name: Kinds
classes:
  Hub:
    attributes:
      label: {type: Int, default: 0}
    relations:
      loose: {type: [Spoke], inverse: looseHub}
      owned: {type: [Spoke], inverse: owner, deleteRule: cascade, ordered: true}
      guarded: {type: [Spoke], inverse: guardian, deleteRule: deny}
      ignored: {type: [Spoke], inverse: ignorer, deleteRule: noAction}
      parts: {type: [Part], inverse: hub, deleteRule: cascade, ordered: true}
      pins: {type: [Pin], inverse: hub, deleteRule: deny}
      badge: {type: Badge?, inverse: hub, deleteRule: cascade}
      partner: {type: Spoke?, inverse: partner}
      peers: {type: [Spoke], inverse: peers, ordered: true}
      shared: {type: [Spoke], inverse: sharers, deleteRule: cascade}
      favorite: {type: Spoke?, inverse: none}
      prize: {type: Spoke?, inverse: none, kind: one-to-one, deleteRule: cascade}
      watched: {type: [Spoke], inverse: none, ordered: true}
      kept: {type: [Spoke], inverse: none, kind: one-to-many, deleteRule: deny}
  Spoke:
    attributes:
      label: {type: Int, default: 0}
    relations:
      looseHub: Hub?
      owner: Hub?
      guardian: Hub?
      ignorer: Hub?
      partner: {type: Hub?, deleteRule: deny}
      peers: {type: [Hub], ordered: true}
      sharers: [Hub]
      parent: Spoke?
      children: {type: [Spoke], inverse: parent, deleteRule: cascade}
      next: {type: Spoke?, inverse: previous, deleteRule: cascade}
      previous: Spoke?
      follows: {type: [Spoke], inverse: followers}
      followers: [Spoke]
  Part:
    relations:
      hub: Hub
  Pin:
    relations:
      hub: Hub
  Badge:
    relations:
      hub: {type: Hub, deleteRule: cascade}
  Note:
    relations:
      part: Part
rules:
  cascade-to-shared: off
  dangling-link: off
