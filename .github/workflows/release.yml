name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, targets: aarch64-linux-android wasm32-unknown-unknown, packages: cli c godot npm android }
          - { os: windows-latest, packages: cli c godot }
          - { os: macos-latest, targets: aarch64-apple-ios, packages: cli c godot ios }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - run: rustup update stable && rustup default stable
      - if: matrix.targets
        run: rustup target add ${{ matrix.targets }}
      - if: runner.os == 'Windows'
        run: choco install zip --no-progress
      - run: |
          export CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER="$ANDROID_NDK_LATEST_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin/aarch64-linux-android24-clang"
          packaging/package ${{ matrix.packages }}
      - uses: actions/upload-artifact@v4
        with: { name: "packages-${{ runner.os }}", path: target/packages }

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: { pattern: packages-*, merge-multiple: true, path: target/packages }
      - name: Join the platforms' libraries
        run: |
          rustup update stable && rustup default stable
          packaging/package unity
          cd target/packages
          for zip in tradepost-godot-*.zip; do unzip -qo "$zip" && rm "$zip"; done
          zip -qrm tradepost-godot.zip addons
          zip -qrm tradepost-libraries.zip libraries
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" --draft --notes "" target/packages/*
        env:
          GH_TOKEN: ${{ github.token }}

  studio:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - run: rustup update stable && rustup default stable && hosts/web/build studio
      - uses: actions/upload-pages-artifact@v3
        with: { path: hosts/web/site }
      - uses: actions/deploy-pages@v4
