# Cross-compiling, for the scripts that source this file from the project's root.

# cross_build TARGET [ARGUMENTS]: runs `cargo build` for another platform.
# Where rustup has no standard library for it, that is built from conda-forge's copy of its source.
cross_build() {
  triple=$1
  shift
  if rustup target add "$triple" >&2; then
    cargo build --locked --target "$triple" "$@"
    return
  fi
  rust_version=$(rustc --version | cut -d ' ' -f 2)
  rust_src=$(realpath -m "${CARGO_TARGET_DIR:-target}")/rust-src-$rust_version
  if [ ! -d "$rust_src" ]; then
    echo "Building the standard library instead, which needs micromamba." >&2
    micromamba create -qy -p "$rust_src" -c conda-forge --no-deps "rust-src=$rust_version" >&2
  fi
  RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$rust_src/lib/rustlib/src/rust/library \
    cargo build --locked -Zbuild-std --target "$triple" "$@"
}
