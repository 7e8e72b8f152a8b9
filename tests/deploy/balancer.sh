#!/usr/bin/env bash
# Usage: balancer.sh BINARY. Plays through docker/nginx.conf, with two servers on loopback that
# share the empty database at TEST_POSTGRESQL_URL.
# shellcheck source=tests/deploy/common.sh
. "$(dirname "$0")/common.sh"

port=$(free_port)
sed -e "s|/var/log/nginx|$work|" -e "s|listen 8080|listen 127.0.0.1:$port|" \
    "$root/docker/nginx.conf" >"$work/nginx.conf"
for host in 172.29.83.11 172.29.83.12; do
    grep -q "ipv4_address: $host" "$root/docker/compose.postgresql.yaml"
    start_server "$1" serve --listen 127.0.0.1:0 --db "$TEST_POSTGRESQL_URL"
    sed -i "s|$host:8080|${url#http://}|" "$work/nginx.conf"
done
expect "the servers on loopback" "$(grep -c '^ *server 127.0.0.1:' "$work/nginx.conf")" 2
expect "the servers" "$(grep -c '^ *server [^{]' "$work/nginx.conf")" 2
start_nginx

url=http://127.0.0.1:$port
await call /healthz -o /dev/null 2>/dev/null
play_match
expect "the servers that took moves" \
    "$(awk '/\/moves/ { print $2 }' "$work/access.log" | sort -u | wc -l)" 2
stop_server
play_match
"$1" verify --db "$TEST_POSTGRESQL_URL"
