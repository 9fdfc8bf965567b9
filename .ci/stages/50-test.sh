# shellcheck shell=bash
# The README's test command, which needs nothing but Rust, and the tests of the benchmarks' own kit.
cargo test --workspace
cargo test --manifest-path bench/Cargo.toml --no-default-features --features time
