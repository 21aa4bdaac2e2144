/// Turns any stored name into one that the server accepts and the SDK sends.
package enum ParseNames {
    /// What the SDK leaves out of every save, at any depth.
    private static let dropped: Set<String> = [
        "objectId", "createdAt", "updatedAt", "originalData", "score", "emailVerified",
    ]

    /// What the server refuses, or finds on every JavaScript object.
    private static let refused: Set<String> = [
        "className", "length", "constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable",
        "toLocaleString", "toString", "valueOf",
    ]

    /// What means something else as a field of a class.
    private static let special: Set<String> = [
        "id", "ACL", "sessionToken", "expiresAt", "lastUsed", "timesUsed", "times_used", "authData",
    ]

    private static let deniedWords: KeyValuePairs<String, String> = ["constructor": "ctor", "__proto__": "_proto_"]

    /// The server's own definitions and Cloud Code take a class of this name for `_User`.
    static let mistakenClass: String = "User"

    package static let userClass: String = "_User"
    /// Fields of the server's users that a schema may declare too, and those that it may not.
    package static let openUserFields: [String] = ["username", "email"]
    package static let closedUserFields: [String] = ["password", "emailVerified", "authData"]

    /// Why a field of `type` cannot have exactly `name`, if it cannot. Generated code itself sends any key.
    package static func obstacle(toField name: String, ofType type: String) -> String? {
        if name == "expiresAt" { return type == "Date" ? nil : "the server takes it for a Date" }
        if ["score", "emailVerified"].contains(name) { return nil }
        if dropped.contains(name) || refused.contains(name) || special.contains(name) {
            return "the server reserves it"
        }
        return escaped(name) == name ? nil : "the server allows only ASCII letters, digits and '_', after a letter"
    }

    package static func className(_ name: String) -> String {
        refused.contains(name) ? name + "_" : escaped(name)
    }

    package static func field(_ name: String) -> String {
        let name = withoutDeniedWords(name)
        return dropped.contains(name) || refused.contains(name) || special.contains(name) ? name + "_" : escaped(name)
    }

    /// A key inside a struct's object.
    static func nestedKey(_ name: String) -> String {
        dropped.contains(name) ? name + "_" : escaped(withoutDeniedWords(name))
    }

    /// The server refuses every request with a key that has one of these words anywhere in it.
    private static func withoutDeniedWords(_ name: String) -> String {
        var rest = Substring(name)
        var result = ""
        while !rest.isEmpty {
            let match = deniedWords.first { rest.hasPrefix($0.key) }
            result += match?.value ?? String(rest.prefix(1))
            rest = rest.dropFirst(match?.key.count ?? 1)
        }
        return result == name ? name : withoutDeniedWords(result)
    }

    /// A name has ASCII letters, digits and `_`, and begins with a letter.
    private static func escaped(_ name: String) -> String {
        var text = name
        if !name.utf8.allSatisfy(isAllowed) {
            text = name.unicodeScalars.map { scalar in
                scalar.isASCII && isAllowed(UInt8(scalar.value))
                    ? String(scalar) : "_u" + String(scalar.value, radix: 16, uppercase: true) + "_"
            }
            .joined()
        }
        return text.utf8.first.map(isLetter) == true ? text : "x" + text
    }

    private static func isLetter(_ byte: UInt8) -> Bool {
        (UInt8(ascii: "a")...UInt8(ascii: "z")).contains(byte | 0x20)
    }

    private static func isAllowed(_ byte: UInt8) -> Bool {
        isLetter(byte) || (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(byte) || byte == UInt8(ascii: "_")
    }
}
