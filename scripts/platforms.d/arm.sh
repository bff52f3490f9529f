# The simulation on 64-bit ARM, under qemu.

export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
cross_build aarch64-unknown-linux-gnu --release --package hullsong-game --example verify
verify=${CARGO_TARGET_DIR:-target}/aarch64-unknown-linux-gnu/release/examples/verify
record_runs
for run in $runs; do
  qemu-aarch64 -L /usr/aarch64-linux-gnu "$verify" <"$run.rec" >"$out/arm.hash" || true
  expect "the run of the ${run##*/} verifies" cmp "$out/arm.hash" "$run.hash"
done
