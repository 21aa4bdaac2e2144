extension String {
    /// Equal for texts that Unicode's full case folding makes equal, such as "STRASSE" and "straße".
    var caseFolded: String {
        guard utf8.contains(where: { $0 >= 0x80 }) else { return lowercased() }
        var folded = ""
        for scalar in unicodeScalars {
            // Swift has no folding, but the way through upper case comes to the same, save for Turkish's dotless i.
            if scalar == "ı" || !scalar.properties.changesWhenCaseMapped {
                folded.unicodeScalars.append(scalar)
            } else {
                folded += scalar.properties.lowercaseMapping.uppercased().lowercased()
            }
        }
        return folded
    }
}
