# Shared by the scripts that try whole installations, which take too long for every CI run.
. "$(dirname "${BASH_SOURCE[0]}")/../../src/player/standalone/debian.sh"

work=$(mktemp -d)
started=()
finish() {
  local status=${1:-$?}
  kill "${started[@]}" 2>/dev/null || true
  wait
  if ((status == 0)); then rm -rf "$work"; else echo "What was made is in $work" >&2; fi
}
trap finish EXIT

# check WHAT COMMAND…
check() {
  "${@:2}" || fail "this does not hold: $1"
  echo "ok: $1"
}

# soon COMMAND…: tries it for up to a minute.
soon() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    ((SECONDS < deadline)) || return 1
    sleep 0.5
  done
}

start() {
  "$@" &
  started+=($!)
}

stop_last() {
  kill "${started[-1]}"
  wait "${started[-1]}" || true
  unset 'started[-1]'
}

start_display() {
  need xvfb openbox xdotool imagemagick
  start Xvfb -displayfd 3 -screen 0 1280x800x24 -nolisten tcp -noreset 3>"$work/display" 2>/dev/null
  soon test -s "$work/display"
  export DISPLAY=:$(<"$work/display")
  unset WAYLAND_DISPLAY
  start env HOME="$work" openbox &>/dev/null # focus and full screen need a window manager
}

# shows RRGGBB [PIXELS]: whether the screen has at least that much of the color.
shows() {
  import -window root "$work/screen.png"
  (($(convert "$work/screen.png" -fill black +opaque "#$1" -fill white -opaque "#$1" \
    -format '%[fx:int(mean*w*h)]' -precision 9 info:) >= ${2:-40000}))
}

# A game whose orange comes from an image, through a shader. Space turns it green and counts a save.
write_game() {
  mkdir -p "$1/art"
  convert -size 8x8 xc:'#0080FF' "PNG32:$1/art/hero.png"
  cat >"$1/main.bas" <<'END'
SHADER "swap"
    WHEN DRAWING
        SET COLOR = IMAGE.bgra
    END WHEN
END SHADER

LOADIMG "Art\Hero.PNG", "hero"
PUTIMAGE (0, 0), "hero" !! scale(40)
SET LAYER 0 !! shader("swap")
DO
    IF KEYPRESSED("space") THEN
        CLS #00C000
        PLAYSOUND "coin"
        STORE "presses", STORED("presses", 0) + 1
        PRINT "presses: "; STORED("presses")
    END IF
    IF KEYPRESSED("f") THEN SET SCREEN !! fullscreen(TRUE)
    IF KEYPRESSED("escape") THEN END
LOOP
END
}

# A sound server with no card behind it. What is played goes into $work/heard.raw.
start_sound() {
  need pulseaudio pulseaudio-utils
  export PULSE_SERVER=unix:$work/sound
  start env HOME="$work" XDG_RUNTIME_DIR="$work" pulseaudio -n --exit-idle-time=-1 --use-pid-file=no \
    -L module-null-sink -L "module-native-protocol-unix socket=$work/sound auth-anonymous=1" &>/dev/null
  soon test -S "$work/sound"
  start env HOME="$work" parec --device=null.monitor --latency-msec=50 >"$work/heard.raw"
}

was_heard() {
  (($(tr -d '\0' <"$work/heard.raw" | wc -c) > 10000))
}

has_printed() {
  grep -qx "$1" "$work/printed"
}

leave() {
  xdotool key Escape
  check "it ends well" wait "${started[-1]}"
  unset 'started[-1]'
}

fills_the_screen() {
  xdotool getactivewindow getwindowgeometry | grep -q 'Geometry: 1280x800'
}

is_in_a_window() {
  ! fills_the_screen
}
