# The Windows zip, under Wine.

unzip -qj "${ZIP:-$(scripts/windows)}" '*/hullsong.exe' -d "$work/windows"
# Wine 8 lacks this library, which every Rust program loads. Windows has it, so the zip must not.
x86_64-w64-mingw32-gcc -shared -x c -o "$work/windows/bcryptprimitives.dll" - -ladvapi32 <<'END'
unsigned char SystemFunction036(void *bytes, unsigned long length);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long length) {
  return SystemFunction036(bytes, length);
}
END
start_x11
# The override keeps Wine from asking for downloads as it makes its folder.
clean WINEDLLOVERRIDES=mscoree,mshtml= wineboot >>"$out/servers.log" 2>&1
clean wineserver --wait

wine_game() { (cd / && clean DISPLAY="$display" $time_limit wine "$work/windows/hullsong.exe" "$@"); }
wine_screenshot() { x11_screenshot "$1"; }
wine_focus() { x11_focus; }
wine_fly() { x11_keys sleep 3 keydown s sleep 3 keyup s; }
wine_quit() { x11_keys key Escape sleep 1 key Up sleep 1 key Return; }

x86_64-w64-mingw32-objdump -p "$work/windows/hullsong.exe" >"$out/wine-headers.txt"
expect "it asks for no console" grep 'Subsystem.*Windows GUI' "$out/wine-headers.txt"
fly_and_continue wine

# `script` gives cmd a terminal, which the program does not inherit and must attach to.
clean DISPLAY="$display" script -qec "wine cmd /c start /b /wait 'Z:$work/windows/hullsong.exe' --version" \
  "$out/wine-terminal.log" >/dev/null </dev/null
expect "it prints in a terminal" grep 'hullsong.*[0-9]\.[0-9]' "$out/wine-terminal.log"

# `start` runs it as a shortcut does, with nowhere to print.
clean DISPLAY="$display" wine start "Z:$work/windows/hullsong.exe" play --load missing.save >/dev/null 2>&1
expect "an error opens a dialog" eventually x11_focus
sleep 1
x11_screenshot "$out/wine-dialog.png"
x11_keys key Return

record_runs
for run in $runs; do
  wine_game replay "Z:$run.rec" --json >"$out/wine-replay.json" 2>"$out/wine-replay.log" || true
  expect "the run of the ${run##*/} verifies" \
    jq -es ".[0].verified and .[0].state_hash == \"$(cat "$run.hash")\"" "$out/wine-replay.json"
done
clean wineserver --kill || true
