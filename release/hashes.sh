#!/usr/bin/env bash
# Prints the hashes that every system must agree on: the common scene's, played from C on the shared LIBRARY, and the
# siege's, played by the PROGRAM on three threads.
#
#   release/hashes.sh PROGRAM LIBRARY
#
# It needs gcc; and for Windows's files on another system, MinGW and Wine.
set -euo pipefail
# shellcheck source=release/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
(($# == 2)) || fail "usage: hashes.sh PROGRAM LIBRARY"
program=$1 library=$2
for file in "$@"; do [[ -f $file ]] || fail "there is no file $file"; done

compiler=gcc runner=env
if [[ $library == *.dll && $HOST != windows.* ]]; then compiler=x86_64-w64-mingw32-gcc runner=wine; fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$library" "$scratch"
# Windows looks for a library beside the program, and the others where they are told to.
search=(-L "$scratch")
if [[ $library != *.dll ]]; then search+=("-Wl,-rpath,$scratch"); fi
$compiler -std=c99 -I "$ROOT/crates/throng-c/include" "$ROOT/crates/throng-c/examples/c/common_scene.c" \
  "${search[@]}" -lthrong_c -o "$scratch/common_scene.exe"

common=$($runner "$scratch/common_scene.exe" | tr -d '\r')
siege=$($runner "$program" run "$ROOT/scenarios/siege.toml" --threads 3 --json | sed -n 's/^  "hash": "\(.*\)".*/\1/p')
[[ $common$siege =~ ^[0-9a-f]{32}$ ]] || fail "'$common' and '$siege' are not two hashes"
printf '%s\n' "common $common" "siege  $siege"
