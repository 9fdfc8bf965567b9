# shellcheck shell=bash
# The source as users build it: without the features that tests and sibling crates switch on.
cargo check --workspace
cargo check --package throng
cargo check --package throng-cli --no-default-features
cargo check --package throng-cli --no-default-features --features headless-games
