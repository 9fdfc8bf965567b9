# UNTRIED: this has passed actionlint, but has never been run, and Throng has never been built on Windows or macOS, or
# for Android.
#
# Builds the C library and the Godot add-on for each system. For a tag, it puts them in a draft release.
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
  CARGO_TARGET_DIR: ${{ github.workspace }}/target

jobs:
  c:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old Ubuntu, so that the libraries ask for an old glibc.
          - name: linux-x86_64
            runner: ubuntu-22.04
            targets: x86_64-unknown-linux-gnu
            c: libthrong_c.so libthrong_c.a
          - name: windows-x86_64
            runner: windows-latest
            targets: x86_64-pc-windows-msvc
            c: throng_c.dll throng_c.dll.lib throng_c.lib
          - name: macos-universal
            runner: macos-latest
            targets: aarch64-apple-darwin x86_64-apple-darwin
            c: libthrong_c.dylib libthrong_c.a
    runs-on: ${{ matrix.runner }}
    env:
      PACKAGE: throng-c-${{ matrix.name }}
      TARGETS: ${{ matrix.targets }}
      C_FILES: ${{ matrix.c }}
    steps:
      - uses: actions/checkout@v4

      - name: Build
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "${TARGETS// /,}"
          for target in $TARGETS; do
            cargo build --locked --release --target "$target" --package throng-c
          done

      - name: Gather
        run: |
          # gather FILE FOLDER
          gather() {
            mkdir -p "$2"
            if [[ $RUNNER_OS == macOS ]]; then
              lipo -create target/*-apple-darwin/release/"$1" -output "$2/$1"
            else
              cp "target/$TARGETS/release/$1" "$2"
            fi
          }
          for file in $C_FILES; do gather "$file" "out/$PACKAGE/lib"; done
          cp -R crates/throng-c/{include,csharp,lua,examples} LICENSE-* "out/$PACKAGE"
          if [[ $RUNNER_OS == macOS ]]; then
            # The linker names a library by where it was built, and renaming it voids its signature.
            install_name_tool -id @rpath/libthrong_c.dylib "out/$PACKAGE/lib/libthrong_c.dylib"
            codesign --force --sign - "out/$PACKAGE/lib/libthrong_c.dylib"
          fi

      - uses: actions/upload-artifact@v4
        with:
          name: built-${{ matrix.name }}
          path: out
          if-no-files-found: error

  godot:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux.x86_64, runner: ubuntu-22.04 }
          - { platform: linux.arm64, runner: ubuntu-22.04-arm }
          - { platform: windows.x86_64, runner: windows-latest }
          - { platform: macos, runner: macos-latest, rustup: "--target aarch64-apple-darwin,x86_64-apple-darwin" }
          - { platform: web.wasm32, runner: ubuntu-latest, rustup: --component rust-src }
          - { platform: web.wasm32.threads, runner: ubuntu-latest, rustup: --component rust-src }
          # These runners have an NDK, and name it in ANDROID_NDK_HOME.
          - { platform: android.arm64, runner: ubuntu-latest, rustup: --target aarch64-linux-android }
          - { platform: android.x86_64, runner: ubuntu-latest, rustup: --target x86_64-linux-android }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4

      - name: Install Emscripten
        if: startsWith(matrix.platform, 'web')
        uses: mymindstorm/setup-emsdk@v14
        with:
          version: 4.0.9

      - name: Build
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal ${{ matrix.rustup }}
          library=$(adapters/godot/build.sh ${{ matrix.platform }})
          mkdir -p out/godot
          cp "$library" out/godot

      - uses: actions/upload-artifact@v4
        with:
          name: built-godot-${{ matrix.platform }}
          path: out
          if-no-files-found: error

  pack:
    needs: [c, godot]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4

      - uses: actions/download-artifact@v4
        with:
          pattern: built-*
          merge-multiple: true
          path: out

      - name: Pack
        run: |
          mkdir dist
          adapters/godot/pack.sh --out "$PWD/dist/throng-godot.zip" "$PWD"/out/godot/*
          cd out
          for package in throng-c-*; do zip -qr "../dist/$package.zip" "$package"; done

      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist

      - name: Draft the release
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
