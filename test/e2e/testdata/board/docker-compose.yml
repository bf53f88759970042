services:
  proxy:
    image: nginx:alpine
    restart: always
    environment:
      UPSTREAM: board_app:3000
    ports:
      - "3000:80"
    volumes:
      - ./deploy/templates:/etc/nginx/templates:ro
      - assets:/usr/share/nginx/assets:ro

  board_app:
    build:
      context: .
      target: runtime
    init: true
    restart: on-failure
    environment:
      APP_URL: http://localhost:3000
      REDIS_URL: redis://board_store
    volumes:
      - assets:/app/dist
    depends_on:
      board_store:
        condition: service_healthy

  board_store:
    image: redis:7-alpine
    command: redis-server --appendonly yes
    volumes:
      - messages:/data
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

volumes:
  assets:
  messages:
