# shellcheck shell=bash
# The crates as users get them, and the tutorial followed against them in a folder outside the project.
crates=(throng throng-alloc throng-assets throng-wgpu)
tutorial=$PWD/docs/tutorial.md
scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT

# Cargo's own check would build everything again, optimised. A package that has all the crate's source, and every file
# that the source includes, builds as the crate does.
cargo package --quiet --locked --allow-dirty --no-verify --target-dir "$scratch" "${crates[@]/#/--package=}"
for crate in "${crates[@]}"; do
  package=$scratch/throng/crates/$crate
  mkdir -p "$package"
  tar --extract --file "$scratch/package/$crate"-[0-9]*.crate --directory "$package" --strip-components 1
  diff --recursive "crates/$crate/src" "$package/src"
  for licence in LICENSE-*; do cmp "$licence" "$package/$licence"; done
  # Doc tests include the README by the manifest's path, which packaging rewrites.
  readme=$(sed -n 's/^readme = "\([^/]*\)"$/\1/p' "$package/Cargo.toml")
  [[ -f $package/$readme ]] || fail "the package of $crate lacks its README"
  while IFS=: read -r source included; do
    file=$(realpath --canonicalize-missing "${source%/*}/$included")
    [[ -f $file && $file == "$package"/* ]] || fail "${source#"$scratch/throng/"} needs $included, which its package lacks"
  done < <(grep -rPo --include '*.rs' '^(?!\s*//).*(include(_\w+)?!\(|#\[path = )"\K[^"]+' "$package")
done

cd "$scratch" || exit
# The first commands only show the finished game.
eval "$(blocks "$tutorial" sh 2)"
blocks "$tutorial" toml >>Cargo.toml
blocks "$tutorial" rust >src/main.rs

# With these versions and settings, the test stage has built the library's dependencies already.
cp ../throng/crates/throng/Cargo.lock .
quickly=(--config profile.dev.debug=false --config profile.dev.package.throng.opt-level=0)
CARGO_INCREMENTAL=0 cargo build "${quickly[@]}"

# The game mostly sleeps, so the library is documented meanwhile. Stopping at the first kill closes the game's output.
RUSTDOCFLAGS='--deny warnings' cargo doc "${quickly[@]}" --no-deps --package throng &
documenting=$!
grep --max-count 1 -E '^[1-9][0-9]* kills, [1-9][0-9]* health$' <(timeout 300 "$CARGO_TARGET_DIR/debug/horde" 2>errors) ||
  fail "the tutorial's player shot no zombie. $(cat errors)"
wait "$documenting"
