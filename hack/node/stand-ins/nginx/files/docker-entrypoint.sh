#!/usr/bin/env bash
# Runs the scripts of /docker-entrypoint.d before nginx. Any other command runs as it is.
set -e
[[ ${1:-} == nginx || ${1:-} == nginx-debug ]] || exec "$@"

# As in the public image, links are followed and hidden folders are searched too.
for script in $(find /docker-entrypoint.d/ -follow -type f | sort -V); do
  # shellcheck source=/dev/null
  case $([[ -x $script ]] && echo "$script") in
  *.envsh) source "$script" ;;
  *.sh) "$script" ;;
  *) echo "Skipping $script: it is not an executable .sh or .envsh file" ;;
  esac
done
exec "$@"
