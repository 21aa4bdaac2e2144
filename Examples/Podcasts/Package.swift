// swift-tools-version: 6.1

import PackageDescription

let package = Package(
    name: "Podcasts",
    platforms: [.macOS(.v14)],
    dependencies: [.package(name: "relata", path: "../..")],
    targets: [
        .executableTarget(
            name: "Podcasts",
            dependencies: [.product(name: "RelataSQLite", package: "relata")],
            plugins: [.plugin(name: "RelataPlugin", package: "relata")])
    ]
)
