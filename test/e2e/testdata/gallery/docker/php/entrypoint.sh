#!/bin/sh
set -e
# On Linux the checkout belongs to the developer, and the workers could not write there.
chown -R www-data:www-data public/uploads
exec docker-php-entrypoint "$@"
