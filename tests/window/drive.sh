# shellcheck shell=bash
# Drives the real window on a display of its own. Sourced by tests/window/run and screenshots/make.

if [[ -z ${REELCHECK_HAS_DISPLAY:-} ]]; then
    REELCHECK_HAS_DISPLAY=1 exec xvfb-run --auto-servernum --server-args='-screen 0 1920x1080x24 -noreset' "$0" "$@"
fi

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
reelcheck=${REELCHECK:-$root/target/debug/reelcheck}
work=$(mktemp -d)
export XDG_DATA_HOME=$work/data
unset WAYLAND_DISPLAY
pid=
trap 'crash; rm -rf "$work"' EXIT

# launch WIDTH HEIGHT [ARGUMENT...]
launch() {
    "$reelcheck" "${@:3}" &
    pid=$!
    window=$(timeout 60 xdotool search --sync --onlyvisible --name '^reelcheck')
    xdotool windowmove "$window" 0 0 windowsize "$window" "$1" "$2" windowfocus --sync "$window" mousemove 1919 1079
    sleep 3
}

crash() {
    if [[ -n $pid ]]; then
        kill -KILL "$pid"
        wait "$pid" 2>/dev/null || true
        pid=
    fi
}

keys() {
    for key in "$@"; do
        xdotool key "$key"
        sleep 0.5
    done
}

# click X Y
click() {
    xdotool mousemove "$1" "$2" sleep 0.3 click 1 sleep 0.5
}
