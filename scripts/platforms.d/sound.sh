# The Linux archive with PulseAudio. One null sink is the speaker, and another's monitor the microphone.

runtime=$work/pulse
mkdir -m 700 "$runtime" "$work/singer"
on_pulse() { clean XDG_RUNTIME_DIR="$runtime" "$@"; }
echo 'pcm.!default pulse' >"$work/.asoundrc"
printf 'format = 1\nmicrophone = true\nhints = false\n' >"$work/singer/settings.toml"

add_sink() { on_pulse pactl load-module module-null-sink sink_name="$1" >/dev/null; }
add_sinks() {
  add_sink mouth
  add_sink speaker
  on_pulse pactl set-default-sink speaker
  on_pulse pactl set-default-source mouth.monitor
}
start_pulse() {
  serve XDG_RUNTIME_DIR="$runtime" pulseaudio -n --exit-idle-time=-1 --load=module-native-protocol-unix
  pulse=$!
  eventually on_pulse pactl info
  add_sinks
}
is_audible() {
  on_pulse timeout 2 parec --device=speaker.monitor --latency-msec=100 | tr -d '\0' | wc -c | grep '....'
}
is_listening() { on_pulse pactl list short source-outputs | grep .; }

# The root and then three notes on it: the song that makes the guns fire by themselves.
sox -n "$work/note.wav" synth 0.6 sawtooth 196 lowpass 900 gain -9 fade 0.03 0 0.03 pad 0 0.2
sox "$work/note.wav" "$work/note.wav" "$work/note.wav" "$work/note.wav" "$work/song.wav" pad 0.6 0

# sing_after NAME COMMAND: starts Skirmish, where every song is known, does the command, sings,
# and checks that the guns fired though no key was pressed.
sing_after() {
  env -i PATH="$PATH" HOME="$work" XDG_RUNTIME_DIR="$runtime" DISPLAY="$display" HULLSONG_HOME="$work/singer" \
    $time_limit "$work/hullsong" play --skirmish 1 --ship duellist-laser --seed 1 --json >"$out/sound-$1.json" 2>"$out/sound-$1.log" &
  game=$!
  eventually is_drawn x11_screenshot "$out/sound-$1.png"
  x11_focus
  expect "the game is heard" eventually is_audible
  $2
  expect "the microphone is open" eventually is_listening
  # A new null sink has mixed up to 2 s ahead, and its monitor would miss the start of the song.
  sleep 3
  on_pulse paplay --device=mouth "$work/song.wav"
  sleep 2
  x11_screenshot "$out/sound-$1.png"
  kill $game
  expect "its exit status is 0" wait $game
  expect "a hummed song fires the guns" jq -es '.[0].player.shots > 0' "$out/sound-$1.json"
}
replug_sinks() {
  on_pulse pactl unload-module module-null-sink
  sleep 5
  add_sinks
  expect "sound is back after the sinks were taken away" eventually is_audible
}
restart_pulse() {
  kill -KILL $pulse
  sleep 5
  start_pulse
  expect "sound is back after the server was killed" eventually is_audible
}

start_x11
start_pulse
sing_after sinks replug_sinks
sing_after server restart_pulse
