# shellcheck shell=bash disable=SC2034
# What the scripts of a release share. They run in Git Bash, and in the Bash 3 of macOS.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# This system, by the name that Godot gives it.
case $(uname -sm) in
  Darwin*) HOST=macos ;;
  MINGW* | MSYS* | CYGWIN*) HOST=windows.x86_64 ;;
  *aarch64) HOST=linux.arm64 ;;
  *) HOST=linux.x86_64 ;;
esac

fail() {
  echo "${0##*/}: $*" >&2
  exit 2
}

# zip_folder FOLDER FILE: zips FOLDER under its own name. Git writes it, since Git Bash has no zip program.
zip_folder() (
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  mkdir -p "$(dirname "$2")"
  # The user's own settings and repository are kept out of it.
  unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
  export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_ATTR_NOSYSTEM=1 XDG_CONFIG_HOME=$scratch
  git init --quiet "$scratch"
  git -C "$1" --git-dir "$scratch/.git" --work-tree . -c core.compression=0 add --force .
  git -C "$scratch" archive --prefix "${1##*/}/" --output made.zip "$(git -C "$scratch" write-tree)"
  mv "$scratch/made.zip" "$2"
)

# check_imports FILE...: fails if a program or library for Windows needs a library that Windows 10 does not come with.
check_imports() {
  local file imports objdump
  local own='api-ms-win-.*|advapi32|avrt|bcrypt|bcryptprimitives|cfgmgr32|combase|comctl32|d3d12|d3dcompiler_47|dcomp'
  own+='|dwmapi|dwrite|dxgi|gdi32|hid|imm32|kernel32|mmdevapi|msvcrt|ntdll|ole32|oleaut32|opengl32|propsys|rpcrt4'
  own+='|setupapi|shell32|shlwapi|uiautomationcore|user32|userenv|uxtheme|winmm|ws2_32|xinput1_4'
  objdump=$(command -v x86_64-w64-mingw32-objdump || command -v objdump) || fail "it needs the program objdump"
  for file in "$@"; do
    imports=$("$objdump" --private-headers "$file" | tr -d '\r' | sed -n 's/.*DLL Name: //p' | sort -fu)
    [[ -n $imports ]] || fail "$file is no program or library for Windows"
    echo "${file##*/} imports ${imports//$'\n'/ }"
    if grep -viE "^($own)\.dll$" <<<"$imports" >&2; then fail "$file needs that, which is not known to be Windows's own"; fi
  done
}
