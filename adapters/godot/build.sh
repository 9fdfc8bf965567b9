#!/usr/bin/env bash
# Builds one of the add-on's libraries, under the name that throng.gdextension knows it by, and prints its path.
#
#   adapters/godot/build.sh [--debug] [PLATFORM]
#
# The default PLATFORM is this system. --debug builds faster, and runs slower. Beside Rust 1.95, they need:
#
#   linux.x86_64, linux.arm64        That system
#   windows.x86_64                   Windows; or elsewhere MinGW, and the Rust target x86_64-pc-windows-gnu or rust-src
#   macos                            macOS, and the Rust targets aarch64-apple-darwin and x86_64-apple-darwin
#   web.wasm32, web.wasm32.threads   Emscripten 4.0 with Binaryen 121 or later, and rust-src
#   android.arm64, android.x86_64    ANDROID_NDK_HOME, and the Rust target aarch64-linux-android or x86_64-linux-android
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
folder=${CARGO_TARGET_DIR:-$here/target}
# shellcheck source=release/lib.sh
source "$here/../../release/lib.sh"

profile=release
if [[ ${1:-} == --debug ]]; then
  profile=debug
  shift
fi
(($# <= 1)) || fail "usage: build.sh [--debug] [PLATFORM]"
platform=${1:-$HOST}

# build TARGET FILE [CARGO_ARGUMENT...]: sets `built` to the path of FILE. An empty TARGET is this system.
build() {
  cargo build --locked --lib --profile "${profile/debug/dev}" --manifest-path "$here/Cargo.toml" \
    --target-dir "$folder" ${1:+--target "$1"} "${@:3}" >&2
  built=$folder/${1:+$1/}$profile/$2
}

# build_with_std PANIC TARGET FILE [CARGO_ARGUMENT...]: builds the standard library too, from rust-src.
build_with_std() {
  [[ -d $(rustc --print sysroot)/lib/rustlib/src ]] || fail "$platform needs: rustup component add rust-src"
  RUSTC_BOOTSTRAP=1 build "${@:2}" "-Zbuild-std=std,panic_$1"
}

need() {
  command -v "$1" >/dev/null || fail "$platform needs the program $1"
}

case $platform in
  linux.x86_64 | linux.arm64)
    [[ $platform == "$HOST" ]] || fail "$platform is built only on that system"
    build "" libthrong_godot.so
    ;;
  windows.x86_64)
    if [[ $HOST == "$platform" ]]; then
      # Players may not have Visual C++'s runtime.
      RUSTFLAGS=-Ctarget-feature=+crt-static build x86_64-pc-windows-msvc throng_godot.dll
    else
      need x86_64-w64-mingw32-gcc
      if [[ -d $(rustc --print target-libdir --target x86_64-pc-windows-gnu) ]]; then
        build x86_64-pc-windows-gnu throng_godot.dll
      else
        build_with_std unwind x86_64-pc-windows-gnu throng_godot.dll
      fi
    fi
    ;;
  macos)
    need lipo
    build aarch64-apple-darwin libthrong_godot.dylib
    arm=$built
    build x86_64-apple-darwin libthrong_godot.dylib
    lipo -create "$arm" "$built" -output "$folder/libthrong_godot.dylib"
    built=$folder/libthrong_godot.dylib
    codesign --force --sign - "$built"
    ;;
  web.wasm32 | web.wasm32.threads)
    need emcc
    # Godot's templates have no exceptions for a panic to unwind by, and bring the C library themselves.
    export RUSTFLAGS='-Cpanic=abort -Clink-args=-sSIDE_MODULE=2 -Zdefault-visibility=hidden -Zlink-native-libraries=no'
    RUSTFLAGS+=' -Ctarget-feature=+simd128'
    if [[ $platform == *.threads ]]; then
      RUSTFLAGS+=',+atomics -Clink-args=-pthread'
      # Optimised for speed, gdext's table of the engine's methods is one function of 2 MB, on which Binaryen stalls.
      build_with_std abort wasm32-unknown-emscripten throng_godot.wasm \
        --config 'profile.release.package.godot-ffi.opt-level="z"'
    else
      build_with_std abort wasm32-unknown-emscripten throng_godot.wasm --no-default-features --features no-threads
    fi
    ;;
  android.arm64 | android.x86_64)
    cpu=${platform#*.}
    target=${cpu/arm64/aarch64}-linux-android
    # 24 is the oldest Android that Godot runs on. Google Play asks for pages of 16 KiB.
    linker=$(echo "${ANDROID_NDK_HOME:-}"/toolchains/llvm/prebuilt/*/bin/"${target}24-clang")
    [[ -x $linker ]] || fail "$platform needs ANDROID_NDK_HOME to name an NDK"
    RUSTFLAGS=-Clink-arg=-Wl,-z,max-page-size=16384 \
      build "$target" libthrong_godot.so --config "target.$target.linker='$linker'"
    ;;
  *) fail "there is no platform $platform; the top of this script lists them" ;;
esac

name=$(tr -d '\r' <"$here/addons/throng/throng.gdextension" | sed -n "s|^${platform} = \"bin/\(.*\)\"|\1|p")
library=$folder/libraries/$profile/$name
mkdir -p "${library%/*}"
cp "$built" "$library"
echo "$library"
