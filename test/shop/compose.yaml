# The shop as a Compose project, which make demo turns into a preview.
x-shop: &shop
  build: .
  environment:
    PORT: 8080
    DATABASE_URL: postgres://postgres:${DB_PASSWORD:-local}@db:5432/postgres
  depends_on:
    migrate: {condition: service_completed_successfully}

services:
  web:
    <<: *shop
    command: serve
    ports: ["8000:8080"]
  worker:
    <<: *shop
    command: work
  migrate:
    <<: *shop
    command: migrate
    depends_on:
      db: {condition: service_healthy}
  smoke:
    build: .
    command: check
    x-preview: {check: true}
  db:
    image: postgres:17
    environment:
      POSTGRES_PASSWORD: ${DB_PASSWORD:-local}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1]
      interval: 1s

x-preview:
  generatedSecrets: [DB_PASSWORD]
