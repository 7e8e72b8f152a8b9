#!/usr/bin/env bash
# Usage: balancer.sh BINARY. Plays through docker/nginx.conf, with two servers on loopback that
# share the empty database at TEST_POSTGRESQL_URL, while they fail, stop and are upgraded.
# shellcheck source=tests/deploy/common.sh
. "$(dirname "$0")/common.sh"

# serve BINARY ADDRESS NUMBER
serve() {
    start_server "$1" serve --listen "$2" --no-rate-limit --log-requests \
        --trusted-proxy 127.0.0.1,127.0.0.3 --db "$TEST_POSTGRESQL_URL?application_name=$3"
    address=${url#http://} url=http://127.0.0.1:$port
}

sql() {
    psql "$TEST_POSTGRESQL_URL" --no-psqlrc --quiet --tuples-only --no-align -c "$1"
}

# at_commit STATEMENT has PostgreSQL run it as it commits a new player.
at_commit() {
    sql "CREATE FUNCTION mishap() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN $1; RETURN NULL; END';
         CREATE CONSTRAINT TRIGGER mishap AFTER INSERT ON players INITIALLY DEFERRED
         FOR EACH ROW EXECUTE FUNCTION mishap()"
}

end_mishap() {
    sql "DROP FUNCTION mishap CASCADE"
}

# Prints the status of a new guest's registration.
register() {
    curl --silent --max-time 90 -X POST -o "$work/answer" -w '%{http_code}' "$url/v1/players"
}

count_guests() {
    sql "SELECT count(*) FROM players WHERE bot = 0"
}

# Sets `victim` to the number of the server that waits for its commit.
find_victim() {
    victim=$(sql "SELECT application_name FROM pg_stat_activity WHERE wait_event = 'PgSleep'")
    [[ $victim ]]
}

port=$(free_port) addresses=() processes=()
sed -e "s|/var/log/nginx|$work|" -e "s|listen 8080|listen 127.0.0.1:$port|" \
    "$root/docker/nginx.conf" >"$work/nginx.conf"
for host in 172.29.83.11 172.29.83.12; do
    grep -q "ipv4_address: $host" "$root/docker/compose.postgresql.yaml"
    serve "$1" 127.0.0.1:0 ${#addresses[@]}
    addresses+=("$address") processes+=("$server")
    mv "$work/server.log" "$work/$host.log"
    sed -i "s|$host:8080|$address|" "$work/nginx.conf"
done
expect "the servers on loopback" "$(grep -c '^ *server 127.0.0.1:' "$work/nginx.conf")" 4
expect "the servers" "$(grep -c '^ *server [^{]' "$work/nginx.conf")" 4
start_nginx

await call /healthz -o /dev/null 2>/dev/null
play_match ultimate
expect "the servers that took moves" \
    "$(awk '/\/moves/ { print $2 }' "$work/access.log" | sort -u | wc -l)" 2

echo "Only a trusted proxy in front of nginx can name the client."
for sender in 127.0.0.2 127.0.0.3; do
    call /v1/leaderboard?game=tempest --interface $sender -H 'X-Forwarded-For: 192.0.2.1' >/dev/null
done
expect "the clients' addresses" \
    "$(awk '/leaderboard/ { print $2 }' "$work"/172.*.log | sort | xargs)" "127.0.0.2 192.0.2.1"

echo "A write that fails in its commit may be stored, so it is not repeated."
at_commit "PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(60)"
expect "its answer" "$(register) $(jq -r '"\(.status) \(.code)"' "$work/answer")" \
    "504 504 storage_unavailable"
expect "the tries" "$(tail -n 1 "$work/access.log" | grep -o '127.0.0.1:' | wc -l)" 1
end_mishap

echo "Nor is one whose server dies before it answers."
guests=$(count_guests)
at_commit "PERFORM pg_sleep(2)"
register >"$work/status" &
await find_victim
kill -KILL "${processes[victim]}"
wait $!
end_mishap
expect "its status" "$(<"$work/status")" 502
expect "the guests" "$(count_guests)" $((guests + 1))

echo "No write fails while one server is down."
sleep 2.1 # so that nginx tries the dead one again
play_match ultimate

echo "Nor while the other answers 503, because a newer release has started."
serve "$(dirname "$1")/morpion_next" "${addresses[victim]}" "$victim"
guests=$(count_guests)
for ((count = 0, until = SECONDS + 6; SECONDS < until; count++)); do
    expect "a registration" "$(register)" 201
done
expect "the guests" "$(count_guests)" $((guests + count))
spared=$(tail -n "$count" "$work/access.log" | grep -cv "${addresses[1 - victim]}")
((spared > count * 3 / 4 && spared < count)) || fail "the old server was spared $spared of $count"
play_match ultimate
"$(dirname "$1")/morpion_next" verify --db "$TEST_POSTGRESQL_URL"

echo "When every server answers 503, so does nginx."
sql "INSERT INTO morpion_format VALUES (9999)"
for _ in 1 2 3; do
    expect "the answer" "$(register) $(jq -r .code "$work/answer")" "503 storage_unavailable"
done
