# shellcheck shell=bash
# A real window on a virtual screen, driven by keys and clicks. The test stage's build has the same features.
need_display
need_program import imagemagick
cargo build --workspace --all-targets
on_display .ci/window.sh "$CARGO_TARGET_DIR/debug/throng" "$CARGO_TARGET_DIR/window"
