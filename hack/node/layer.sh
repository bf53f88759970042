#!/usr/bin/env bash
# Sourced by the scripts that make stand-ins: a folder to fill, and the means to push it as an image.
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

recipes=$root/hack/node/stand-ins
umask 022
layer=$(mktemp -d)
trap 'rm -rf "$layer"' EXIT
mkdir "$layer/bin"

# unless_filled STAMP…: ends the script if the registry, which outlives the cluster, has what it makes from these tools.
unless_filled() {
  stamp=$tools/registry/${0##*/}.filled
  pins=$({
    cat "$0" "$root/hack/node/layer.sh"
    (cd "$tools/stamps" && cat "$@")
    cd "$recipes" && find . -type f -exec cksum {} + | LC_ALL=C sort
  } | cksum)
  [[ ! -e $stamp || $(<"$stamp") != "$pins" ]] || exit 0
}
mark_filled() { echo "$pins" >"$stamp"; }

# publish NAME [flags]: $layer becomes the image's top layer, and is emptied.
publish() {
  image -push "registry.test/$1" "${@:2}" "linux/$(go env GOARCH)=$layer"
  rm -rf "${layer:?}"/*
  mkdir "$layer/bin"
}
on_busybox() { publish "$1" -base registry.test/library/busybox:1.37 "${@:2}"; }
on_system() { publish "$1" -base registry.test/system-base "${@:2}"; }
alias_of() { image -base "registry.test/$1" -push "registry.test/$2"; }
# also_tagged NAME:TAG TAG…
also_tagged() { for tag in "${@:2}"; do alias_of "$1" "${1%:*}:$tag"; done; }
with_libraries() { { printf '%s\n' "$@"; ldd "$@" 2>/dev/null | grep -oP '(=> |^\s)\K/\S+' || true; } | sort -u | xargs cp --parents -Lt "$layer"; }
add_tool() { cp -L "$tools/bin/$1" "$layer/bin/${2:-$1}"; }

# Where hack/install unpacks the Debian packages that it does not install.
debian=$tools/debian

# from_debian PATH…: copies unpacked files, and the libraries that they load, to their places in $layer.
from_debian() {
  local folders loaded library
  (cd "$debian" && cp --parents -rLt "$layer" "${@#"$debian/"}")
  folders=$(printf '%s:' "$debian"/{usr/,}lib/*-linux-gnu*)
  loaded=$(LD_LIBRARY_PATH=${folders%:} ldd "$@" 2>/dev/null || true)
  ! grep '=> not found' <<<"$loaded" >&2 || die "libraries are missing. Remove $tools/stamps/debian and run 'make cluster' again."
  sed -n 's|.* => \(/.*\) (0x.*|\1|p' <<<"$loaded" | sort -u |
    while read -r library; do install -D "$library" "$layer${library#"$debian"}"; done
}

# add_files: copies the tree named files, beside the calling script, into $layer.
add_files() {
  cp -r "$(dirname "$0")/files/." "$layer"
  # The checkout's umask may have kept them from other users.
  (cd "$(dirname "$0")/files" && find . -mindepth 1 -printf "$layer/%P\0") | xargs -0 chmod go+rX
}

# add_user NAME ID HOME: the image's one account besides root and nobody.
add_user() {
  mkdir -p "$layer/etc"
  printf 'root:x:0:0::/root:/bin/sh\nnobody:x:65534:65534::/:/bin/false\n%s:x:%d:%d::%s:/bin/false\n' "$1" "$2" "$2" "$3" >"$layer/etc/passwd"
  printf 'root:x:0:\nnogroup:x:65534:\n%s:x:%d:\n' "$1" "$2" >"$layer/etc/group"
}

# from_conda NAME PATH…: copies files of an environment that hack/install made for /usr/local, and the libraries that they load.
from_conda() {
  local environment=$tools/$1 programs library
  mkdir -p "$layer/usr/local/lib"
  (cd "$environment" && cp --parents -at "$layer/usr/local" "${@:2}")
  mapfile -t programs < <(cd "$layer/usr/local" && find . -type f \( -path './bin/*' -o -name '*.so' \) -printf "$environment/%P\n")
  { ldd "${programs[@]}" 2>/dev/null || true; } | sed -n 's|.* => \(/.*\) (0x.*|\1|p' | sort -u | while read -r library; do
    if [[ $library == "$environment"/* ]]; then
      [[ -e $layer/usr/local/lib/${library##*/} ]] || strip --strip-debug -o "$layer/usr/local/lib/${library##*/}" "$library"
    else
      install -D "$library" "$layer$library"
    fi
  done
}
