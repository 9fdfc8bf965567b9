#!/usr/bin/env bash
# Runs a program until its window shows a moving picture with at least so many pixels of each colour, and keeps a
# screenshot: .ci/picture.sh PROGRAM OUT.png '#RRGGBB:COUNT'...
#
# It needs a display of its own. A panic or a logged error fails it. Nothing depends on the machine's speed.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
program=$1 picture=$2 wanted=("${@:3}")
log=${picture%.png}.log
mkdir -p "$(dirname "$picture")"

NO_COLOR=1 "$program" >"$log" 2>&1 &
pid=$!
trap 'kill "$pid" 2>/dev/null || true' EXIT

has_colours() {
  local window histogram entry count
  window=$(xdotool search --onlyvisible --name "^${program##*/}$") || return
  import -window "$window" -depth 8 "$picture" || return
  histogram=$(convert "$picture" -format %c histogram:info:-)
  for entry in "${wanted[@]}"; do
    count=$(grep -i -m 1 -- "${entry%:*}" <<<"$histogram") || return
    ((${count%%:*} >= ${entry#*:})) || return
  done
}

first=''
deadline=$((SECONDS + 300))
while :; do
  if ! kill -0 "$pid" 2>/dev/null || grep -q ERROR "$log"; then fail "$program failed: $(cat "$log")"; fi
  ((SECONDS < deadline)) || fail "$program never showed a moving picture with ${wanted[*]}; see $picture"
  if has_colours; then
    signature=$(identify -format %# "$picture")
    [[ ${first:=$signature} == "$signature" ]] || break
  fi
  sleep 1
done
echo "ok: $picture"
