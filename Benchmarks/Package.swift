// swift-tools-version: 6.1

import PackageDescription

let runtime: Target.Dependency = .product(name: "RelataSQLite", package: "relata")

let package = Package(
    name: "Benchmarks",
    platforms: [.macOS(.v13)],
    dependencies: [.package(name: "relata", path: "..")],
    targets: [
        .executableTarget(
            name: "Benchmarks",
            dependencies: ["BenchModels", runtime, .product(name: "RelataImport", package: "relata")]),
        // A module of its own, so that the benchmarks use the models as an app would.
        .target(name: "BenchModels", dependencies: [runtime], exclude: ["Bench.relata.yaml"]),

        // The programs that the benchmarks start.
        .executableTarget(name: "Measure"),
        .executableTarget(name: "Empty"),
        .executableTarget(name: "BareParse", dependencies: ["LibYAML"]),
        .systemLibrary(name: "LibYAML", pkgConfig: "yaml-0.1"),
    ]
)
