# shellcheck shell=bash
# What the stages share. Nothing is installed that is already there.

# One target folder for the workspaces, so that a dependency with the same features is built once.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
# A fresh clone has nothing to reuse, and incremental builds cost time and disk.
if [[ -n ${CI:-} ]]; then export CARGO_INCREMENTAL=0; fi

API_TARGET=$CARGO_TARGET_DIR

# Programs that are not Debian packages are kept here between runs.
TOOLS=${THRONG_CI_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/throng-ci}

fail() {
  echo "error: $*" >&2
  exit 1
}

# has PROGRAM
has() {
  command -v "$1" >/dev/null
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# need_debian PACKAGE...
need_debian() {
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  has apt-get || fail "install your system's equals of the Debian packages ${missing[*]}"
  as_root apt-get -qq -o DPkg::Lock::Timeout=300 update
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq -o DPkg::Lock::Timeout=300 install -y --no-install-recommends "${missing[@]}" >/dev/null
}

# need_program PROGRAM DEBIAN_PACKAGE...
need_program() {
  has "$1" || need_debian "${@:2}"
}

# need_conda NAME PACKAGE...: puts an environment of conda-forge packages first on PATH, for this stage only.
need_conda() {
  local folder=$TOOLS/$1 wanted="${*:2}"
  if [[ $(cat "$folder/.packages" 2>/dev/null) != "$wanted" ]]; then
    has micromamba || fail "install micromamba, or put these on PATH yourself: $wanted"
    rm -rf "$folder"
    micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "${@:2}"
    echo "$wanted" >"$folder/.packages"
  fi
  export PATH=$folder/bin:$PATH
}

# need_rust_target TARGET VERSION: the Rust on PATH if it can build for TARGET, or else conda-forge's Rust VERSION.
need_rust_target() {
  [[ -d $(rustc --print target-libdir --target "$1") ]] || need_conda "rust-$1" "rust=$2" "rust-std-$1=$2"
}

# need_component PROGRAM RUSTUP_COMPONENT
need_component() {
  cargo "$1" --version >/dev/null 2>&1 || rustup component add "$2"
}

# A software GPU, a virtual screen and a way to type and click on it.
need_display() {
  need_program xvfb-run xvfb xauth
  need_program xdotool xdotool
  if has dpkg-query; then need_debian mesa-vulkan-drivers libvulkan1 libxkbcommon-x11-0 libxcursor1 libxi6; fi
}

# on_display COMMAND...: runs it on a virtual screen of its own.
on_display() {
  env -u WAYLAND_DISPLAY xvfb-run --auto-servernum --server-args '-screen 0 1920x1080x24' "$@"
}

# What the C, C# and Lua programs are built, run and looked at with.
need_c_hosts() {
  need_program gcc gcc
  need_program mcs mono-mcs
  need_program mono mono-runtime
  need_program luajit luajit
  need_program love love
  need_program sdl2-config libsdl2-dev
  need_program xvfb-run xvfb xauth
  need_program identify imagemagick
  if has dpkg-query; then need_debian libgl1 libgl1-mesa-dri libglx-mesa0; fi
}

# shows_horde PICTURE: at least a twentieth of it is the enemies' green.
shows_horde() {
  local percent
  percent=$(convert "$1" -alpha off -fuzz 10% -fill black +opaque '#73b861' -fill white +opaque black \
    -format '%[fx:int(100*mean)]' info:)
  ((percent >= 5)) || fail "only $percent% of $1 is enemies"
  echo "$percent% of $1 is enemies"
}

# blocks PAGE LANGUAGE [N]: prints the page's blocks of code in that language, or only the Nth. It fails on none.
blocks() {
  awk -v fence="\`\`\`$2" -v wanted="${3:-0}" \
    '/^```/ { inside = $0 == fence && (++seen == wanted || !wanted); next } inside' "$1" | grep ''
}

# Exports THRONG_CORPUS, the folder of outside maps and fonts, as an absolute path.
need_corpus() {
  local folder=${THRONG_CORPUS:-../shared/corpus}
  [[ -d $folder ]] || fail "there is no corpus at $folder; set THRONG_CORPUS"
  THRONG_CORPUS=$(cd "$folder" && pwd)
  export THRONG_CORPUS
}

# fetch_godot: unless `godot` and `godot-template-release` are on PATH, makes $TOOLS/godot/launcher/godot, which runs
# Debian sid's with sid's libraries. The packages are only unpacked, which is much faster than installing them.
fetch_godot() {
  local root=$TOOLS/godot mirror package loader libraries
  if has godot && has godot-template-release; then return; fi
  if [[ -x $root/launcher/godot && -x $root/usr/bin/godot-template-release ]]; then return; fi
  need_program debootstrap debootstrap
  # shellcheck disable=SC2016 # apt expands this
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  [[ -n $mirror ]] || fail "put Godot 4.5 or later on PATH as godot, and its Linux template as godot-template-release"
  rm -rf "$root"
  mkdir -p "$root/launcher"
  as_root debootstrap --download-only --variant=minbase --include=godot,godot-template-release,libgl1,libglx-mesa0 \
    sid "$root/download" "$mirror" >/dev/null
  for package in "$root"/download/var/cache/apt/archives/*.deb; do dpkg-deb --extract "$package" "$root"; done
  as_root rm -rf "$root/download"
  libraries=$root/usr/lib/$(uname -m)-linux-gnu
  loader=$(echo "$libraries"/ld-linux*)
  printf '#!/bin/sh\nexec "%s" --library-path "%s" "%s" "$@"\n' \
    "$loader" "$libraries:$libraries/pulseaudio" "$root/usr/bin/godot" >"$root/launcher/godot"
  chmod +x "$root/launcher/godot"
}

# need_rust_source: a Rust that can build its standard library for another target.
need_rust_source() {
  [[ -d $(rustc --print sysroot)/lib/rustlib/src ]] || need_conda rust-source rust=1.95.0 rust-src=1.95.0
}

# api_tool ARGUMENT...
api_tool() {
  env -u RUSTC_WORKSPACE_WRAPPER cargo run --quiet --locked --manifest-path .ci/api/Cargo.toml --target-dir "$API_TARGET" -- "$@"
}

# write_api_json CARGO_ARGUMENT...: runs a cargo command that calls rustdoc, and leaves JSON for check_rust_api.
write_api_json() {
  API_JSON=$CARGO_TARGET_DIR/api RUSTDOC=$PWD/.ci/api/rustdoc.sh cargo "$@"
}

# check_rust_api CRATE
check_rust_api() {
  api_tool list "$CARGO_TARGET_DIR/api/$1.json" | check_listing "$1"
}

# check_listing NAME: compares standard input with api/NAME.txt, or with THRONG_WRITE_API=1 replaces that.
check_listing() {
  local listing
  listing=$(cat)
  [[ -n $listing ]] || fail "the listing of $1 is empty"
  if [[ -n ${THRONG_WRITE_API:-} ]]; then echo "$listing" >"api/$1.txt"; fi
  diff --unified=0 "api/$1.txt" - <<<"$listing" ||
    fail "the API of $1 has changed. A line with - breaks users; if there are only lines with +, run with THRONG_WRITE_API=1"
}

# build_adapter NAME CARGO_ARGUMENT...: lints as it builds, so that the engine's crates are built only once. It leaves
# cargo set to a target folder of the adapter's own, where it can work while other stages hold the shared one.
build_adapter() {
  export CARGO_TARGET_DIR=$CARGO_TARGET_DIR/$1 RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=--deny=warnings
  cargo build --locked --manifest-path "adapters/$1/Cargo.toml" "${@:2}"
}

build_godot() {
  build_adapter godot --lib --examples
}

build_bevy() {
  build_adapter bevy --workspace --all-targets
}
