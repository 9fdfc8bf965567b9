#!/usr/bin/env bash
# Plays the games through a window and checks what it shows: .ci/window.sh PROGRAM FOLDER_FOR_SCREENSHOTS
#
# It needs a display of its own, as `.ci/run window` gives it. Places are pixels of the 1280x720 window. Nothing depends
# on the machine's speed: each check is tried until it holds or its time is up.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
program=$(realpath "$1")
mkdir -p "$2" && cd "$2"

scratch=$(mktemp -d)
export XDG_DATA_HOME=$scratch XDG_RUNTIME_DIR=$scratch
# The machine's own sound card is left alone: there is none until this file names one.
export ALSA_CONFIG_PATH=$scratch/alsa.conf && : >"$ALSA_CONFIG_PATH"
pid='' window=''
trap '[[ -z $pid ]] || kill "$pid" 2>/dev/null; rm -rf "$scratch"' EXIT

# Colours of games/shell/src/widgets/theme.rs, and of the keep.
GOLD='#ffcc54' GREEN='#7cdc70' RED='#ff786e' PANEL='#1e1b30' STONE='#a9b0c4'

# expect WHAT COMMAND...
expect() {
  local deadline=$((SECONDS + 120))
  until "${@:2}"; do
    kill -0 "$pid" 2>/dev/null || fail "the program ended while waiting until $1"
    ((SECONDS < deadline)) || { shoot failure; fail "it never came true that $1; see $PWD/failure.png"; }
    sleep 0.25
  done
  echo "ok: $1"
}

start() {
  "$program" "$@" >"$scratch/out" 2> >(tee "$scratch/err" >&2) &
  pid=$!
  expect "a window opens" find_window
  xdotool windowfocus --sync "$window"
  point_at 1279 719
}

find_window() { window=$(xdotool search --onlyvisible --name '^Throng'); }
press() { xdotool key "$@"; }
point_at() { xdotool mousemove --window "$window" "$1" "$2"; }
click() { point_at "$1" "$2" && xdotool click "${3:-1}"; }
shoot() { import -window "$window" -depth 8 -define png:compression-level=1 "$1.png"; }
is_titled() { [[ $(xdotool getwindowname "$window") == "$1" ]]; }
has_ended() { ! kill -0 "$pid" 2>/dev/null; }

# pixels NAME AREA COLOUR: how many pixels of an area of a screenshot have just that colour.
pixels() {
  convert "$1.png" -crop "$2" +repage -fill black +opaque "$3" -fill white -opaque "$3" -format '%[fx:round(mean*w*h)]' info:
}

# shows NAME AREA COLOUR COUNT: takes a screenshot, which must have at least COUNT such pixels.
shows() { shoot "$1" && (($(pixels "$1" "$2" "$3") >= $4)); }
lacks() { ! shows "$@"; }

# shows_world NAME AREA: a picture and not a flat colour.
shows_world() { shoot "$1" && (($(convert "$1.png" -crop "$2" -format %k info:) >= 4)); }

# differs NAME OTHER AREA COUNT: takes a screenshot, which must differ from an earlier one in at least COUNT pixels.
differs() {
  shoot "$1"
  (($(convert "$1.png" "$2.png" -crop "$3" +repage -compose difference -composite -fill white +opaque black \
    -format '%[fx:round(mean*w*h)]' info:) >= $4))
}

# Over two seconds it uses at most 1% of a core.
is_idle() {
  # shellcheck disable=SC2016 # awk expands this
  local ticks='{ print $14 + $15 }' before
  before=$(awk "$ticks" "/proc/$pid/stat")
  sleep 2
  (($(awk "$ticks" "/proc/$pid/stat") - before <= 2))
}

is_busy() { ! is_idle; }

# quit_to_menu TITLE
quit_to_menu() {
  press Escape
  expect "Escape pauses" is_titled "$1 - Paused"
  press Up Return
  expect "the run is left for the menu" is_titled Throng
}

quit() {
  expect "the menu is shown" shows menu-again 400x90+440+60 "$GOLD" 5000
  click 1046 614
  expect "Quit ends the program" has_ended
  wait "$pid" || fail "it ended with status $?"
  pid=''
}

echo "--- from the menu into defense, by clicks"
start
expect "the menu has its title" shows menu 400x90+440+60 "$GOLD" 5000
expect "the menu does no work" is_idle
click 484 450
expect "a click starts the campaign" is_titled 'Throng - Defense'
expect "the first run shows its hints" shows defense 440x36+790+578 "$GOLD" 60
expect "the field is shown" shows_world defense 400x300+440+200
click 1250 596
expect "a click dismisses the hints" lacks dismissed 440x36+790+578 "$GOLD" 1
# The pyromancer turns, so it has the tallest panel.
click 437 664
expect "a click on the toolbar lights a defender" shows tool 120x8+378+616 "$GOLD" 100
click 944 188
expect "a click on the field spends gold" differs paid defense 60x24+190+52 30
click 944 188
expect "another click shows the defender's panel" shows selected 270x200+1000+58 "$GOLD" 300
expect "the panel leaves the keep's towers clear" shows selected 110x24+1082+288 "$STONE" 500
click 640 560 3
expect "a right click closes the panel" lacks built 270x200+1000+58 "$GOLD" 50
expect "the defender stands on its tile" differs built defense 32x32+928+172 200
press F3
expect "F3 shows the profiler" shows profiler 290x60+980+58 "$GREEN" 3000
click 1018 80
expect "a switch can be thrown" shows switched 60x20+988+70 "$GREEN" 600
press F3
expect "playing takes work" is_busy

