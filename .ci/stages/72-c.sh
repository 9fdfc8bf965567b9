# shellcheck shell=bash
# The C library and its bindings: lints, tests, one hash from four languages, two windows.
need_c_hosts
need_program g++ g++
need_program valgrind valgrind
need_program luacheck lua-check

need_conda dotnet dotnet-sdk=10
has actionlint || need_conda actionlint actionlint
actionlint .github/workflows/release.yml

# Features follow from the packages named, so where the whole workspace is built already, naming it builds nothing.
packages=(--package throng --package throng-c)
if [[ -x $CARGO_TARGET_DIR/debug/throng ]]; then packages=(--workspace); fi
cargo build "${packages[@]}" --lib --example common_scene

built=$CARGO_TARGET_DIR/debug out=$CARGO_TARGET_DIR/c root=$PWD
rm -rf "$out"
mkdir -p "$out/guide" "$out/root/target"
cd crates/throng-c || exit
export LD_LIBRARY_PATH=$built LUA_PATH="$PWD/lua/?.lua;$PWD/lua/?/init.lua;$PWD/tests/lua/?.lua;;"
export ALSOFT_DRIVERS=null
unset THRONG_LIBRARY

# listing PAGE LANGUAGE [N]: the Nth block of a page of the manual, by default the first.
listing() {
  blocks "$root/docs/$1.md" "$2" "${3:-1}"
}

strict=(-Wall -Wextra -Werror -pedantic -I include)
shared=(-L "$built" -l throng_c)
read -ra sdl <<<"$(sdl2-config --cflags)"
gcc -std=c99 "${strict[@]}" -fsyntax-only include/throng.h
g++ -std=c++11 "${strict[@]}" -fsyntax-only -x c++ include/throng.h
gcc -std=c99 "${strict[@]}" examples/c/common_scene.c "$built/libthrong_c.a" -lm -o "$out/common_scene"
gcc -std=c99 "${strict[@]}" tests/c/boundary.c "${shared[@]}" -o "$out/boundary"
gcc -std=c99 "${strict[@]}" examples/c/first.c "${shared[@]}" -o "$out/first"
gcc -std=c99 "${strict[@]}" -fsyntax-only examples/c/horde.c "${sdl[@]}"
listing c c 1 >"$out/root/game.c"
gcc -std=c99 "${strict[@]}" -fsyntax-only "$out/root/game.c"
listing c c 2 >"$out/raylib.inc"
listing c c 3 >"$out/columns.inc"
listing c c 4 >"$out/orders.inc"
listing c c 5 >"$out/patterns.inc"
gcc -std=c99 "${strict[@]}" -fsyntax-only -I "$out" tests/c/raylib_guide.c

