# One server on a SQLite file: docker compose -f docker/compose.yaml up --build -d
name: morpion

services:
  morpion:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - ${MORPION_PUBLISH:-127.0.0.1:8080}:8080
    environment:
      MORPION_ADMIN_TOKEN: ${MORPION_ADMIN_TOKEN:-}
      MORPION_TRUSTED_PROXY: ${MORPION_TRUSTED_PROXY:-}
      MORPION_LOG_REQUESTS: ${MORPION_LOG_REQUESTS:-}
    volumes:
      - data:/data
    restart: unless-stopped
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