press p
expect "P pauses" is_titled 'Throng - Defense - Paused'
expect "the pause menu is shown" shows paused 500x300+390+210 "$PANEL" 60000
expect "a paused game does no work" is_idle
press Return
expect "Enter resumes" is_titled 'Throng - Defense'
xdotool windowsize "$window" 1800 1000
expect "a larger window is filled" shows_world large 200x100+1300+640
xdotool windowunmap --sync "$window"
expect "hiding the window pauses" is_titled 'Throng - Defense - Paused'
expect "a hidden game does no work" is_idle
xdotool windowsize "$window" 1280 720 windowmap --sync "$window" windowfocus --sync "$window"
expect "it comes back at its old size" shows unhidden 500x300+390+210 "$PANEL" 60000
press Escape
expect "Escape resumes" is_titled 'Throng - Defense'
quit_to_menu 'Throng - Defense'
quit
! grep -qi alsa "$scratch/err" || fail "the lack of a sound card is reported"

echo "--- survivors by keys, recorded, with a damaged score file"
mkdir -p "$scratch/throng" && echo damaged >"$scratch/throng/scores"
start play survivors --seed 1 --speed 8 --record "$scratch/run.replay"
expect "the damaged file is reported on screen" shows warned 700x120+290+100 "$RED" 300
expect "gems bring a level-up" is_titled 'Throng - Survivors - Level up'
expect "its first card is lit" shows level-up 250x280+260+240 "$GOLD" 1500
press 2 space space space
take_cards_until_beaten() { is_titled 'Throng - Survivors - Defeat' || { press 1 && false; }; }
expect "with each card taken, standing in the swarm loses" take_cards_until_beaten
expect "the result is shown" shows result 700x120+290+300 "$PANEL" 50000
xdotool type 'Wanda Sage'
expect "typing replaces the offered name" grep -qsa 'Wanda Sage' "$scratch/throng/preferences"
! grep -qa Player "$scratch/throng/scores" || fail "the offered name is still in the table"
press Escape
expect "Escape leads to the menu" is_titled Throng
quit
grep -q 'scores: this is not a Throng score table' "$scratch/err" || fail "standard error does not name the damaged file"
[[ $(cat "$scratch/throng/scores.kept-1") == damaged ]] || fail "the damaged score file was not kept"
[[ $("$program" replay "$scratch/run.replay" | grep ^hash) == "$(grep ^hash "$scratch/out")" ]] || fail "the replay differs"
echo "ok: the damaged file is kept, and the recording replays to the same hash"

echo "--- holdout: draw a wall, and box a squad"
# A sound card that keeps all but silence.
cat >"$ALSA_CONFIG_PATH" <<END
pcm.default { type file; slave.pcm { type null }; file "|tr -d '\\\\0' >>$scratch/heard" }
END
start play holdout --seed 1 --steps 100000
expect "holdout opens" is_titled 'Throng - Holdout'
expect "the town is shown" shows_world holdout 400x300+440+200
drag() { point_at "$1" "$2" && xdotool mousedown 1 sleep 0.5 && point_at "$3" "$4" && xdotool sleep 0.5 mouseup 1; }
drag 590 380 690 430
expect "a box round the archers shows their panel" shows squad 270x200+1000+58 "$GOLD" 300
press 1
drag 520 240 760 480
point_at 1279 719
expect "a drag builds a wall" shows walled 240x30+520+222 "$STONE" 1000
expect "the wall ends where the button was let go" lacks walled 150x30+820+222 "$STONE" 50
expect "sound has reached the device" test -s "$scratch/heard"
quit_to_menu 'Throng - Holdout'
quit
: >"$ALSA_CONFIG_PATH"

echo "--- the island: walk, save, resume, and be killed"
start play island --seed 1
expect "the island loads" is_titled 'Throng - Island'
expect "its hints are shown" shows island 440x36+790+578 "$GOLD" 60
expect "the island is shown" shows_world island 400x300+440+200
xdotool keydown w
expect "walking scrolls it" differs walked island 400x300+440+200 20000
xdotool keyup w
quit_to_menu 'Throng - Island'
quit
timeout 120 "$program" play island --steps 1 --json >"$scratch/out" || fail "--steps did not close the window"
if ! grep -q '"seed": 1,' "$scratch/out" || grep -q '"steps": 1,' "$scratch/out"; then fail "the save was not resumed"; fi
echo "ok: the island goes on from its save"

steps_saved() { timeout 120 "$program" play island --steps 0 --json | sed -n 's/^  "steps": \([0-9]*\),$/\1/p'; }
journal_differs_from() { ! cmp --silent "$scratch/throng/island-castaway.journal" "$1"; }
before=$(steps_saved)
start play island --seed 2
expect "a new seed asks before it replaces the island" is_titled 'Throng - Start anew?'
expect "the question is shown" shows start-anew 500x200+390+260 "$PANEL" 40000
press Return
expect "Enter keeps it, and leads to the menu" is_titled Throng
press Return
expect "Continue is lit there" is_titled 'Throng - Island'
cp "$scratch/throng/island-castaway.journal" "$scratch/journal"
expect "play is stored unasked" journal_differs_from "$scratch/journal"
kill -KILL "$pid" && wait "$pid" 2>/dev/null || pid=''
(($(steps_saved) > before)) || fail "a kill lost the play since the last save"
echo "ok: a killed program keeps what was played"
