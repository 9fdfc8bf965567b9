# shellcheck shell=bash
# The Godot add-on: lints it, packs it, and has real Godot test the zip in a fresh project.
addon=adapters/godot
need_component clippy clippy
need_display
need_program unzip unzip
need_program shellcheck shellcheck

fetch_tools() {
  fetch_godot
  if ! has gdlint && [[ ! -x $TOOLS/gdtoolkit/bin/gdlint ]]; then
    python3 -m ensurepip --version >/dev/null 2>&1 || need_debian python3-venv
    python3 -m venv "$TOOLS/gdtoolkit"
    "$TOOLS/gdtoolkit/bin/pip" install --quiet --disable-pip-version-check 'gdtoolkit==4.*'
  fi
}
fetch_tools &
fetching=$!
build_godot
wait "$fetching"
export PATH=$PATH:$TOOLS/godot/launcher:$TOOLS/gdtoolkit/bin

shellcheck --external-sources $addon/*.sh $addon/bench/*.sh
(cd $addon && gdlint demo tests bench)

out=$CARGO_TARGET_DIR/checks
rm -rf "$out"
$addon/pack.sh --out "$out/throng-godot.zip" "$CARGO_TARGET_DIR/debug/libthrong_godot.so"
# Godot keeps settings and caches in these.
export XDG_CONFIG_HOME=$out/home XDG_DATA_HOME=$out/home XDG_CACHE_HOME=$out/home
$addon/project.sh "$out/throng-godot.zip" "$out/project" 2>&1 | tee "$out/import.log" >/dev/null
if grep ERROR "$out/import.log"; then fail "Godot's editor could not open the project; see $out/import.log"; fi

# The project makes an untyped declaration an error, and the tests load every script but these.
run=(timeout 600 godot --path "$out/project" --audio-driver Dummy --fixed-fps 60)
for script in frame against_bodies; do "${run[@]}" --headless --check-only --script bench/$script.gd; done

"${run[@]}" --headless --script tests/list_api.gd | grep ^Throng | check_listing godot

THRONG_COMMON_HASH=$("$CARGO_TARGET_DIR/debug/examples/common_scene")
export THRONG_COMMON_HASH THRONG_SCREENSHOT=$out/demo.png
# The tests of bad input print many errors on purpose. A failed test repeats its own on standard output.
"${run[@]}" --headless --script tests/run.gd -- headless 2>"$out/errors.log"
on_display "${run[@]}" --script tests/run.gd -- pictures

# The first release's demo, guide and saves, in a project of their own.
$addon/project.sh "$out/throng-godot.zip" "$out/release" $addon/tests/release/game >"$out/import.log" 2>&1
if grep ERROR "$out/import.log"; then fail "Godot's editor could not open the release's demo; see $out/import.log"; fi
on_display timeout 600 godot --path "$out/release" --audio-driver Dummy --fixed-fps 60 --script tests/run.gd -- release

# The demo as an exported game.
template=$(command -v godot-template-release || echo "$TOOLS/godot/usr/bin/godot-template-release")
sed "s|TEMPLATE|$template|" $addon/tests/export/presets.cfg >"$out/project/export_presets.cfg"
printf '%s\n' '[application]' 'run/main_scene.checked="res://tests/export/game.tscn"' >>"$out/project/project.godot"
mkdir "$out/game"
"${run[@]}" --headless --export-release Linux "$out/game/game.x86_64" >"$out/export.log" 2>&1
if grep 'ERROR\|WARNING' "$out/export.log"; then fail "the export did not go well; see $out/export.log"; fi
game=("$out/game/game.x86_64")
if ! has godot-template-release; then
  # Sid's loader runs it. Godot looks for its pack and its libraries by the name of what is running.
  libraries=$TOOLS/godot/usr/lib/$(uname -m)-linux-gnu
  cp "$libraries"/ld-linux* "$out/game/game"
  game=("$out/game/game" --library-path "$libraries:$libraries/pulseaudio" "${game[@]}")
fi
on_display timeout 600 "${game[@]}" --audio-driver Dummy --fixed-fps 60
