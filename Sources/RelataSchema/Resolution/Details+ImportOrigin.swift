extension Details {
    /// What `importedFrom` says, once it has been checked against what it is on.
    ///
    /// - Parameters:
    ///   - type: That of an attribute.
    ///   - isToMany: Whether it is on a to-many.
    ///   - log: Gets what does not apply.
    func importOrigin(of type: ValueType? = nil, isToMany: Bool = false, log: ProblemLog) -> ImportOrigin? {
        guard let origin = importedFrom else { return nil }
        if let encoding = origin.value.encoding, type?.withRawValues.unwrapped != .scalar(encoding.scalar) {
            log.add(
                .invalidValue, "'\(encoding.rawValue)' is an encoding of \(encoding.scalar.rawValue) attributes only",
                at: origin.span, help: "remove 'as'; other values are told by how the source stores them")
        }
        if origin.value.column != nil, !isToMany {
            log.add(
                .invalidValue, "only a to-many has a 'column' in a join table", at: origin.span,
                help: "write the name alone, as in 'importedFrom: author_id'")
        }
        return origin.value == ImportOrigin() ? nil : origin.value
    }
}
