# UNTRIED: this has passed actionlint, but has never been run, and Throng has never been built on Windows or macOS.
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
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old Ubuntu, so that the libraries ask for an old glibc.
          - name: linux-x86_64
            runner: ubuntu-22.04
            targets: x86_64-unknown-linux-gnu
            c: libthrong_c.so libthrong_c.a
            godot: libthrong_godot.so
          - name: windows-x86_64
            runner: windows-latest
            targets: x86_64-pc-windows-msvc
            c: throng_c.dll throng_c.dll.lib throng_c.lib
            godot: throng_godot.dll
          - name: macos-universal
            runner: macos-latest
            targets: aarch64-apple-darwin x86_64-apple-darwin
            c: libthrong_c.dylib libthrong_c.a
            godot: libthrong_godot.dylib
    runs-on: ${{ matrix.runner }}
    env:
      PACKAGE: throng-c-${{ matrix.name }}
      TARGETS: ${{ matrix.targets }}
      C_FILES: ${{ matrix.c }}
      GODOT_FILE: ${{ matrix.godot }}
    steps:
      - uses: actions/checkout@v4

      - name: Build
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "${TARGETS// /,}"
          for target in $TARGETS; do
            cargo build --locked --release --target "$target" --package throng-c
            cargo build --locked --release --target "$target" --package throng-godot \
              --manifest-path adapters/godot/Cargo.toml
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
          gather "$GODOT_FILE" out/godot
          cp -R crates/throng-c/{include,csharp,lua,examples} LICENSE-* "out/$PACKAGE"
          if [[ $RUNNER_OS == macOS ]]; then
            # The linker names a library by where it was built, and renaming it voids its signature.
            install_name_tool -id @rpath/libthrong_c.dylib "out/$PACKAGE/lib/libthrong_c.dylib"
            codesign --force --sign - "out/$PACKAGE/lib/libthrong_c.dylib" "out/godot/$GODOT_FILE"
          fi

      - uses: actions/upload-artifact@v4
        with:
          name: built-${{ matrix.name }}
          path: out
          if-no-files-found: error

  pack:
    needs: build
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
