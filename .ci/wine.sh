# shellcheck shell=bash
# Building for Windows, and running the result.

need_windows_compilers() {
  need_program x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64
  [[ -d $(rustc --print target-libdir --target x86_64-pc-windows-gnu) ]] || need_rust_source
}

# need_wine: makes `wine` run programs in a Windows of its own, with no display, and with file names in UTF-8.
need_wine() {
  need_program wine wine wine64
  # Without these libraries, Wine neither offers to fetch .NET and a browser, nor adds to the desktop's menu.
  export WINEPREFIX=$TOOLS/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
  unset DISPLAY WAYLAND_DISPLAY
  local random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
  [[ ! -f $random ]] || return 0
  mkdir -p "$WINEPREFIX"
  wine winecfg -v win10
  # Rust takes random numbers from this library, which Windows has and Wine 8 lacks.
  [[ -f $random ]] || x86_64-w64-mingw32-gcc -shared -o "$random" -x c - -ladvapi32 <<'END'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) { return RtlGenRandom(bytes, (ULONG)count); }
END
}
