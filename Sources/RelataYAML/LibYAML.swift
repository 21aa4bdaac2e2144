internal import CYAML

/// libyaml's parser, loaded at run time.
///
/// Xcode links a plugin's tool for every architecture when it archives an app, and Homebrew's libyaml has only one.
struct LibYAML: Sendable {
    typealias Parser = UnsafeMutablePointer<YAMLParserState>

    #if os(macOS)
        static let places: [String] = ["", "/opt/homebrew/lib/", "/usr/local/lib/", "/opt/local/lib/"].map {
            $0 + "libyaml-0.2.dylib"
        }
    #else
        static let places: [String] = ["libyaml-0.so.2"]
    #endif

    static let shared: Result<LibYAML, YAMLError> = Result { () throws(YAMLError) in try LibYAML(searching: places) }

    let initialize: @convention(c) @Sendable (Parser) -> Int32
    let delete: @convention(c) @Sendable (Parser) -> Void
    let setEncoding: @convention(c) @Sendable (Parser, Int32) -> Void
    let setInput: @convention(c) @Sendable (Parser, UnsafePointer<UInt8>, Int) -> Void
    let parse: @convention(c) @Sendable (Parser, UnsafeMutablePointer<YAMLEvent>) -> Int32
    let deleteEvent: @convention(c) @Sendable (UnsafeMutablePointer<YAMLEvent>) -> Void

    init(searching places: [String]) throws(YAMLError) {
        let missing = YAMLError(
            .missingLibrary,
            "Relata reads YAML with libyaml, which is not installed (tried \(places.joined(separator: ", ")))",
            at: .startOfFile, help: "run 'brew install libyaml', or 'apt-get install libyaml-0-2'")
        let program = dlopen(nil, RTLD_LAZY)
        lazy var library = places.lazy.compactMap { dlopen($0, RTLD_LAZY) }.first
        func function<Function>(_ name: String) throws(YAMLError) -> Function {
            // The program of `make bundle` has the library in itself, and a variable for each function's address.
            let bundled = dlsym(program, "relata_" + name)?.load(as: UnsafeMutableRawPointer.self)
            guard let address = bundled ?? library.flatMap({ dlsym($0, name) }) else { throw missing }
            return unsafeBitCast(address, to: Function.self)
        }
        initialize = try function("yaml_parser_initialize")
        delete = try function("yaml_parser_delete")
        setEncoding = try function("yaml_parser_set_encoding")
        setInput = try function("yaml_parser_set_input_string")
        parse = try function("yaml_parser_parse")
        deleteEvent = try function("yaml_event_delete")
    }
}
