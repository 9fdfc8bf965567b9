# shellcheck shell=bash
# Programs from the last release's manual, taken from git and run unchanged on today's code: Rust, C, C# and Lua.
# The release's GDScript is run by the stage `godot`.
release=dc222f5

need_c_hosts

git cat-file -e "$release^{commit}" || fail "this clone lacks the release, $release; run git fetch --unshallow"
root=$PWD built=$CARGO_TARGET_DIR/debug out=$CARGO_TARGET_DIR/release-programs
rm -rf "$out"
mkdir -p "$out"
git archive "$release" README.md docs crates/throng/{examples,tests/battle} crates/throng-c | tar -x -C "$out"
cargo build --workspace --lib --message-format json-render-diagnostics >"$out/built.json"
cd "$out" || exit

# prints PATTERN COMMAND...: the command succeeds, and prints a line that matches.
prints() {
  local output
  output=$("${@:2}")
  grep -E "$1" <<<"$output" || fail "${*:2} printed '$output'"
}

echo "--- Rust"
# The compiler is given the crates as they are built already, since a cargo project would build wgpu again.
rust=(--edition 2024 -L "dependency=$built/deps")
for crate in throng throng_assets throng_wgpu postcard toml; do
  library=$(grep -oE "[^\"]*/lib$crate(-[0-9a-f]+)?\.rlib" built.json | tail -1)
  rust+=(--extern "$crate=$library")
done
for page in README.md docs/*.md; do
  # The tutorial's blocks are one program, and Bevy's are checked below.
  [[ $page == docs/tutorial.md || $page == docs/bevy.md ]] && continue
  echo "#[doc = include_str!(\"$page\")] mod $(basename "$page" .md | tr 'A-Z-' 'a-z_') {}"
done >pages.rs
rustdoc --test "${rust[@]}" pages.rs --test-args --quiet | tee pages.log
grep -qE '^test result: ok\. [1-9][0-9]+ passed' pages.log || fail "the release's snippets were not found"

# Bevy is too slow to build again. The stage `bevy` runs today's guide and examples, which have all the release's code.
if diff <(blocks docs/bevy.md rust) <(blocks "$root/docs/bevy.md" rust) | grep '^<' ||
  ! git -C "$root" diff --quiet --diff-filter=a "$release" -- adapters/bevy/examples; then
  fail "the release's Bevy code is no longer run by the stage bevy; run it here"
fi

# The tutorial, as it was and with the changelog's step for a player. Each plays to its end.
blocks docs/tutorial.md rust >tutorial.rs
sed 's/\.mass(20\.0)/&.slows_when_blocked(false)/' tutorial.rs >upgraded.rs
for program in tutorial.rs upgraded.rs crates/throng/examples/{battle,common_scene}.rs; do
  rustc "${rust[@]}" "$program"
done
for program in tutorial upgraded; do
  timeout 300 "./$program" >"$program.log"
  prints '^300 kills, [1-9][0-9]* health$' tail -1 "$program.log"
done
if cmp --quiet tutorial.log upgraded.log; then fail "the changelog's step for a player has no effect"; fi
prints '[0-9a-f]{16}' ./battle 500 200
hash=$(prints '^[0-9a-f]{16}$' ./common_scene)

# A game may take today's header and bindings, or keep the copies that it has. The library is today's either way.
export LD_LIBRARY_PATH=$built THRONG_LIBRARY=$built/libthrong_c.so ALSOFT_DRIVERS=null
old=$out/crates/throng-c
read -ra sdl <<<"$(sdl2-config --cflags --libs | tr '\n' ' ')"
blocks docs/c.md c >raylib.inc
blocks docs/csharp.md csharp 1 >MonoGame.cs
blocks docs/csharp.md csharp 2 >Unity.cs
cat >Frame.cs <<'END'
class OneFrame
{
    static void Main()
    {
        using (var horde = new Horde())
        {
            horde.Update(0.05f, new Throng.Point(0, 0), new Throng.Point(1280, 720), yUp: false);
            System.Console.WriteLine(horde.QuadCount + " quads");
        }
    }
}
END
mkdir guide
blocks docs/lua.md lua | cat - "$old/tests/lua/shoot_guide.lua" >guide/main.lua

for bindings in "$root/crates/throng-c" "$old"; do
  echo "--- C, with ${bindings#"$root/"}"
  cc=(gcc -std=c99 -Wall -Wextra -Werror -I "$bindings/include")
  for program in first common_scene horde; do
    "${cc[@]}" "$old/examples/c/$program.c" -L "$built" -l throng_c -lm "${sdl[@]}" -o "c_$program"
  done
  "${cc[@]}" -fsyntax-only -I . "$old/tests/c/raylib_guide.c"
  prints '^the nearest is 4[0-9]{2} away$' ./c_first
  prints "^$hash$" ./c_common_scene
  prints '^10000 quads$' on_display timeout 300 ./c_horde horde.bmp
  shows_horde horde.bmp

  echo "--- C#"
  mcs -warnaserror -unsafe -out:CommonScene.exe "$bindings"/csharp/*.cs "$old/examples/csharp/CommonScene.cs"
  # The listings for MonoGame and Unity are compiled against the release's stand-ins. The class that they draw is run.
  mcs -warnaserror -unsafe -define:UNITY_5_3_OR_NEWER -out:Frame.exe "$bindings"/csharp/*.cs \
    "$old"/{examples/csharp/Horde.cs,tests/csharp/Engines.cs} MonoGame.cs Unity.cs Frame.cs
  prints "^$hash$" mono CommonScene.exe
  prints '^10000 quads$' mono Frame.exe

  echo "--- Lua"
  export LUA_PATH="$bindings/lua/?.lua;$bindings/lua/?/init.lua;;"
  prints "^$hash$" luajit "$old/examples/lua/common_scene.lua"
  prints ' [1-9][0-9]* kills' on_display timeout 300 love "$old/examples/love" --shot "$out/love.png"
  shows_horde love.png
  SHOT=$out/guide.png on_display timeout 300 love guide
  shows_horde guide.png
done
