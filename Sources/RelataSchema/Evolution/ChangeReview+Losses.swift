import RelataYAML

extension ChangeReview {
    /// The new declaration that `old` was probably renamed to: one whose `renamedFrom` nearly names it, or else the
    /// only one that `fits`, or else the one of those with the nearest name.
    mutating func likelyRename<Declaration: Evolving>(
        of old: Declaration, among added: [Declaration], fits: (Declaration) -> Bool
    ) -> Declaration? {
        guard guessesLeft > 0 else { return nil }
        guessesLeft -= 1
        let free = added.filter { !explained.contains($0.identity) }
        let fitting = free.filter(fits)
        let hint = Suggestion.nearest(to: old.name, among: free.compactMap { $0.renamedFrom?.value })
        let name = Suggestion.nearest(to: old.name, among: fitting.map(\.name))
        let guess =
            free.first { hint != nil && $0.renamedFrom?.value == hint }
            ?? fitting.first { fitting.count == 1 || $0.name == name }
        if let guess { explained.insert(guess.identity) }
        return guess
    }

    /// Refuses the loss of `old`, at the declaration that it was probably renamed to if there is one.
    mutating func refuseLoss<Declaration: Evolving>(
        _ description: String, of old: Declaration, guess: Declaration?, at span: SourceSpan, advice: String,
        drop: Remedy
    ) {
        let discard = "to discard the data, \(advice)"
        guard let guess else {
            refuse(.lossy, description, at: span, help: discard, remedies: [drop])
            return
        }
        var keep = "if it is now called '\(guess.name)', give that 'renamedFrom: \(old.name)'"
        var notes: [Problem.Note] = []
        let rename = Remedy.setting([.renamedFrom: old.name], on: guess.name.cited, at: guess.span)
        if let hint = guess.renamedFrom, hint.value == old.name {
            keep = "to rename it to '\(guess.name)' again, lock a version that gives it a temporary name first"
            notes = [Problem.Note("a locked version has spent this 'renamedFrom'", at: hint.span)]
        } else if let hint = guess.renamedFrom {
            notes = [Problem.Note("'renamedFrom: \(hint.value)' brings '\(guess.name)' no data", at: hint.span)]
        }
        refuse(
            .lossy, description, at: guess.span, notes: notes, help: "\(keep); \(discard)",
            remedies: (guess.renamedFrom?.value == old.name ? [] : [rename]) + [drop])
    }

    /// What to write so that `new` starts afresh instead of taking over the data of `member`.
    func adviceToReplace(_ member: Drops.Member, with new: some Evolving) -> String {
        guard new.renamedFrom?.value == member.name else { return drops.advice(for: member) }
        return drops.allows(member)
            ? "remove 'renamedFrom'" : "remove 'renamedFrom' and \(drops.advice(for: member))"
    }
}
