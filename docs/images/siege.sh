#!/usr/bin/env bash
# Makes siege.gif from real frames of scenarios/siege.toml: siege.sh [PROGRAM]
# PROGRAM is an optimised build of `throng`, by default the one on PATH. It also needs ImageMagick.
set -euo pipefail
throng=${1:-throng}
images=$(dirname "${BASH_SOURCE[0]}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The scenario as it is, but for a closer view: the north-west of the town, where the horde meets the first towers.
cp "$images/../../scenarios/siege.map" "$scratch"
sed 's/^viewport = .*/viewport = [760, 360]\ncenter = [2500, 2500]\nzoom = 0.3/' \
  "$images/../../scenarios/siege.toml" >"$scratch/siege.toml"

run=("$throng" run "$scratch/siege.toml" --save "$scratch/save")
"${run[@]}" --steps 300 >/dev/null
for frame in {10..44}; do
  "${run[@]}" --load "$scratch/save" --steps 6 --png "$scratch/$frame.png" >/dev/null
done

# Only the picture's flat colours are kept, which makes the file small.
colors=(161920 4a5160 ffffff ff1818 3e5463 ff922b 4dabf7 69db7c f783ac ffe066)
convert "${colors[@]/#/xc:#}" +append "$scratch/palette.gif"
convert -delay 10 "$scratch"/*.png +dither -remap "$scratch/palette.gif" -layers optimize "$images/siege.gif"
