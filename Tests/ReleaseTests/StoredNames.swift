import Foundation

/// Reads, out of generated code, the names and numbers that an app's stored data depends on.
///
/// The facts leave the code's form behind. When that form changes, change how they are read, and never the facts.
enum StoredNames {
    /// One fact to a line. `files` holds the text of each generated file under its name.
    static func facts(for target: String, in files: [String: String]) throws -> String {
        var facts: [String] = []
        for (name, text) in files.sorted(by: { $0.key < $1.key }) {
            let lines = text.components(separatedBy: "\n").map { $0.trimmingCharacters(in: .whitespaces) }
                .filter { !$0.hasPrefix("//") }
            switch target {
            case "objectbox": facts += try objectBox(lines).map { "\(name) \($0)" }
            case "parse" where name.hasSuffix(".json"): facts += try parseServer(text)
            case "parse" where name.hasSuffix(".swift"): facts += try parseClient(lines).map { "\(name) \($0)" }
            case "swiftdata": facts += try swiftData(lines)
            default: break
            }
        }
        return Set(facts).sorted().map { $0 + "\n" }.joined()
    }

    /// Ids, uids, fingerprints, stored names and types, and the keys of structs in JSON.
    private static func objectBox(_ lines: [String]) throws -> [String] {
        let numbered = try Regex(#"0x[0-9A-F]{10,}\b|^\.init\(".*in: \.\w+\(\d"#)
        let token = try Regex(#""[^"]*"|\b0x[0-9A-F]+|\b\d+\b|(?:, |in: )\.[a-z]\w*"#)
        let facts = lines.filter { $0.contains(numbered) }.map { line in
            line.ranges(of: token).map { line[$0].components(separatedBy: " .").last ?? "" }.joined(separator: " ")
        }
        return try facts + captures(of: #"fields\.write\(self\.(\S+), to: (".*"), as"#, in: lines)
    }

    private static func parseServer(_ json: String) throws -> [String] {
        struct Definitions: Decodable {
            struct Class: Decodable {
                var className: String
                var fields: [String: [String: Setting]]
            }

            /// A field's type or target. Its other settings are no text, and store nothing.
            struct Setting: Decodable {
                var text: String?

                init(from decoder: any Decoder) {
                    text = try? String(from: decoder)
                }
            }

            var definitions: [Class]
        }
        return try JSONDecoder().decode(Definitions.self, from: Data(json.utf8)).definitions.flatMap { definition in
            definition.fields.map { name, settings in
                (["server", definition.className, name] + ["type", "targetClass"].compactMap { settings[$0]?.text })
                    .joined(separator: " ")
            }
        }
    }

    private static func parseClient(_ lines: [String]) throws -> [String] {
        try [
            #"let (className): Swift.String = (".*")"#, #"^\.\w+\((".*?"), .*key: (".*?")"#,
            #"\.init\((".*?"), key: (".*?")"#, #"(?:Stored|_Inner)\(self\.(\S+)\), forKey: (".*")"#,
        ].flatMap { try captures(of: $0, in: lines) }
    }

    /// All that SwiftData's checksum covers, in each version and bridge. It leaves defaults out.
    private static func swiftData(_ lines: [String]) throws -> [String] {
        var facts = try captures(of: #"fromVersion: (\w+)\.self, toVersion: (\w+)\.self"#, in: lines)
        let version = try Regex<(Substring, Substring)>(#"(?:enum|extension) (\w+(?:Schema|BridgeTo)V\d+)\b"#)
        let entity = try Regex<(Substring, Substring)>(#"final class ([^\s:]+)"#)
        let property = try Regex<(Substring, Substring)>(#"^(?:public |package |internal )?var ([^={]+?)(?: = .*)?$"#)
        var (place, macro) = ((version: "", entity: ""), "")
        for line in lines {
            if let match = line.firstMatch(of: version) { place = (String(match.1), "") }
            guard !place.version.isEmpty else { continue }
            if let match = line.firstMatch(of: entity) { place.entity = String(match.1) }
            if line.contains("versionIdentifier") {
                facts.append(place.version + " " + line.filter("0123456789,".contains))
            }
            if line.hasPrefix("#") { facts.append("\(place.version).\(place.entity) \(line)") }
            if let match = line.firstMatch(of: property) {
                facts.append("\(place.version).\(place.entity) \(match.1)\(macro)")
            }
            macro = line.hasPrefix("@Attribute") || line.hasPrefix("@Relationship") ? " " + line : ""
        }
        return facts
    }

    private static func captures(of pattern: String, in lines: [String]) throws -> [String] {
        let regex = try Regex<(Substring, Substring, Substring)>(pattern)
        return lines.compactMap { $0.firstMatch(of: regex).map { "\($0.1) \($0.2)" } }
    }
}
