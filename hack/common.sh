# shellcheck shell=bash
# Sourced by the scripts under hack: where the checkout and the tools are.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# Outside the checkout, so that every clone on a machine shares one build of each tool.
tools=${PREVIEW_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/preview-operator}
export root PREVIEW_TOOLS=$tools PATH=$tools/bin:$PATH

say() { echo "==> $*" >&2; }
die() { echo "${0##*/}: $*" >&2; exit 1; }
have() { command -v "$1" >/dev/null; }

# need PROGRAM PURPOSE
need() { have "$1" || die "$1 is not on PATH. Install it: it is needed $2."; }

# scratch: sets work to a folder that is removed when the script ends.
scratch() {
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
}

# with_image: passes manifests on with IMG in place of the placeholder.
with_image() { sed "s|example.com/preview-operator:latest|${IMG:?}|"; }

# compile ARGUMENT…: go with the Makefile's flags, so that tools, programs and tests share their compiled packages.
# The compiler is faster when it seldom collects its garbage.
compile() { CGO_ENABLED=0 GOFLAGS="-trimpath -gcflags=all=-dwarf=false" GOGC=400 GOMEMLIMIT=1500MiB go "$@"; }

# beside FIRST SECOND: runs two functions at once, such as a download and a build, and fails if either fails.
beside() {
  "$1" &
  local first=$!
  "$2"
  wait "$first"
}

# step TITLE COMMAND…: runs COMMAND with a progress line each half minute, and shows its output only if it fails.
step() {
  local log ticker status began=$SECONDS
  log=$(mktemp)
  say "$1"
  while sleep 30 2>/dev/null && kill -0 $$ 2>/dev/null; do echo "    $1: $((SECONDS - began)) s" >&2; done </dev/null >/dev/null &
  ticker=$!
  disown "$ticker"
  set +e # With COMMAND || …, bash would let a function go on after its first failure.
  (
    set -e
    "${@:2}"
  ) >"$log" 2>&1
  status=$?
  set -e
  kill "$ticker" 2>/dev/null || true
  ((status == 0)) || { tail -n 30 "$log" >&2 && die "this step failed: $1. Its whole output is in $log"; }
  rm "$log"
}
