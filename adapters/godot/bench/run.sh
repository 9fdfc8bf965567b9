#!/usr/bin/env bash
# Makes the guide's table of speeds, in a fresh project. It needs Godot 4.4 as `godot`, and a display or xvfb-run.
#
#   adapters/godot/bench/run.sh [LIBRARY]
#
# With no LIBRARY, it builds the release one.
set -euo pipefail
addon=$(dirname "${BASH_SOURCE[0]}")/..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$addon/pack.sh" --out "$work/throng-godot.zip" "$@" >/dev/null
export XDG_CONFIG_HOME=$work XDG_DATA_HOME=$work XDG_CACHE_HOME=$work
"$addon/project.sh" "$work/throng-godot.zip" "$work/project" >/dev/null
screen=()
if [[ $(uname) == Linux && -z ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
  # A virtual screen's GPU is the CPU. Mesa is told to drop the GPU's work, which leaves Godot's own and the driver's.
  screen=(env GALLIUM_NOOP=1 xvfb-run --auto-servernum --server-args '-screen 0 1920x1080x24')
fi
"${screen[@]}" godot --path "$work/project" --audio-driver Dummy --fixed-fps 60 --script bench/frame.gd
