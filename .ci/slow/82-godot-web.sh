# shellcheck shell=bash
# The Godot add-on's two libraries for the web, each loaded as Godot loads it, by a host that stands in for the engine.
if ! has emcc; then
  need_conda emscripten emscripten=4.0.9
  # It comes with a Binaryen that is too old for its own optimised builds.
  need_conda binaryen binaryen=121
  export EM_BINARYEN_ROOT=$TOOLS/binaryen
fi
need_rust_source
export CARGO_TARGET_DIR=$CARGO_TARGET_DIR/godot-cross

# load LIBRARY [EMCC_ARGUMENT...]
load() {
  emcc -Wall -Werror -Wno-experimental -sMAIN_MODULE -sNODERAWFS -sEXIT_RUNTIME -sSTACK_SIZE=5MB -sINITIAL_MEMORY=64MB \
    "${@:2}" adapters/godot/tests/export/host.c -o "$CARGO_TARGET_DIR/host.js"
  node "$CARGO_TARGET_DIR/host.js" "$1"
}

# They are built as they are released, as Emscripten's optimiser may refuse what Rust makes, or stall on it.
library=$(adapters/godot/build.sh web.wasm32)
load "$library"
library=$(adapters/godot/build.sh web.wasm32.threads)
load "$library" -pthread
