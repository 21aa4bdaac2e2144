nonisolated extension SchemaStore {
    /// Works out what a delete takes with it, and whether the rules allow that. It changes nothing.
    ///
    /// It reads no links either, but asks for them, so that a target can answer at once or from a server.
    nonisolated struct _DeleteWalk<Node: Swift.Hashable, Side> {
        /// One side of a relation, with what deleting an object on that side means for those that it leads to.
        nonisolated struct Path {
            let side: Side
            let cascades: Swift.Bool
            let denies: Swift.Bool
            let isRequiredByTargets: Swift.Bool

            fileprivate var forbidsSurvivors: Swift.Bool { denies || (isRequiredByTargets && !cascades) }
        }

        /// Asks what some objects of one class lead to.
        nonisolated struct Question {
            let path: Path
            let sources: [Node]
        }

        /// A link that stands in the way: its path denies the delete, or else the survivor requires the link.
        nonisolated struct Obstacle {
            let path: Path
            let doomed: Node
            let survivor: Node
        }

        /// What is to be deleted, class by class, beginning with the objects that were asked for.
        private(set) var doomed: [[Node]] = []

        private let classOf: (Node) -> Swift.ObjectIdentifier
        private let paths: (Node) -> [Path]
        private var members: Swift.Set<Node> = []
        private var places: [Swift.ObjectIdentifier: Swift.Int] = [:]
        /// A list instead of recursion, so that a cascade can be of any depth.
        private var pending: [Question] = []
        private var isChecking: Swift.Bool = false

        init(
            deleting objects: [Node], classOf: @escaping (Node) -> Swift.ObjectIdentifier,
            paths: @escaping (Node) -> [Path]
        ) {
            self.classOf = classOf
            self.paths = paths
            doom(objects)
        }

        /// Nil once ``doomed`` is complete and nothing stands in the way.
        mutating func nextQuestion() -> Question? {
            // Only when every cascade has been followed is it known who survives.
            if pending.isEmpty, !isChecking {
                isChecking = true
                pending = doomed.flatMap { questions(about: $0, where: \.forbidsSurvivors) }.reversed()
            }
            return pending.popLast()
        }

        /// Takes what each source of `question` leads to.
        mutating func answer(_ question: Question, with targets: (Node) throws -> [Node]) rethrows -> Obstacle? {
            guard isChecking else {
                doom(try question.sources.flatMap(targets))
                return nil
            }
            for source in question.sources {
                guard let survivor = try targets(source).first(where: { !members.contains($0) }) else { continue }
                return Obstacle(path: question.path, doomed: source, survivor: survivor)
            }
            return nil
        }

        /// Answers every question at once.
        mutating func finish(reading targets: (Node, Side) throws -> [Node]) rethrows -> Obstacle? {
            while let question = nextQuestion() {
                if let obstacle = try answer(question, with: { try targets($0, question.path.side) }) {
                    return obstacle
                }
            }
            return nil
        }

        private mutating func doom(_ objects: [Node]) {
            var earlierCounts: [Swift.Int: Swift.Int] = [:]
            for object in objects where members.insert(object).inserted {
                let place = places[classOf(object)] ?? doomed.count
                if place == doomed.count {
                    places[classOf(object)] = place
                    doomed.append([])
                }
                earlierCounts[place] = earlierCounts[place] ?? doomed[place].count
                doomed[place].append(object)
            }
            for (place, count) in earlierCounts.sorted(by: { $0.key < $1.key }) {
                pending += questions(about: Swift.Array(doomed[place][count...]), where: \.cascades)
            }
        }

        private func questions(about sources: [Node], where matters: (Path) -> Swift.Bool) -> [Question] {
            paths(sources[0]).filter(matters).map { Question(path: $0, sources: sources) }
        }
    }
}
