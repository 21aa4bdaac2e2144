// swift-tools-version: 6.1

import PackageDescription

// Relata's two plugins on a prebuilt `relata`. Their names differ from the usual ones, as an app has both packages.
let package = Package(
    name: "RelataBundle",
    products: [
        .plugin(name: "RelataBundlePlugin", targets: ["RelataBundlePlugin"]),
        .plugin(name: "RelataBundleCommand", targets: ["RelataBundleCommand"]),
    ],
    targets: [
        .binaryTarget(name: "RelataBinary", path: "relata.artifactbundle"),
        .plugin(name: "RelataBundlePlugin", capability: .buildTool(), dependencies: ["RelataBinary"]),
        .plugin(
            name: "RelataBundleCommand",
            capability: .command(
                intent: .custom(verb: "relata-bundle", description: "Run the prebuilt Relata code generator"),
                permissions: [.writeToPackageDirectory(reason: "Relata writes generated code and lock files")]),
            dependencies: ["RelataBinary"]),
    ]
)
