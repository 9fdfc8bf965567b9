# Tests on each desktop system, and builds all that docs/platforms.md lists. For a tag, it makes a draft release.
#
# UNTRIED on GitHub: it has passed actionlint, and its scripts have been run on Linux.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95.0"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: cargo test --locked --workspace --no-fail-fast

  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The container has glibc 2.28, so that what is built there asks for no later one.
          - { platform: linux.x86_64, runner: ubuntu-latest, container: "almalinux:8" }
          - { platform: linux.arm64, runner: ubuntu-24.04-arm, container: "almalinux:8" }
          - { platform: windows.x86_64, runner: windows-latest }
          - { platform: macos, runner: macos-latest, rustup: "--target aarch64-apple-darwin,x86_64-apple-darwin" }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      PLATFORM: ${{ matrix.platform }}
    steps:
      - name: Install gcc, Git and rustup
        if: matrix.container
        run: |
          dnf install --assumeyes gcc git-core
          curl --proto =https --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update ${{ matrix.rustup }}
      - name: Build
        run: |
          mkdir -p built/godot built/hashes
          release/build.sh "$PLATFORM"
          cp target/dist/*.zip built
          library=$(adapters/godot/build.sh "$PLATFORM")
          cp "$library" built/godot
      - name: Play the common scene and the siege
        run: |
          shopt -s nullglob
          release/hashes.sh target/dist/*/throng* target/dist/*/lib/*.{so,dll,dylib} | tee "built/hashes/$PLATFORM"
      - uses: actions/upload-artifact@v7
        with: { name: "built-${{ matrix.platform }}", path: built, if-no-files-found: error }

  godot:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: web.wasm32, rustup: --component rust-src }
          - { platform: web.wasm32.threads, rustup: --component rust-src }
          # The runner has an NDK, and names it in ANDROID_NDK_HOME.
          - { platform: android.arm64, rustup: --target aarch64-linux-android }
          - { platform: android.x86_64, rustup: --target x86_64-linux-android }
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: emscripten-core/setup-emsdk@v16
        if: startsWith(matrix.platform, 'web')
        with: { version: 4.0.9 }
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update ${{ matrix.rustup }}
      - name: Build
        run: |
          mkdir -p built/godot
          library=$(adapters/godot/build.sh ${{ matrix.platform }})
          cp "$library" built/godot
      - uses: actions/upload-artifact@v7
        with: { name: "built-${{ matrix.platform }}", path: built, if-no-files-found: error }

  npm:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update --target wasm32-unknown-unknown
      - run: node adapters/js/pack.js --out built -- --locked
      - uses: actions/upload-artifact@v7
        with: { name: built-npm, path: built, if-no-files-found: error }

  pack:
    needs: [test, desktop, godot, npm]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with: { pattern: built-*, merge-multiple: true, path: built }
      - run: release/pack.sh built dist
      - uses: actions/upload-artifact@v7
        with: { name: release, path: dist }
      - name: Draft the release
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
