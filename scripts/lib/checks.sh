# What the checks of scripts/platforms share. The game runs from its archive, in an empty home.
# ARCHIVE and ZIP name packages to check in place of new ones.

out=$(realpath -m "${CARGO_TARGET_DIR:-target}")/platforms
mkdir -p "$out"
work=$(mktemp -d)
chmod a+rwx "$work"
servers=
trap 'stop_servers; rm -rf "$work"' EXIT
trap 'exit 1' INT TERM HUP
# A game that hangs must not hang its check.
time_limit="timeout --kill-after=5 300"
tar -xzf "${ARCHIVE:-$(scripts/archive)}" -C "$work" --strip-components=1

# Runs a command with no variable of the caller's environment but those given.
clean() { env -i PATH="$PATH" HOME="$work" LANG=C.UTF-8 "$@"; }
hullsong() { clean "$work/hullsong" "$@"; }

# Starts a server in the background, until the end of the check.
serve() {
  env -i PATH="$PATH" HOME="$work" "$@" >>"$out/servers.log" 2>&1 &
  servers="$servers $!"
}

stop_servers() {
  kill $servers 2>/dev/null || true
  wait
  servers=
}

# expect WHAT COMMAND…: ends the script unless the command succeeds.
expect() {
  what=$1
  shift
  "$@" >/dev/null 2>&1 && echo "  ok: $what" && return
  echo "  FAILED: $what. See $out" >&2
  exit 1
}

# Tries a command twice a second, for a minute at most.
eventually() {
  for _ in $(seq 120); do
    "$@" >/dev/null 2>&1 && return
    sleep 0.5
  done
  return 1
}

# Starts Xvfb, and sets `display`.
start_x11() {
  rm -f "$work/display"
  serve Xvfb -displayfd 3 -nolisten tcp -screen 0 1280x720x24 3>"$work/display"
  eventually test -s "$work/display"
  display=:$(cat "$work/display")
}

x11_keys() { DISPLAY=$display xdotool "$@"; }
x11_screenshot() { DISPLAY=$display import -window root "$1"; }
x11_focus() { x11_keys search --onlyvisible --name '^Hullsong$' windowfocus; }

# is_drawn SCREENSHOT_COMMAND PICTURE: whether the screen has more colours than an empty window.
is_drawn() { "$1" "$2" && [ "$(identify -format %k "$2")" -gt 2000 ]; }

# fly_and_continue NAME: flies a new run, quits by its menu and continues it, through the functions
# NAME_game, NAME_screenshot, NAME_focus, NAME_fly and NAME_quit.
fly_and_continue() {
  for start in --seed=1 --continue; do
    "$1_game" play $start --json >"$out/$1$start.json" 2>"$out/$1$start.log" &
    game=$!
    expect "play $start draws" eventually is_drawn "$1_screenshot" "$out/$1$start.png"
    "$1_focus"
    "$1_fly"
    "$1_screenshot" "$out/$1$start.png"
    "$1_quit"
    expect "it quits by its menu" eventually test -s "$out/$1$start.json"
    expect "its exit status is 0" wait $game
  done
  expect "the keys flew the ship, and the run went on from its save" jq -es \
    '.[0].player.distance_m > 20 and .[1].player.distance_m > .[0].player.distance_m + 20' \
    "$out/$1--seed=1.json" "$out/$1--continue.json"
}

# Sets `runs` to the recordings of two whole runs. The hash of each one's end is beside it.
record_runs() {
  runs=
  for starter in lantern quiver; do
    run=$work/$starter
    runs="$runs $run"
    [ -e "$run.rec" ] && continue
    hullsong autoplay --starter "$starter" --seed 1 --difficulty easy --record "$run.rec" --json >"$run.json"
    jq -r '"  recorded: \(.starter), \(.outcome) in tier \(.tier) after \(.minutes | round) minutes"' "$run.json"
    jq -r .state_hash "$run.json" >"$run.hash"
  done
}
