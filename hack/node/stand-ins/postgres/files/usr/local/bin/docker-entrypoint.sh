#!/usr/bin/env bash
# Runs the server as postgres, on a data folder that it fills at the first start. Any other command runs as it is.
set -eo pipefail
shopt -s nullglob
[[ ${1:--} != -* ]] || set -- postgres "$@"
[[ $1 == postgres ]] || exec "$@"

for name in POSTGRES_{USER,PASSWORD,DB,INITDB_ARGS}; do
  file=${name}_FILE
  [[ -z ${!file} ]] || export "$name=$(<"${!file}")"
  unset "$file"
done
export POSTGRES_USER=${POSTGRES_USER:-postgres}
export POSTGRES_DB=${POSTGRES_DB:-$POSTGRES_USER}

mkdir -p "$PGDATA"
chmod 00700 "$PGDATA" || true # Only the owner may. The server says so if the mode does not suit it.
if ((EUID == 0)); then
  find "$PGDATA" /run/postgresql ! -user postgres -exec chown -h postgres {} +
  exec gosu postgres "$0" "$@"
fi
[[ ! -s $PGDATA/PG_VERSION ]] || exec "$@"

method=${POSTGRES_HOST_AUTH_METHOD:-scram-sha-256}
if [[ -z $POSTGRES_PASSWORD && $method != trust ]]; then
  echo "A new database needs a password. Set POSTGRES_PASSWORD, or POSTGRES_HOST_AUTH_METHOD=trust." >&2
  exit 1
fi
sql() { PGHOST='' psql --set ON_ERROR_STOP=1 --no-psqlrc --username "$POSTGRES_USER" --dbname "$POSTGRES_DB" "$@"; }

eval "options=($POSTGRES_INITDB_ARGS)"
# shellcheck disable=SC2154 # The line above sets options.
initdb --no-sync --auth trust --username "$POSTGRES_USER" --pwfile <(echo "$POSTGRES_PASSWORD") "${options[@]}"
echo "host all all all $method" >>"$PGDATA/pg_hba.conf"

# The first server has a socket and no port, so a bare pg_isready passes while no other container can connect.
PGHOST='' PGUSER=$POSTGRES_USER pg_ctl start --wait --options "$(printf '%q ' "${@:2}" -c listen_addresses=)"
[[ $POSTGRES_DB == postgres ]] || sql --dbname postgres --set "name=$POSTGRES_DB" <<<'CREATE DATABASE :"name"'
ls /docker-entrypoint-initdb.d >/dev/null # A folder that postgres cannot read is an error.
for script in /docker-entrypoint-initdb.d/*; do
  echo "Found $script"
  # shellcheck source=/dev/null
  case $script in
  *.sh) if [[ -x $script ]]; then "$script"; else source "$script"; fi ;;
  *.sql) sql --file "$script" ;;
  *.sql.gz) zcat "$script" | sql ;;
  *) echo "Skipping it: its name ends in none of .sql, .sql.gz and .sh" ;;
  esac
done
pg_ctl stop --wait --mode fast
exec "$@"
