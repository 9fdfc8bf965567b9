# shellcheck shell=bash
# The Bevy plugin. Bevy is too slow to build twice, so every command has --workspace and so the same features.
need_component clippy clippy
need_display
need_program import imagemagick
need_program shellcheck shellcheck
shellcheck --external-sources --source-path .ci .ci/picture.sh

workspace=(--manifest-path adapters/bevy/Cargo.toml --workspace --locked)
build_bevy
on_display cargo test "${workspace[@]}" --tests -- --include-ignored
cargo test "${workspace[@]}" --doc
write_api_json test "${workspace[@]}" --doc
check_rust_api bevy_throng

# The package has the source, the licences and the guide, which the source includes.
packaged=$(cargo package --quiet --list --locked --allow-dirty --manifest-path adapters/bevy/Cargo.toml)
for file in $(cd adapters/bevy && find src -type f) LICENSE-* bevy.md; do
  grep -qxF "$file" <<<"$packaged" || fail "bevy_throng's package lacks $file"
done
for licence in LICENSE-*; do cmp "$licence" "adapters/bevy/$licence"; done

# The guide's manifest, in a game that lies beside the project.
beside=$(mktemp -d)
trap 'rm -rf "$beside"' EXIT
ln -s "$PWD" "$beside/throng"
cargo new --quiet --vcs none "$beside/game"
sed -i '/^\[dependencies\]$/d' "$beside/game/Cargo.toml"
# shellcheck disable=SC2016 # the backquotes are Markdown's
sed -n '/^```toml$/,/^```$/{//!p}' docs/bevy.md >>"$beside/game/Cargo.toml"
cp adapters/bevy/Cargo.lock "$beside/game"
cargo tree --offline --manifest-path "$beside/game/Cargo.toml" --depth 2 | grep ' throng v'

# The colours are those of the examples' sprites, bars and gizmos.
examples=$CARGO_TARGET_DIR/debug/examples
on_display .ci/picture.sh "$examples/entities" "$CARGO_TARGET_DIR/entities.png" \
  '#6ea0ff:30000' '#ff6e5a:300' '#00ffff:2000'
on_display .ci/picture.sh "$examples/horde" "$CARGO_TARGET_DIR/horde.png" \
  '#7cdc70:100000' '#be78ff:5000' '#ffcc54:200' '#18141c:300'

# The library with each feature alone, and with none. Asking for tests keeps Bevy's own features as they were.
for features in gizmos render ''; do
  cargo build "${workspace[@]}" --lib --tests --no-default-features --features "$features"
done
