// swift-tools-version: 6.1

import PackageDescription

/// Each folder of SQLite goldens is also a module, so what is compared is what is compiled and run.
let goldenModels: [Target] = ["Awkward", "Books", "Campus", "Kinds", "Media", "Recipes", "Screens", "Shop", "Values"]
    .map { name in
        .target(name: "\(name)Models", dependencies: ["RelataSQLite"], path: "Tests/Golden/sqlite/\(name)")
    }

let package = Package(
    name: "relata",
    platforms: [.macOS(.v13), .iOS(.v16), .tvOS(.v16), .watchOS(.v9)],
    products: [
        .executable(name: "relata", targets: ["relata"]),
        .library(name: "RelataKit", targets: ["RelataKit"]),
        .library(name: "RelataSQLite", targets: ["RelataSQLite"]),
        .library(name: "RelataImport", targets: ["RelataImport"]),
        .plugin(name: "RelataPlugin", targets: ["RelataPlugin"]),
        .plugin(name: "RelataCommand", targets: ["RelataCommand"]),
    ],
    targets: [
        // The generator.
        .systemLibrary(name: "CYAML"),
        .target(name: "RelataYAML", dependencies: ["CYAML"]),
        .target(name: "RelataSchema", dependencies: ["RelataYAML"]),
        .target(name: "RelataMustache"),
        .target(
            name: "RelataTemplates", path: "Templates", sources: ["Embedded"], publicHeadersPath: "Embedded/include"),
        .target(
            name: "RelataGenerator", dependencies: ["RelataYAML", "RelataSchema", "RelataMustache", "RelataTemplates"]),

        // The tools around it, which the build plugin does not compile.
        .target(name: "RelataEditing", dependencies: ["RelataSchema", "RelataYAML"]),
        .target(
            name: "RelataKit", dependencies: ["RelataGenerator", "RelataEditing", "RelataSchema", "RelataMustache"]),
        .target(
            name: "RelataLanguageServer",
            dependencies: ["RelataKit", "RelataGenerator", "RelataEditing", "RelataSchema"]),
        .executableTarget(
            name: "relata",
            dependencies: [
                "RelataKit", "RelataGenerator", "RelataSchema", "RelataSchemaImport", "RelataLanguageServer",
            ]),

        // Reading other programs' databases: `relata import` writes a schema, and RelataImport brings the rows.
        .systemLibrary(name: "CRelataSources"),
        .target(name: "RelataSources", dependencies: ["CRelataSources"]),
        .target(
            name: "RelataSchemaImport", dependencies: ["RelataSources", "RelataKit", "RelataSchema", "RelataYAML"]),
        .target(name: "RelataImport", dependencies: ["RelataSources", "RelataSQLite", "CRelataSQLite"]),

        // The runtime, which depends on no other target.
        .systemLibrary(name: "CRelataSQLite", providers: [.apt(["libsqlite3-dev"])]),
        .target(name: "RelataSQLite", dependencies: ["CRelataSQLite"]),

        .executableTarget(
            name: "RelataBuildTool", dependencies: ["RelataGenerator", "RelataMustache"],
            path: "Sources/Plugins/RelataBuildTool"),
        .plugin(
            name: "RelataPlugin", capability: .buildTool(), dependencies: ["RelataBuildTool"],
            path: "Sources/Plugins/RelataPlugin"),
        .plugin(
            name: "RelataCommand",
            capability: .command(
                intent: .custom(verb: "relata", description: "Run the Relata code generator"),
                permissions: [.writeToPackageDirectory(reason: "Relata writes generated code and lock files")]),
            dependencies: ["relata"], path: "Sources/Plugins/RelataCommand"),

        // What tests share is in ordinary targets, since Xcode lets no test target depend on another.
        .target(
            name: "TestSupport", dependencies: ["RelataKit", "RelataSchema", "RelataSQLite"], path: "Tests/Support"),
        .target(name: "SupportRules", path: "Support/Rules"),
        .testTarget(name: "SupportRulesTests", dependencies: ["SupportRules", "RelataSchema", "TestSupport"]),
        .testTarget(name: "ReleaseTests", dependencies: ["RelataKit", "RelataSchema", "TestSupport"]),
        .testTarget(name: "RelataYAMLTests", dependencies: ["RelataYAML", "TestSupport"]),
        .testTarget(name: "RelataSchemaTests", dependencies: ["RelataKit", "RelataSchema", "TestSupport"]),
        .testTarget(name: "EvolutionTests", dependencies: ["RelataSchema", "TestSupport"]),
        .testTarget(name: "RelataMustacheTests", dependencies: ["RelataMustache", "TestSupport"]),
        .testTarget(name: "RelataKitTests", dependencies: ["RelataKit", "TestSupport"]),
        .testTarget(
            name: "EditingTests", dependencies: ["RelataKit", "RelataLanguageServer", "relata", "TestSupport"]),
        .testTarget(name: "CommandLineTests", dependencies: ["relata", "TestSupport"]),
        .testTarget(name: "IntegrationTests", dependencies: ["TestSupport"]),
        .testTarget(
            name: "SQLiteTargetTests", dependencies: ["RelataKit", "RelataSchema", "RelataSQLite", "TestSupport"]),
        .testTarget(
            name: "ImportTests",
            dependencies: [
                "RelataImport", "RelataSchemaImport", "RelataSources", "RelataSQLite", "RelataKit", "RelataSchema",
                "relata",
                "ScreensModels", "TestSupport",
            ]),
        .testTarget(name: "SwiftDataTargetTests", dependencies: ["RelataKit", "RelataSchema", "TestSupport"]),
        .testTarget(name: "ParseTargetTests", dependencies: ["RelataKit", "RelataSchema", "TestSupport"]),
        .testTarget(name: "ObjectBoxTargetTests", dependencies: ["RelataKit", "RelataSchema", "TestSupport"]),
        .testTarget(
            name: "RelataSQLiteTests",
            dependencies: ["RelataSQLite", "RelataSchema", "TestSupport"] + goldenModels.map { .target(name: $0.name) }),
    ] + goldenModels
)
