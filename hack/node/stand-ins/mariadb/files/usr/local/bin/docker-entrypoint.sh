#!/usr/bin/env bash
# Runs the server as mysql, on a data folder that it fills at the first start. Any other command runs as it is.
set -euo pipefail
[[ ${1:--} != -* ]] || set -- mariadbd "$@"
[[ $1 == mariadbd || $1 == mysqld ]] || exec "$@"

data=$({ my_print_defaults --mysqld && printf '%s\n' "$@"; } | sed -n 's/^--datadir=//p' | tail -n 1)
mkdir -p "$data"
if ((EUID == 0)); then
  find "$data" /run/mysqld ! -user mysql -exec chown -h mysql:mysql {} +
  exec gosu mysql "$0" "$@"
fi

# Bash holds a trap back until the running command ends, so a stop never leaves the folder half filled.
trap exit TERM
[[ -d $data/mysql ]] || first-start "$data" "$@"
exec "$@"
