#!/usr/bin/env bash
# Checks what each system has built, and gathers it in the new folder OUT as the files of a release.
#
#   release/pack.sh [--partial] BUILT OUT
#
# BUILT holds the zips from build.sh, the tarball from adapters/js/pack.js, godot/ with the libraries from
# adapters/godot/build.sh, and hashes/ with what hashes.sh printed on each platform, in a file of the platform's name.
# With --partial, platforms may be missing.
set -euo pipefail
shopt -s nullglob
# shellcheck source=release/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
partial=''
if [[ ${1:-} == --partial ]]; then partial=$1 && shift; fi
(($# == 2)) || fail "usage: pack.sh [--partial] BUILT OUT"
built=$1 out=$2
[[ ! -e $out ]] || fail "$out is there already"

if [[ -z $partial ]]; then
  wanted=$(sed -n 's|^[a-z0-9_.]* = "bin/\(.*\)"$|godot/\1|p' "$ROOT/adapters/godot/addons/throng/throng.gdextension")
  for platform in linux.x86_64 linux.arm64 windows.x86_64 macos; do
    wanted+=" hashes/$platform throng-${platform/./-}.zip throng-c-${platform/./-}.zip"
  done
  for file in $wanted; do [[ -f $built/$file ]] || fail "$built lacks $file"; done
fi
hashes=("$built"/hashes/*) libraries=("$built"/godot/*) tarballs=("$built"/*.tgz)
((${#hashes[@]} > 0 && ${#libraries[@]} > 0 && ${#tarballs[@]} > 0)) ||
  fail "$built lacks the hashes, Godot's libraries or the tarball"

for file in "${hashes[@]}"; do
  [[ -s $file ]] || fail "$file is empty"
  diff "${hashes[0]}" "$file" >&2 || fail "${hashes[0]##*/} and ${file##*/} do not play alike"
done
for file in "$built"/godot/*.dll; do check_imports "$file"; done

"$ROOT/adapters/godot/pack.sh" --out "$out/throng-godot.zip" "${libraries[@]}" >/dev/null
cp "$built"/*.zip "${tarballs[@]}" "$out"
cd "$out"
sums=$(sha256sum -- *)
tee SHA256SUMS <<<"$sums"
