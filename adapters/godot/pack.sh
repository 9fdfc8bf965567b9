#!/usr/bin/env bash
# Zips the add-on as addons/throng, to be unpacked in a Godot project's folder.
#
#   adapters/godot/pack.sh [--out FILE.zip] [LIBRARY...]
#
# A LIBRARY is a libthrong_godot.so, a throng_godot.dll or a libthrong_godot.dylib. With none, it builds the release
# one for this system. The default FILE is throng-godot.zip.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

fail() {
  echo "pack.sh: $*" >&2
  exit 2
}

out=throng-godot.zip
libraries=()
while (($# > 0)); do
  case $1 in
    --out)
      (($# > 1)) || fail "--out needs a file name"
      out=$2
      shift
      ;;
    -*) fail "there is no option $1; usage: pack.sh [--out FILE.zip] [LIBRARY...]" ;;
    *) libraries+=("$1") ;;
  esac
  shift
done
command -v zip >/dev/null || fail "it needs the program zip"
[[ ! -d $out ]] || fail "$out is a folder"

if ((${#libraries[@]} == 0)); then
  target=${CARGO_TARGET_DIR:-$here/target}
  cargo build --release --lib --manifest-path "$here/Cargo.toml" --target-dir "$target"
  case $(uname) in
    Darwin) libraries=("$target/release/libthrong_godot.dylib") ;;
    MINGW* | MSYS* | CYGWIN*) libraries=("$target/release/throng_godot.dll") ;;
    *) libraries=("$target/release/libthrong_godot.so") ;;
  esac
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
addon=$work/addons/throng
mkdir -p "$addon/bin"
cp -R "$here"/addons/throng/* "$here"/../../LICENSE-* "$addon"
cp "$here/../../docs/godot.md" "$addon/GUIDE.md"
for library in "${libraries[@]}"; do
  name=${library##*/}
  [[ -f $library ]] || fail "there is no file $library"
  grep -qF "\"bin/$name\"" "$addon/throng.gdextension" || fail "$name is not the name of one of the add-on's libraries"
  [[ ! -e $addon/bin/$name ]] || fail "$name is given twice"
  cp "$library" "$addon/bin"
done

(cd "$work" && zip -qr addon.zip addons)
mkdir -p "$(dirname "$out")"
mv "$work/addon.zip" "$out"
echo "$out"
