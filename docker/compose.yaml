# One server on a SQLite file: docker compose -f docker/compose.yaml up --build -d
name: morpion

services:
  morpion:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - ${MORPION_PUBLISH:-127.0.0.1:8080}:8080
    # A container gets only the variables that are named here. An empty one keeps its default.
    environment:
      MORPION_THREADS: ${MORPION_THREADS:-}
      MORPION_ADMIN_TOKEN: ${MORPION_ADMIN_TOKEN:-}
      MORPION_REGISTRATION: ${MORPION_REGISTRATION:-}
      MORPION_MEMBERS_ONLY: ${MORPION_MEMBERS_ONLY:-}
      MORPION_MAX_CONNECTIONS: ${MORPION_MAX_CONNECTIONS:-}
      MORPION_TRUSTED_PROXY: ${MORPION_TRUSTED_PROXY:-}
      MORPION_WEBHOOK_ALLOW: ${MORPION_WEBHOOK_ALLOW:-}
      MORPION_PUBLIC_URL: ${MORPION_PUBLIC_URL:-}
      MORPION_PUSH_ALLOW: ${MORPION_PUSH_ALLOW:-}
      MORPION_PROGRAM_STORAGE_MB: ${MORPION_PROGRAM_STORAGE_MB:-}
      MORPION_LOG_REQUESTS: ${MORPION_LOG_REQUESTS:-}
      MORPION_NO_RATE_LIMIT: ${MORPION_NO_RATE_LIMIT:-}
    volumes:
      - data:/data
    restart: unless-stopped
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
