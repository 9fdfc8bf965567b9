#!/usr/bin/env bash
# Zips the add-on as addons/throng, to be unpacked in a Godot project's folder.
#
#   adapters/godot/pack.sh [--out FILE.zip] [LIBRARY...]
#
# A LIBRARY is one that build.sh has made. With none, it builds the one for this system. The default FILE is
# throng-godot.zip.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=release/lib.sh
source "$here/../../release/lib.sh"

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
command -v git >/dev/null || fail "it needs the program git"
[[ ! -d $out ]] || fail "$out is a folder"

if ((${#libraries[@]} == 0)); then
  library=$("$here/build.sh")
  libraries=("$library")
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
addon=$work/addons/throng
mkdir -p "$addon/bin"
cp -R "$here"/addons/throng/* "$here"/../../LICENSE-* "$addon"
docs=$here/../../docs
cp "$docs/godot.md" "$addon/GUIDE.md"
cp -R "$docs/godot" "$addon"
mkdir "$addon/images"
cp "$docs/images/godot.png" "$addon/images"
# Or Godot would import the picture, and export it with each game.
touch "$addon/images/.gdignore"
for library in "${libraries[@]}"; do
  name=${library##*/}
  [[ -f $library ]] || fail "there is no file $library"
  grep -qF "\"bin/$name\"" "$addon/throng.gdextension" || fail "$name is not the name of one of the add-on's libraries"
  [[ ! -e $addon/bin/$name ]] || fail "$name is given twice"
  cp "$library" "$addon/bin"
done

zip_folder "$work/addons" "$out"
echo "$out"
