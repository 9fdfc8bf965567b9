#!/usr/bin/env bash
# Makes a fresh Godot project of the demo, the tests and the benchmark, with the add-on from a zip of pack.sh's.
# GAME is the folder of another game, in place of the demo.
#
#   adapters/godot/project.sh FILE.zip NEW_FOLDER [GAME]
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
if (($# < 2 || $# > 3)) || [[ -e $2 ]]; then
  echo "usage: project.sh FILE.zip NEW_FOLDER [GAME]" >&2
  exit 2
fi

cp -R "${3:-$here/demo}" "$2"
cp -R "$here/tests" "$here/bench" "$2"
unzip -qo "$1" -d "$2"
# Godot crashes as it quits from a headless run in which it first found an extension (godot#111048), so it is told.
mkdir -p "$2/.godot"
echo res://addons/throng/throng.gdextension >"$2/.godot/extension_list.cfg"
godot --headless --path "$2" --import
