#!/bin/sh
# Takes the play-*.png pictures in a real window. Usage: docs/images/play.sh PZL. Needs Xvfb, xdotool and ImageMagick.
set -eu
pzl=$(realpath "$1")
cd "$(dirname "$0")"
PZL_DATA_DIR=$(mktemp -d)
Xvfb -displayfd 1 -screen 0 800x600x24 -nolisten tcp -nocursor -noreset >"$PZL_DATA_DIR/display" 2>/dev/null &
screen=$! game=
trap 'stop; kill $screen; wait; rm -r "$PZL_DATA_DIR"' EXIT
until [ -s "$PZL_DATA_DIR/display" ]; do sleep 0.1; done
DISPLAY=:$(cat "$PZL_DATA_DIR/display")
export DISPLAY PZL_DATA_DIR

stop() { [ -z "$game" ] || { kill "$game" && wait "$game"; } || true; }

# The first argument is a line of the settings.
start() {
    stop
    printf 'version = 1\nmuted = true\n%s\n' "$1" >"$PZL_DATA_DIR/settings.toml"
    shift
    "$pzl" play "$@" &
    game=$!
    window=$(xdotool search --sync --onlyvisible --classname pzl)
    xdotool windowmove "$window" 0 0 windowsize "$window" 800 600 windowfocus --sync "$window" sleep 1
}
keys() { xdotool key --delay 120 "$@" sleep 0.6; }
moves() {
    # shellcheck disable=SC2046
    keys $(echo "$1" | sed 's/./& /g; y/udlr/wsad/')
}
shoot() { import -window root -strip "png24:play-$1.png"; }

for level in 1 2 3 4 5; do
    start "" lantern-lake --level $level
    moves "$("$pzl" solve lantern-lake --level $level --json | sed 's/.*"moves":"\([a-z]*\)".*/\1/')"
    sleep 1
done
shoot victory
start "status_bar = true" lantern-lake --level 5
keys h sleep 1 key h && shoot hint
keys Escape Tab
moves rrllrudrrruzzzzzzlrrllzzzzzzzrrruul
keys t Left && shoot timeline
keys x Escape Down && shoot menu
keys l && shoot levels
start "" && shoot games
start 'colors = "high-contrast"' lantern-lake --level 5 && keys Tab && shoot high-contrast
start 'colors = "color-blind"' match3 --level 1 --seed 1 && shoot colour-blind
start "" lantern-lake --level 4
# The menu's rows, from the end: Quit, Title screen, Screenshot, Keys, Settings, Levels, Watch your best run.
keys Escape Up Up Up Up Up Up Up x && sleep 1.5 && shoot replay
