# shellcheck shell=bash
# The program and the C library for Windows, as a release packs them but with no window, run under Wine against Linux's.
source .ci/wine.sh
need_program unzip unzip

# Naming an example keeps the features that the tests were built with.
cargo build --workspace --lib --bin throng --example common_scene
native=$CARGO_TARGET_DIR/debug
scratch=$(mktemp -d)
trap 'wait; rm -rf "$scratch"' EXIT
release/hashes.sh "$native/throng" "$native/libthrong_c.so" >"$scratch/linux" &
hashing=$!

need_windows_compilers
# This also fails if either imports a library that Windows lacks.
CARGO_TARGET_DIR=$CARGO_TARGET_DIR/windows release/build.sh --debug --headless windows.x86_64
need_wine

home="$scratch/My Games/群れ толпа حشد 🐜"
mkdir -p "$home"
for zip in "$CARGO_TARGET_DIR"/windows/dist/*-windows-x86_64.zip; do unzip -q "$zip" -d "$home"; done
program=$home/throng-windows-x86_64/throng.exe
release/hashes.sh "$program" "$home/throng-c-windows-x86_64/lib/throng_c.dll" | tee "$scratch/windows"
wait "$hashing"
diff "$scratch/linux" "$scratch/windows" || fail "Windows and Linux play differently"
grep -qx "common $("$native/examples/common_scene")" "$scratch/windows" || fail "the common scene's hash is not Rust's"
echo "ok: those are Linux's hashes"

# on_linux, on_windows ARGUMENT...: the hash that the program reports.
hash_in() { sed -n 's/^  "hash": "\([0-9a-f]\{16\}\)".*/\1/p' | grep .; }
on_linux() { "$native/throng" "$@" --json | hash_in; }
on_windows() { wine "$program" "$@" --json | hash_in; }

cd "$home" || exit
mkdir 'осада 1' 'セーブ 2'
# As Notepad would have saved them, with a map whose name is not ASCII.
sed 's/siege\.map/la città.map/; s/$/\r/' throng-windows-x86_64/scenarios/siege.toml >'осада 1/πολιορκία.toml'
sed 's/$/\r/' throng-windows-x86_64/scenarios/siege.map >'осада 1/la città.map'
here=(run 'осада 1/πολιορκία.toml') there=(run "Z:${home//\//\\}\\осада 1\\πολιορκία.toml")

whole=$(on_linux "${here[@]}" --steps 30 --positions linux.csv --png linux.png)
on_linux "${here[@]}" --steps 10 --save 'セーブ 2/存档 a.save' >/dev/null
on_windows "${there[@]}" --steps 10 --load 'セーブ 2\存档 a.save' --save 'セーブ 2\存档 a.save' >/dev/null
[[ $(on_linux "${here[@]}" --steps 10 --load 'セーブ 2/存档 a.save') == "$whole" ]] || fail "the save went on differently"
echo "ok: a save goes from Linux to Windows and back"

[[ $(on_windows "${there[@]}" --steps 30 --positions 'מיקום 1.csv' --png 'चित्र 1.png') == "$whole" ]] ||
  fail "the scenario with Windows's line ends plays differently"
cmp linux.csv 'מיקום 1.csv'
cmp linux.png 'चित्र 1.png'
if wine "$program" "${there[@]}" --steps 0 --save 'ОСАДА 1\LA CITTÀ.MAP' 2>refusal; then fail "it wrote over its map"; fi
grep -q 'cannot be written: .*la città.map' refusal || fail "the refusal does not name the map: $(cat refusal)"
echo "ok: paths with spaces and other scripts"

for game in survivors defense island holdout; do
  played=$(on_windows play $game --headless --seed 1 --steps 120 --record 'セーブ 2\재생 1.replay')
  [[ $(on_linux replay 'セーブ 2/재생 1.replay') == "$played" ]] || fail "$game replays differently on Linux"
done
echo "ok: each game's recording replays on Linux"
