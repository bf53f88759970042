#!/usr/bin/env bash
# Puts WordPress and its configuration in the working folder, then runs the arguments.
# Like the public image, it prepares nothing for a command other than Apache, unless called as docker-ensure-installed.sh.
set -euo pipefail
[[ ${1:-} == apache2* || $0 == *docker-ensure-installed.sh ]] || exec "$@"

hand_over() { ((EUID != 0)) || chown www-data:www-data "$@"; }

if [[ ! -e index.php && ! -e wp-includes/version.php ]]; then
  echo "Copying WordPress into $PWD" >&2
  tar -C /usr/src/wordpress -c . | tar -x --skip-old-files
  # Only the folders that WordPress ships: a volume for uploads keeps its owner.
  hand_over . wp-content wp-content/{plugins,themes}
fi

if [[ ! -s wp-config.php && -n ${!WORDPRESS_*} ]]; then
  seed=$(head -c 32 /dev/urandom | sha256sum)
  sed "s/@SEED@/${seed%% *}/" /usr/src/wordpress/wp-config-docker.php >wp-config.php
  hand_over wp-config.php
fi

exec "$@"
