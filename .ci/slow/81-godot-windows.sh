# shellcheck shell=bash
# The Godot add-on's library for Windows, which must need nothing that Windows lacks. It is not run.
need_program x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64
[[ -d $(rustc --print target-libdir --target x86_64-pc-windows-gnu) ]] || need_rust_source
library=$(CARGO_TARGET_DIR=$CARGO_TARGET_DIR/godot-cross adapters/godot/build.sh --debug windows.x86_64)

headers=$(x86_64-w64-mingw32-objdump --private-headers "$library")
grep -q '\] throng_init$' <<<"$headers" || fail "$library has no entry point"
imports=$(sed -n 's/.*DLL Name: //p' <<<"$headers")
echo "$imports"
if grep -viE '^(api-ms-win-core-.*|bcryptprimitives|kernel32|msvcrt|ntdll|userenv|ws2_32)\.dll$' <<<"$imports"; then
  fail "$library needs a library that may not be Windows's own"
fi
