services:
  migrate:
    build: .
    command: migrate
    volumes:
      - data:/data

  ledger:
    build: .
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    restart: unless-stopped
    ports:
      - "127.0.0.1:8080:8080"
    volumes:
      - data:/data
    depends_on:
      migrate:
        condition: service_completed_successfully

volumes:
  data:
