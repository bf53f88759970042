#!/usr/bin/env bash
# Writes each template to conf.d, with the values of the variables that are set. nginx's own variables stay.
set -euo pipefail
from=${NGINX_ENVSUBST_TEMPLATE_DIR:-/etc/nginx/templates}
to=${NGINX_ENVSUBST_OUTPUT_DIR:-/etc/nginx/conf.d}
suffix=${NGINX_ENVSUBST_TEMPLATE_SUFFIX:-.template}

[[ -d $from ]] || exit 0
[[ -w $to ]] || { echo "$to is not writable, so the templates are left out" >&2 && exit 0; }
names=$(compgen -e | grep -E "${NGINX_ENVSUBST_FILTER:-.}" | sed 's/^/$/' || true)
find "$from" -follow -type f -name "*$suffix" | while read -r template; do
  file=$to/${template#"$from/"}
  mkdir -p "${file%/*}"
  envsubst "$names" <"$template" >"${file%"$suffix"}"
done
