# shellcheck shell=bash
# A real window on a virtual screen, driven by keys and clicks. Naming an example keeps the test stage's features.
need_display
need_program import imagemagick
if has dpkg-query; then need_debian libasound2; fi
cargo build --workspace --bin throng --example battle
on_display .ci/window.sh "$CARGO_TARGET_DIR/debug/throng" "$CARGO_TARGET_DIR/window"
