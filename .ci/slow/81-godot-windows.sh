# shellcheck shell=bash
# The Godot add-on's library for Windows, which must need nothing that Windows lacks. It is not run.
source .ci/wine.sh
source release/lib.sh
need_windows_compilers
library=$(CARGO_TARGET_DIR=$CARGO_TARGET_DIR/godot-cross adapters/godot/build.sh --debug windows.x86_64)

headers=$(x86_64-w64-mingw32-objdump --private-headers "$library")
grep -q '\] throng_init$' <<<"$headers" || fail "$library has no entry point"
check_imports "$library"
