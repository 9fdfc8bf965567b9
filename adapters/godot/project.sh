#!/usr/bin/env bash
# Makes a fresh Godot project of the demo, the tests and the benchmark, with the add-on from a zip of pack.sh's.
#
#   adapters/godot/project.sh FILE.zip NEW_FOLDER
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
if (($# != 2)) || [[ -e $2 ]]; then
  echo "usage: project.sh FILE.zip NEW_FOLDER" >&2
  exit 2
fi

cp -R "$here/demo" "$2"
cp -R "$here/tests" "$here/bench" "$2"
unzip -qo "$1" -d "$2"
# Godot crashes as it quits from a headless run in which it first found an extension (godot#111048), so it is told.
mkdir -p "$2/.godot"
echo res://addons/throng/throng.gdextension >"$2/.godot/extension_list.cfg"
godot --headless --path "$2" --import
