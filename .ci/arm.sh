# shellcheck shell=bash
# Sets cargo to build for aarch64, and to run what it builds under qemu.
target=aarch64-unknown-linux-gnu
need_rust_target "$target" 1.94.0
need_program aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross
need_program qemu-aarch64 qemu-user
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64 THRONG_TEST_RUNNER=qemu-aarch64
# qemu's default CPU has pointer authentication, which is slow to emulate.
export QEMU_LD_PREFIX=${QEMU_LD_PREFIX:-/usr/aarch64-linux-gnu} QEMU_CPU=cortex-a72
# The random tests try fewer cases than they do natively.
export PROPTEST_CASES=${PROPTEST_CASES:-12} THRONG_FUZZ_ROUNDS=${THRONG_FUZZ_ROUNDS:-400}
# qemu would leave a test that aborts as a core file in the source folder.
ulimit -c 0
