# shellcheck shell=bash
# The library's layers and imports, and the public API against the listings in api/. The engines' own stages compare theirs.
cargo clippy --locked --manifest-path .ci/api/Cargo.toml --all-targets -- --deny warnings
cargo test --locked --manifest-path .ci/api/Cargo.toml
api_tool layers crates/throng/src
api_tool circles crates/throng/src .ci/api/circles.txt

rm -rf "$CARGO_TARGET_DIR/api"
write_api_json test --workspace --doc
for crate in throng throng_alloc throng_assets throng_wgpu; do check_rust_api "$crate"; done

# Naming an example keeps the features that the tests were built with. Without it, wgpu and egui would be built again.
cargo build --workspace --bin throng --example battle
for command in run tune inspect play replay; do
  "$CARGO_TARGET_DIR/debug/throng" "$command" -h | grep -oE '^(Usage:.*| +(-., )?--[a-z-]+( <[^>]*>)?)'
done | check_listing command_line

# What a C program links to and sees, without the comments.
gcc -fpreprocessed -dD -E -P crates/throng-c/include/throng.h | grep . | check_listing c
