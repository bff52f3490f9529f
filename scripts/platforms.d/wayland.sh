# The Linux archive, under Sway with no screen and no X server.

# Sway refuses to run as root.
as_user=
[ "$(id -u)" != 0 ] || as_user="setpriv --reuid=nobody --regid=nogroup --clear-groups"
runtime=$work/wayland
$as_user mkdir -m 700 "$runtime"
printf 'xwayland disable\noutput * resolution 1280x720\n' >"$work/sway.conf"
serve XDG_RUNTIME_DIR="$runtime" WLR_BACKENDS=headless WLR_RENDERER=pixman WLR_LIBINPUT_NO_DEVICES=1 \
  $as_user sway --config "$work/sway.conf"
expect "the compositor starts" eventually test -S "$runtime/wayland-1"
on_wayland() { clean HOME="$runtime" XDG_RUNTIME_DIR="$runtime" WAYLAND_DISPLAY=wayland-1 "$@"; }

# The game reads keys by their place, and wtype gives its Nth key the code N. So these releases
# number the keys, after which U+4E00 + N is the key with Linux's code N.
key_numbering=$(for code in $(seq 110); do printf -- '-p U%X ' $((0x4E00 + code)); done)
escape=U4E01 enter=U4E1C key_s=U4E1F up=U4E67

wayland_game() { (cd / && on_wayland $time_limit $as_user "$work/hullsong" "$@"); }
wayland_screenshot() { on_wayland grim "$1"; }
# Each run of wtype is a new keyboard, and changing it pauses the game. So one run presses every key.
wayland_focus() {
  on_wayland wtype $key_numbering -s 2000 -P $key_s -s 3000 -p $key_s -s 3000 \
    -k $escape -s 600 -k $up -s 600 -k $enter -s 2000 &
  keyboard=$!
}
wayland_fly() { sleep 5; }
wayland_quit() { wait $keyboard; }
fly_and_continue wayland
