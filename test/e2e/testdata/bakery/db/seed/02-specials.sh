#!/bin/sh
set -e
psql --username "$POSTGRES_USER" --dbname "$POSTGRES_DB" --command "INSERT INTO breads VALUES ('Sourdough')"
