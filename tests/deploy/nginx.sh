#!/usr/bin/env bash
# Usage: nginx.sh BINARY. Plays through the shipped TLS configuration, on loopback.
# shellcheck source=tests/deploy/common.sh
. "$(dirname "$0")/common.sh"

start_server "$1" serve --listen 127.0.0.1:0 --trusted-proxy 127.0.0.1 --log-requests
direct=$url
port=$(free_port)
cd "$work"
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -days 1 \
    -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem 2>/dev/null
sed -e "s|127.0.0.1:8080|${direct#http://}|" -e "s|listen 443|listen 127.0.0.1:$port|" \
    -e "s|/etc/ssl/morpion|$work|" -e "s|/var/log/nginx|$work|" \
    "$root/server/packaging/nginx-tls.conf" >site.conf
echo "events {} http { access_log off; include site.conf; }" >nginx.conf
start_nginx

url=https://127.0.0.1:$port
export CURL_CA_BUNDLE=$work/fullchain.pem
await call /healthz -o /dev/null 2>/dev/null
play_match ultimate
expect "the export" "$(call /v1/export | jq -r .id)" "${match##*/}"
expect "/metrics" "$(curl -so /dev/null -w '%{http_code}' "$url/metrics")" 404

has_waiters() {
    url=$direct call /metrics | grep -x "morpion_waiters $1" >/dev/null
}

for version in --http1.1 --http2; do
    start_match ultimate
    token=$(call /v1/tokens -H "${sides[0]}" -d scope=events | jq -er .token)
    call "$match/events?access_token=$token" "$version" --no-buffer >events &
    stream=$!
    call "$match?after=2&timeout_s=60" "$version" >polled &
    poll=$!
    await has_waiters 2
    call "$match/moves" -H "${sides[0]}" -d move=e5 >/dev/null
    wait "$poll"
    expect "the long poll's move" "$(jq -r .last_move polled)" e5
    # The stream is still open, so an event that nginx held back would never come.
    await grep -q '"last_move":"e5"' events
    call "$match/resign" -H "${sides[1]}" -X POST >/dev/null
    wait "$stream"
    grep -q resignation events
    ! grep -F -e "$token" morpion.log server.log || fail "a token is in a log"
done

call /v1/leaderboard?game=tempest --interface 127.0.0.2 -H 'X-Forwarded-For: 192.0.2.1' >/dev/null
expect "the client's address" "$(awk '/leaderboard/ { print $2 }' server.log)" 127.0.0.2
