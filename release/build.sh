#!/usr/bin/env bash
# Builds the program and the C library, and leaves each in target/dist as a folder and as a zip.
#
#   release/build.sh [--debug] [--headless] [PLATFORM]
#
# The default PLATFORM is this system. --debug builds faster, and runs slower. --headless leaves out the games' window.
# Beside Rust 1.95, they need:
#
#   linux.x86_64, linux.arm64   That system
#   windows.x86_64              Windows and objdump; or elsewhere MinGW, and the Rust target x86_64-pc-windows-gnu or rust-src
#   macos                       macOS, and the Rust targets aarch64-apple-darwin and x86_64-apple-darwin
set -euo pipefail
# shellcheck source=release/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
mkdir -p "${CARGO_TARGET_DIR:=$ROOT/target}"
folder=$(cd "$CARGO_TARGET_DIR" && pwd)
cd "$ROOT"

profile=release platform=''
options=(--locked --target-dir "$folder" --package throng-cli --package throng-c)
for word in "$@"; do
  case $word in
    --debug) profile=debug ;;
    --headless) options+=(--no-default-features --features throng-cli/headless-games) ;;
    *)
      [[ $word != -* && -z $platform ]] || fail "usage: build.sh [--debug] [--headless] [PLATFORM]"
      platform=$word
      ;;
  esac
done
: "${platform:=$HOST}"

# build [TARGET [CARGO_ARGUMENT...]]: sets `built` to the folder of what it has built.
build() {
  cargo build "${options[@]}" --profile "${profile/debug/dev}" ${1:+--target "$@"}
  built=$folder/${1:+$1/}$profile
}

program=throng
case $platform@$HOST in
  linux.x86_64@linux.x86_64 | linux.arm64@linux.arm64)
    libraries=(libthrong_c.so libthrong_c.a)
    build
    ;;
  windows.x86_64@windows.x86_64)
    program=throng.exe libraries=(throng_c.dll throng_c.dll.lib throng_c.lib)
    build x86_64-pc-windows-msvc
    ;;
  windows.x86_64@*)
    program=throng.exe libraries=(throng_c.dll libthrong_c.dll.a libthrong_c.a) target=x86_64-pc-windows-gnu
    command -v x86_64-w64-mingw32-gcc >/dev/null || fail "$platform needs the program x86_64-w64-mingw32-gcc"
    if [[ -d $(rustc --print target-libdir --target $target) ]]; then
      build $target
    else
      [[ -d $(rustc --print sysroot)/lib/rustlib/src ]] || fail "$platform needs: rustup target add $target"
      RUSTC_BOOTSTRAP=1 build $target -Zbuild-std=std,panic_unwind
    fi
    ;;
  macos@macos)
    libraries=(libthrong_c.dylib libthrong_c.a)
    build aarch64-apple-darwin
    build x86_64-apple-darwin
    built=$folder/universal
    mkdir -p "$built"
    for file in $program "${libraries[@]}"; do
      lipo -create "$folder"/{aarch64,x86_64}-apple-darwin/"$profile/$file" -output "$built/$file"
    done
    # The linker names a library by where it was built, and renaming it voids its signature.
    install_name_tool -id @rpath/libthrong_c.dylib "$built/libthrong_c.dylib"
    codesign --force --sign - "$built/$program" "$built/libthrong_c.dylib"
    ;;
  *) fail "$platform cannot be built on $HOST; the top of this script lists the platforms" ;;
esac
if [[ $platform == windows.* ]]; then check_imports "$built/$program" "$built/throng_c.dll"; fi

for_players=$folder/dist/throng-${platform/./-} for_c=$folder/dist/throng-c-${platform/./-}
rm -rf "$for_players" "$for_c"
mkdir -p "$for_players" "$for_c/lib"
cp -R "$built/$program" scenarios LICENSE-* "$for_players"
cp -R crates/throng-c/{include,csharp,lua,examples} LICENSE-* "$for_c"
for file in "${libraries[@]}"; do cp "$built/$file" "$for_c/lib"; done
for package in "$for_players" "$for_c"; do
  zip_folder "$package" "$package.zip"
  echo "$package.zip"
done
