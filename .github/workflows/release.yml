name: Release

on:
  push:
    tags: ["[0-9]+.[0-9]+.[0-9]+"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.runner }}
    strategy:
      matrix:
        include:
          # An older Linux, since the program needs at least the C library that it was built with.
          - {runner: ubuntu-24.04, container: "swift:6.3-jammy"}
          - {runner: ubuntu-24.04-arm, container: "swift:6.3-jammy"}
          - {runner: macos-15}
          - {runner: macos-15-intel}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: Scripts/setup
      - run: Scripts/bundle RelataBundle
      - name: Try the program
        run: RelataBundle/relata.artifactbundle/*/relata validate Examples/Schemas/Campus.relata.yaml
      - uses: actions/upload-artifact@v4
        with:
          name: program-${{ matrix.runner }}
          path: RelataBundle/relata.artifactbundle

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: program-*
          merge-multiple: true
          path: RelataBundle/relata.artifactbundle
      - run: Scripts/bundle RelataBundle --no-build
      - name: Try the program where there is no Swift
        run: >
          docker run --rm --network none -v "$PWD:/relata" -w /relata ubuntu:22.04
          RelataBundle/relata.artifactbundle/x86_64-unknown-linux-gnu/relata validate Examples/Schemas/Campus.relata.yaml
      - name: Pack
        run: |
          zip -qr RelataBundle.zip RelataBundle
          (cd RelataBundle && zip -qr ../relata.artifactbundle.zip relata.artifactbundle)
          sha256sum RelataBundle.zip relata.artifactbundle.zip >checksums.txt
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes RelataBundle.zip relata.artifactbundle.zip checksums.txt
        env:
          GH_TOKEN: ${{ github.token }}
