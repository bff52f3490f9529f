# What every package has in common, for the scripts that source this file from the project's root.

target=${CARGO_TARGET_DIR:-target}
mkdir -p "$target"
target=$(cd "$target" && pwd)
version=$(cargo pkgid | sed 's/.*[#@]//')
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
umask 022

# copy_manual FOLDER: copies the manual and the licences there.
copy_manual() {
  mkdir -p "$1"
  cp -R README.md CHANGELOG.md LICENSE-* packaging/LICENSE-* docs "$1"
  chmod -R u=rwX,go=rX "$1"
}
