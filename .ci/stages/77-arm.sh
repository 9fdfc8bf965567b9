# shellcheck shell=bash
# The library's tests on aarch64 under qemu, and the battle's hash there against this machine's.
cargo build --workspace --example battle
native=$("$CARGO_TARGET_DIR/debug/examples/battle" 2000 400)

target=aarch64-unknown-linux-gnu
need_rust_target "$target" 1.94.0
need_program aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross
need_program qemu-aarch64 qemu-user
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64 THRONG_TEST_RUNNER=qemu-aarch64
# qemu's default CPU has pointer authentication, which is slow to emulate.
export QEMU_LD_PREFIX=${QEMU_LD_PREFIX:-/usr/aarch64-linux-gnu} QEMU_CPU=cortex-a72
# Every test runs, but the random ones try fewer cases than they do natively.
export PROPTEST_CASES=${PROPTEST_CASES:-12} THRONG_FUZZ_ROUNDS=${THRONG_FUZZ_ROUNDS:-400}
# qemu would leave a test that aborts as a core file in the source folder.
ulimit -c 0

cargo test --package throng --package throng-manual --features throng/rayon --target "$target" --no-fail-fast

emulated=$(qemu-aarch64 "$CARGO_TARGET_DIR/$target/debug/examples/battle" 2000 400)
printf '%s\n' "native:  $native" "aarch64: $emulated"
[[ $emulated == *'"simd": "neon"'* ]] || fail "the battle did not use NEON"
[[ ${emulated%%,*} == "${native%%,*}" ]] || fail "the battle's hash differs on aarch64"