# Only the bindings may be unsafe.
mcs -warnaserror -unsafe -target:library -doc:"$out/Throng.xml" -out:"$out/Throng.dll" csharp/*.cs
mcs -warnaserror -r:"$out/Throng.dll" -out:"$out/CommonScene.exe" examples/csharp/CommonScene.cs
mcs -warnaserror -r:"$out/Throng.dll" -out:"$out/Tests.exe" examples/csharp/Horde.cs tests/csharp/Tests.cs
listing csharp csharp 1 >"$out/Game.cs"
mcs -warnaserror -r:"$out/Throng.dll" -out:"$out/Game.exe" "$out/Game.cs"
listing csharp csharp 2 >"$out/MonoGame.cs"
listing csharp csharp 3 >"$out/Unity.cs"
printf 'using System; using Throng; class Siege { void Run(World world, uint soldier, uint tower) {\n%s\n} }' \
  "$(listing csharp csharp 4)" >"$out/Siege.cs"
printf 'using System; using Throng; class Fight { void Run(World world, ulong player, uint boss, uint bat) {\n%s\n} }' \
  "$(listing csharp csharp 5)" >"$out/Fight.cs"
mcs -warnaserror -unsafe -target:library -define:UNITY_5_3_OR_NEWER -out:"$out/Guide.dll" \
  csharp/*.cs examples/csharp/Horde.cs tests/csharp/Engines.cs "$out"/{MonoGame,Unity,Siege,Fight}.cs
echo 'class Mistake { void Run(Throng.World world, uint kind) => world.Despawn(kind); }' >"$out/Mistake.cs"
(! mcs -target:library -r:"$out/Throng.dll" "$out/Mistake.cs" 2>&1) | grep 'A kind is no handle'

# The same on .NET, offline, with no telemetry and no server left running.
export DOTNET_ROOT=$TOOLS/dotnet/lib/dotnet DOTNET_CLI_HOME=$out/dotnet DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_LTTNG=0
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 PATH=$DOTNET_ROOT:$PATH
dotnet build tests/csharp/dotnet/All.slnx --configuration Release --artifacts-path "$out/dotnet" \
  --disable-build-servers --verbosity quiet -maxCpuCount:1 -warnAsError -property:MonoGameListing="$out/MonoGame.cs"
# on_dotnet PROJECT
on_dotnet() {
  dotnet "$out/dotnet/bin/$1/release/$1.dll"
}

listing lua lua >"$out/guide/main.lua"
luacheck --quiet .
luacheck --quiet --std luajit+love "$out/guide" "$root/bench/love"

memcheck=(valgrind --quiet --error-exitcode=1 --leak-check=full --errors-for-leak-kinds=all --show-leak-kinds=all)
"${memcheck[@]}" "$out/boundary"
"${memcheck[@]}" --fair-sched=yes --suppressions=tests/c/threads.supp "$out/boundary" threads
"$out/first" | grep -xE 'the nearest is 4[0-9]{2} away'
mono "$out/Tests.exe"
on_dotnet Tests
on_dotnet MonoGame | grep -x '10000 sprites on screen'
luajit tests/lua/main.lua
listing lua lua 3 | luajit -e 'throng = require("throng"); world = throng.world_new()
  world:set_walls { columns = 64, rows = 64 }; soldier, tower = world:add_kind {}, world:add_kind {}' - | grep -x unseen
listing lua lua 4 | luajit -e 'world = require("throng").world_new(); boss, bat = world:add_kind {}, world:add_kind {}
  player = world:spawn(world:add_kind {}, { 0, 0 })' - | grep -x '0 grazes'

reference=$("$built/examples/common_scene")
[[ $reference =~ ^[0-9a-f]{16}$ ]] || fail "Rust printed '$reference', which is no hash"
# same_hash LANGUAGE COMMAND...
same_hash() {
  local hash
  hash=$("${@:2}")
  [[ $hash == "$reference" ]] || fail "$1 printed '$hash', but Rust printed $reference"
  echo "$1 prints Rust's hash, $hash"
}
same_hash C "${memcheck[@]}" "$out/common_scene"
same_hash 'C# on Mono' mono "$out/CommonScene.exe"
same_hash 'C# on .NET' on_dotnet CommonScene
same_hash Lua luajit examples/lua/common_scene.lua

# follow PAGE N ARGUMENT...: runs the page's Nth commands on the library that is built already, adding to the last of them.
follow() {
  local commands
  commands=$(listing "$1" sh "$2" | grep -v '^cargo build')
  (cd "$out/root" && on_display timeout 300 bash -ec "$commands \"\$@\"" "$1" "${@:3}")
}
ln -s "$built" "$out/root/target/release"
ln -s "$root/crates" "$out/root/crates"
# The guides' first game is the same in each language.
kills=$(follow c 1 | grep -xE '[1-9][0-9]+ kills')
mono "$out/Game.exe" | grep -x "$kills"
listing lua lua 2 | luajit - | grep -x "$kills"
follow c 2 "$out/horde.bmp" | grep -x '10000 quads'
shows_horde "$out/horde.bmp"
follow lua 1 --shot "$out/love.png" | grep -E ' [1-9][0-9]* kills'
shows_horde "$out/love.png"
cat tests/lua/shoot_guide.lua >>"$out/guide/main.lua"
SHOT=$out/guide.png on_display timeout 300 love "$out/guide"
shows_horde "$out/guide.png"
