# An iOS app that uses the build plugin. `xcodegen` makes its project from this file.
name: Notes
packages:
  relata: {path: ../..}
targets:
  Notes:
    type: application
    platform: iOS
    deploymentTarget: "16.0"
    sources: [Sources]
    dependencies:
      - {package: relata, product: RelataSQLite}
    buildToolPlugins:
      - {plugin: RelataPlugin, package: relata}
    settings:
      GENERATE_INFOPLIST_FILE: YES
      PRODUCT_BUNDLE_IDENTIFIER: com.example.notes
      SWIFT_VERSION: "6.0"
    scheme: {}
