import RelataMustache
import RelataTemplates

/// The templates that are compiled into the executable.
package enum BuiltInTemplates {
    package static let fileExtension: String = ".mustache"

    /// What can be overridden: paths below Templates, without the extension.
    package static var names: [String] {
        Set(texts.keys.map { $0.hasPrefix(SupportCode.prefix) ? String($0.dropFirst(SupportCode.prefix.count)) : $0 })
            .sorted()
    }

    package static func source(named name: String) -> TemplateSource? {
        func bytes(of text: UnsafePointer<UInt8>) -> [UInt8] { Array(String(cString: text).utf8) }
        let template: [UInt8]? =
            if name.hasPrefix(SupportCode.prefix) {
                texts[name].map { SupportCode.template(of: $0.map(bytes)) }
            } else {
                texts[name]?.first.map(bytes)
                    ?? texts[SupportCode.prefix + name].map { _ in SupportCode.template(including: name) }
            }
        return template.map { TemplateSource(file: name + fileExtension, bytes: $0) }
    }

    /// Only support code has several texts under one name. The pointers lead to constants.
    nonisolated(unsafe) private static let texts: [String: [UnsafePointer<UInt8>]] = {
        let lists = [
            relataCommonTemplates, relataSQLiteTemplates, relataSwiftDataTemplates, relataParseTemplates,
            relataObjectBoxTemplates,
        ]
        var texts: [String: [UnsafePointer<UInt8>]] = [:]
        for var entry in lists {
            while let name = entry.pointee.name, let text = entry.pointee.text {
                texts[String(cString: name), default: []].append(text)
                entry += 1
            }
        }
        return texts
    }()
}
