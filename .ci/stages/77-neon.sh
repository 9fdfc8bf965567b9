# shellcheck shell=bash
# On aarch64 under qemu: the unit tests, those of the parts with vector kernels, and the battle's hash against ours.
# The slow stage `arm` runs every test there.
cargo build --workspace --example battle
native=$("$CARGO_TARGET_DIR/debug/examples/battle" 2000 400)

source .ci/arm.sh
built=(--package throng --features rayon --target "$target" --test={combat,draw,index,nav,separation})
cargo test "${built[@]}" --lib --no-fail-fast
cargo build "${built[@]}" --example battle

emulated=$(qemu-aarch64 "$CARGO_TARGET_DIR/$target/debug/examples/battle" 2000 400)
printf '%s\n' "native:  $native" "aarch64: $emulated"
[[ $emulated == *'"simd": "neon"'* ]] || fail "the battle did not use NEON"
[[ ${emulated%%,*} == "${native%%,*}" ]] || fail "the battle's hash differs on aarch64"
