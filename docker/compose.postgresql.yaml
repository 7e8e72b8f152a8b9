# Two servers on one PostgreSQL, behind nginx:
#   POSTGRES_PASSWORD=... docker compose -f docker/compose.postgresql.yaml up --build -d
name: morpion-postgresql

x-server: &server
  build:
    context: ..
    dockerfile: docker/Dockerfile
  # A container gets only the variables that are named here. An empty one keeps its default.
  environment:
    MORPION_DB: postgresql://morpion@postgres/morpion
    PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    # Our nginx, and any proxy in front of it. The list may not end in a comma, hence the default.
    MORPION_TRUSTED_PROXY: 172.29.83.2,${MORPION_TRUSTED_PROXY:-172.29.83.2}
    MORPION_THREADS: ${MORPION_THREADS:-}
    MORPION_ADMIN_TOKEN: ${MORPION_ADMIN_TOKEN:-}
    MORPION_REGISTRATION: ${MORPION_REGISTRATION:-}
    MORPION_MEMBERS_ONLY: ${MORPION_MEMBERS_ONLY:-}
    MORPION_MAX_CONNECTIONS: ${MORPION_MAX_CONNECTIONS:-}
    MORPION_WEBHOOK_ALLOW: ${MORPION_WEBHOOK_ALLOW:-}
    MORPION_PUBLIC_URL: ${MORPION_PUBLIC_URL:-}
    MORPION_PUSH_ALLOW: ${MORPION_PUSH_ALLOW:-}
    MORPION_PROGRAM_STORAGE_MB: ${MORPION_PROGRAM_STORAGE_MB:-}
    MORPION_LOG_REQUESTS: ${MORPION_LOG_REQUESTS:-}
    MORPION_NO_RATE_LIMIT: ${MORPION_NO_RATE_LIMIT:-}
  depends_on:
    postgres:
      condition: service_healthy
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  postgres:
    image: docker.io/library/postgres:15
    environment:
      POSTGRES_USER: morpion
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the temporary server of the first start does not offer.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=morpion]
      interval: 2s
      retries: 30
    restart: unless-stopped

  # The addresses are fixed, because nginx looks a name up only when it starts.
  server-1:
    <<: *server
    networks:
      default:
        ipv4_address: 172.29.83.11

  server-2:
    <<: *server
    networks:
      default:
        ipv4_address: 172.29.83.12

  nginx:
    image: docker.io/library/nginx:stable
    ports:
      - ${MORPION_PUBLISH:-127.0.0.1:8080}:8080
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
    networks:
      default:
        ipv4_address: 172.29.83.2
    depends_on:
      server-1:
        condition: service_healthy
      server-2:
        condition: service_healthy
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.83.0/24
          ip_range: 172.29.83.128/25
          gateway: 172.29.83.1

volumes:
  postgres:
