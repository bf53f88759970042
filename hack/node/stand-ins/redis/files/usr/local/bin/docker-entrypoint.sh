#!/usr/bin/env bash
# Gives the working folder to redis, and runs the server as that user. Any other command runs as it is.
set -euo pipefail
[[ ${1:--} != -* && $1 != *.conf ]] || set -- redis-server "$@"
[[ $1 == redis-server && $EUID == 0 ]] || exec "$@"

find . ! -user redis -exec chown -h redis {} +
exec gosu redis "$@"
