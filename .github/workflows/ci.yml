name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    name: Linux
    runs-on: ubuntu-24.04
    container: swift:6.3
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      # The checkout belongs to the runner's user, and some tests clone it.
      - run: git config --system --add safe.directory '*'
      - run: .ci/run

  # Here the SwiftData tests build against the framework itself, in place of the stand-in.
  macos:
    name: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, macos-26]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: Scripts/setup --tests
      - run: swift --version
      - run: make test
      - run: make demo podcasts
        if: ${{ !cancelled() }}
      - run: swift test --filter SwiftDataIntegrationTests
        if: ${{ !cancelled() }}
        env:
          RELATA_INTEGRATION: "1"

  devices:
    name: iOS and watchOS
    runs-on: macos-26
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: brew install libyaml xcodegen
      - name: Build the runtime for iOS
        run: xcodebuild build -scheme RelataSQLite -destination generic/platform=iOS
      - name: Build the runtime for watchOS
        if: ${{ !cancelled() }}
        run: xcodebuild build -scheme RelataSQLite -destination generic/platform=watchOS
      # An archive builds the plugin's tool for both of the Mac's architectures.
      - name: Archive an app that uses the plugin
        if: ${{ !cancelled() }}
        working-directory: Examples/XcodeApp
        run: |
          xcodegen
          xcodebuild archive -scheme Notes -destination generic/platform=iOS -archivePath "$RUNNER_TEMP/Notes.xcarchive" \
            -skipPackagePluginValidation CODE_SIGNING_ALLOWED=NO
