# shellcheck shell=bash
# All the library's tests and the manual's snippets, on aarch64 under qemu.
source .ci/arm.sh
cargo test --package throng --package throng-manual --features throng/rayon --target "$target" --no-fail-fast
