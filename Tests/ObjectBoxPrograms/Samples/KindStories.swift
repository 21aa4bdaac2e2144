import ObjectBox

private func kinds(_ title: String, _ body: (KindsStore, Hub, [Spoke]) throws -> Void) {
    story(title) { try body(.inMemory(), Hub(), (0..<4).map { Spoke(label: $0) }) }
}

func kindStories() {
    for end in [\Hub.owned, \.peers, \.watched] {
        kinds("an ordered end keeps what is done to it in memory") { store, hub, spokes in
            func stored() throws -> [Int] {
                try store.box(for: Hub.self).get(hub.id).unwrapped()[keyPath: end].map(\.label)
            }
            try store.save(contentsOf: spokes)
            hub[keyPath: end].replace([spokes[2], spokes[0]])
            try store.save(hub)
            check(try stored(), [2, 0])
            hub[keyPath: end].insert(Spoke(label: 9), at: 1)
            try store.save(hub)
            check(try stored(), [2, 9, 0])
            hub[keyPath: end].replace(Array(hub[keyPath: end]).reversed())
            try store.save(hub)
            check(try stored(), [0, 9, 2])
            try store.move(spokes[2], in: end, of: hub, to: 0)
            check(hub[keyPath: end].map(\.label), [2, 0, 9])
            hub[keyPath: end].append(spokes[1])
            try hub[keyPath: end].applyToDb()
            hub[keyPath: end].reset()
            check(hub[keyPath: end].map(\.label), [2, 0, 9, 1])
            refuses(KindsStore.Error.Code.misuse) { try store.move(spokes[2], in: end, of: hub, to: 4) }
            refuses(KindsStore.Error.Code.notFound) { try store.move(spokes[3], in: end, of: hub, to: 0) }
        }
        kinds("a stale copy's append does not undo a new order") { store, hub, spokes in
            hub[keyPath: end].replace(spokes)
            try store.save(hub)
            let stale = try store.box(for: Hub.self).get(hub.id).unwrapped()
            stale[keyPath: end].append(Spoke(label: 9))
            try store.move(spokes[3], in: end, of: hub, to: 0)
            try store.save(stale)
            check(stale[keyPath: end].map(\.label), [3, 0, 1, 2, 9])
        }
        kinds("a list that is held across its owner's first save goes on counting") { store, hub, spokes in
            var list = hub[keyPath: end]
            list.replace([spokes[0], spokes[1]])
            try store.save(hub)
            list.removeFirst()
            list.append(spokes[2])
            try store.save(hub)
            check(try store.box(for: Hub.self).get(hub.id)?[keyPath: end].map(\.label), [1, 2])
        }
        kinds("a stale copy does not undo a new order") { store, hub, spokes in
            hub[keyPath: end].replace(spokes)
            try store.save(hub)
            let stale = try store.box(for: Hub.self).get(hub.id).unwrapped()
            check(stale[keyPath: end].count, 4)
            try store.replace(end, of: hub, with: spokes.reversed())
            stale.label = 1
            try store.save(stale)
            check(stale[keyPath: end].map(\.label), [3, 2, 1, 0])
        }
    }
    kinds("applyToDb keeps a one-way one-to-many exclusive, and queries cross it") { store, hub, spokes in
        let other = Hub(label: 7)
        hub.kept.append(spokes[0])
        try store.save(hub, other)
        other.kept.append(spokes[0])
        try other.kept.applyToDb()
        let keepers = store.box(for: Hub.self).query().link(Hub.kept) { Spoke.label == 0 }
        check(try keepers.build().find().map(\.label), [7])
    }
    kinds("a member that is listed twice is linked once") { store, hub, spokes in
        hub.shared.append(spokes[0])
        try store.save(hub)
        hub.shared.append(spokes[0])
        hub.shared.removeLast()
        try store.save(hub)
        check(hub.shared.map(\.label), [0])
    }
    kinds("a query crosses a many-to-many of a class with itself") { store, _, spokes in
        spokes[0].follows.append(spokes[1])
        try store.save(spokes[0])
        let box = store.box(for: Spoke.self)
        check(try box.query().link(Spoke.follows) { Spoke.label == 1 }.build().find().map(\.label), [0])
        check(try box.query().link(Spoke.followers) { Spoke.label == 0 }.build().find().map(\.label), [1])
    }
}
