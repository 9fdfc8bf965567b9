# shellcheck shell=bash
RUSTDOCFLAGS='--deny warnings' cargo doc --workspace --no-deps
