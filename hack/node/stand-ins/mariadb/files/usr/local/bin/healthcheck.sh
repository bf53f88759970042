#!/usr/bin/env bash
# Succeeds if the server passes every check named: --connect, --innodb_initialized.
set -euo pipefail

fail() { echo "healthcheck.sh: $*" >&2; exit 1; }
ask() { mariadb --defaults-extra-file=/var/lib/mysql/.my-healthcheck.cnf --skip-column-names "$@"; }

(($#)) || fail "name a check: --connect or --innodb_initialized"
for check in "$@"; do
  case $check in
  --connect) ask --protocol tcp --host 127.0.0.1 --execute 'DO 0' ;;
  --innodb_initialized) [[ $(ask --execute 'SHOW ENGINES') =~ InnoDB.(DEFAULT|YES) ]] || fail "InnoDB is not ready" ;;
  *) fail "no check named $check; use --connect or --innodb_initialized" ;;
  esac
done
