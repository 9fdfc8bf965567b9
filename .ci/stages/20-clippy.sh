# shellcheck shell=bash
need_component clippy clippy
cargo clippy --workspace --all-targets -- --deny warnings
cargo clippy --manifest-path bench/Cargo.toml --workspace --all-targets -- --deny warnings
