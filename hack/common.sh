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
