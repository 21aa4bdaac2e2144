extension ChangeReview {
    /// What changes in how Swift sees the values, where storage holds them as it did.
    mutating func compareForms(in change: AttributeChange, label: @autoclosure () -> String) {
        let (old, new) = (change.old.type, change.new.type)
        guard old != new else { return }
        var event: String { "\(label()) changes from \(old) to \(new)" }
        if change.becomesSet {
            // No problem is raised: `dropped` would discard the values too, and writing `Set` says enough.
            record(.lossy, event + ", which discards its order and its repeats")
            merging.insert(change.new.identity)
        } else if change.type == .widened {
            return
        } else if old.holdsSet != new.holdsSet {
            record(.safe, event + ", which holds every value")
        } else if old.innermost.isOwn != new.innermost.isOwn {
            record(.safe, event + ", which moves no data")
        } else if case .codable(let was) = old.innermost, case .codable(let now) = new.innermost, was != now {
            record(.safe, event + ", which is that type renamed")
        }
    }

    mutating func compareConstraints(in change: AttributeChange, label: @autoclosure () -> String) {
        let (olds, news) = (change.old.constraints, change.new.constraints)
        guard !olds.isEmpty || !news.isEmpty else { return }
        let tightened = Set(difference.tightenedConstraints(of: change.new).map(\.kind))
        let mayBreach = difference.fillsInBreach(change.new)
        for kind in Constraint.Kind.allCases {
            let (old, new) = (olds.first { $0.kind == kind }, news.first { $0.kind == kind })
            let event = old?.bound == new?.bound ? nil : old == nil ? "is added" : new == nil ? "is removed" : "changes"
            if tightened.contains(kind) || (mayBreach && kind == .minLength && new != nil) {
                record(
                    .dependsOnData,
                    "the '\(kind)' of \(label()) \(event ?? "covers values that change"), which fails if a stored value breaks it"
                )
            } else if let event {
                record(.safe, "the '\(kind)' of \(label()) \(new == nil ? event : "is loosened")")
            }
        }
    }
}
