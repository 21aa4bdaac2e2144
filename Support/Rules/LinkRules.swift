nonisolated extension SchemaStore {
    /// A relation as one of its two classes sees it.
    nonisolated protocol _LinkSide {
        var isToMany: Swift.Bool { get }
        var isRequired: Swift.Bool { get }
        var isOrdered: Swift.Bool { get }
        var cascades: Swift.Bool { get }
        var inverse: Self { get }
    }

    /// Where a target keeps its links. It only reads and writes them: the rules are in the extension below.
    nonisolated protocol _LinkStorage {
        associatedtype Node: Swift.Hashable
        associatedtype Side: _LinkSide
        /// `Never` for links in memory.
        associatedtype Failure: Swift.Error

        /// In their order, if the side has one.
        func targets(of source: Node, at side: Side) throws(Failure) -> [Node]
        /// Those of `candidates` that are linked.
        func linked(among candidates: [Node], to source: Node, at side: Side) throws(Failure) -> Swift.Set<Node>
        /// Adds links, last in the order of either side, or removes them.
        mutating func write(_ targets: [Node], of source: Node, at side: Side, areLinked: Swift.Bool) throws(Failure)
        /// Gives all the linked objects a new order.
        mutating func arrange(_ targets: [Node], of source: Node, at side: Side) throws(Failure)
        /// Remembers a link for ``orphans(among:)`` and ``missing(among:)``.
        mutating func note(_ link: _LooseLink<Node, Side>)
    }

    /// A required link that has been cut, and may not have been made again.
    nonisolated struct _LooseLink<Node, Side> {
        let holder: Node
        let side: Side
        /// Whether the other side let go of the holder, so that its `cascade` applies.
        let isSevered: Swift.Bool
    }

    /// Why a member of a relation cannot be moved.
    nonisolated enum _MoveRefusal {
        case unordered
        case notAMember
        case outOfRange(count: Swift.Int)
    }
}

nonisolated extension SchemaStore._LinkStorage {
    /// Links `targets`, last in any order. An object that can have only one such link leaves its former one.
    mutating func link(_ targets: [Node], to source: Node, at side: Side) throws(Failure) {
        var linked = try linked(among: targets, to: source, at: side)
        let newcomers = targets.filter { linked.insert($0).inserted }
        guard !newcomers.isEmpty else { return }
        try vacate(side, of: source)
        for target in newcomers { try vacate(side.inverse, of: target) }
        try write(newcomers, of: source, at: side, areLinked: true)
    }

    /// Unlinks those of `targets` that are linked.
    mutating func unlink(_ targets: [Node], from source: Node, at side: Side) throws(Failure) {
        guard !targets.isEmpty else { return }
        var linked = try linked(among: targets, to: source, at: side)
        let leavers = targets.filter { linked.remove($0) != nil }
        guard !leavers.isEmpty else { return }
        try write(leavers, of: source, at: side, areLinked: false)
        if side.isRequired { note(.init(holder: source, side: side, isSevered: false)) }
        guard side.inverse.isRequired else { return }
        for leaver in leavers { note(.init(holder: leaver, side: side.inverse, isSevered: true)) }
    }

    /// Leaves exactly `wanted`, each once, in that order.
    mutating func replace(with wanted: [Node], of source: Node, at side: Side) throws(Failure) {
        var members: Swift.Set<Node> = []
        let distinct = wanted.filter { members.insert($0).inserted }
        try link(distinct, to: source, at: side)
        try unlink(targets(of: source, at: side).filter { !members.contains($0) }, from: source, at: side)
        if side.isOrdered { try arrange(distinct, of: source, at: side) }
    }

    /// Moves `member` so that it ends up at `index`, unless it returns why not.
    mutating func move(_ member: Node, to index: Swift.Int, of source: Node, at side: Side) throws(Failure)
        -> SchemaStore._MoveRefusal?
    {
        guard side.isOrdered else { return .unordered }
        var order = try targets(of: source, at: side)
        guard let place = order.firstIndex(of: member) else { return .notAMember }
        guard order.indices.contains(index) else { return .outOfRange(count: order.count) }
        order.insert(order.remove(at: place), at: index)
        try arrange(order, of: source, at: side)
        return nil
    }

    /// The links that a cascading side has let go of, and that have not been made again. Their holders are to be deleted.
    func orphans(among links: [SchemaStore._LooseLink<Node, Side>]) throws(Failure) -> [SchemaStore._LooseLink<
        Node, Side
    >] {
        try missing(among: links.filter { $0.isSevered && $0.side.inverse.cascades })
    }

    /// The links that are still missing. Once the orphans' are left out, any of them refuses the whole edit.
    func missing(among links: [SchemaStore._LooseLink<Node, Side>]) throws(Failure) -> [SchemaStore._LooseLink<
        Node, Side
    >] {
        var missing: [SchemaStore._LooseLink<Node, Side>] = []
        for link in links where try targets(of: link.holder, at: link.side).isEmpty { missing.append(link) }
        return missing
    }

    /// Makes room on a side that has one link at most.
    private mutating func vacate(_ side: Side, of source: Node) throws(Failure) {
        if !side.isToMany { try unlink(targets(of: source, at: side), from: source, at: side) }
    }
}
