# shellcheck shell=bash
# What the scripts here share. Each works in a directory of its own, outside the checkout.
set -euo pipefail
shopt -s inherit_errexit

# shellcheck disable=SC2034
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
children=()
export no_proxy=127.0.0.1
unset "${!MORPION_@}"

clean_up() {
    local child
    for child in "${children[@]}"; do
        kill "$child" 2>/dev/null || true
    done
    wait
    rm -rf "$work"
}
trap clean_up EXIT
trap 'echo "${BASH_SOURCE[0]}:$LINENO failed: $BASH_COMMAND" >&2' ERR
set -o errtrace

fail() {
    echo "$*" >&2
    exit 1
}

# expect WHAT ACTUAL WANTED
expect() {
    [[ $2 == "$3" ]] || fail "$1 is \"$2\", not \"$3\""
}

# await COMMAND... runs it until it succeeds, for at most `patience_s`.
await() {
    local deadline=$((SECONDS + ${patience_s:-60}))
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up waiting for: $*"
        sleep 0.05
    done
}

free_port() {
    python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
}

# start_server COMMAND... sets `url` and `server`, its process. Its log is $work/server.log.
start_server() {
    : >"$work/server.out"
    (cd "$work" && exec "$@" >server.out 2>server.log) &
    server=$!
    children+=("$server")
    await server_listens
    url=$(sed -n 's/^listening on //p' "$work/server.out")
}

server_listens() {
    kill -0 "$server" 2>/dev/null || fail "the server ended: $(cat "$work/server.log")"
    grep -q '^listening on ' "$work/server.out"
}

stop_server() {
    kill "$server"
    wait "$server" || fail "the server ended with status $?: $(cat "$work/server.log")"
}

# Runs $work/nginx.conf as one process that writes nowhere else.
start_nginx() {
    sed -i "s|http {|& $(printf '%s_temp_path temp; ' client_body proxy fastcgi uwsgi scgi)|" \
        "$work/nginx.conf"
    nginx -p "$work" -c "$work/nginx.conf" -e stderr \
        -g 'daemon off; master_process off; pid nginx.pid;' &
    children+=($!)
}

# call PATH [CURL_FLAGS] asks `url`, and fails unless the answer is a 2xx.
call() {
    curl --silent --show-error --fail-with-body --max-time 90 "$url$1" "${@:2}"
}

# start_match GAME sets `match`, a path, and `sides`, the headers of its two new players.
start_match() {
    local side
    sides=()
    for side in 0 1; do
        sides[side]="Authorization: Bearer $(call /v1/players -X POST | jq -er .token)"
    done
    match=/v1/matches/$(call /v1/matches -H "${sides[0]}" -d "game=$1&side=x" |
        jq -er .id)
    call "$match/join" -H "${sides[1]}" -X POST >/dev/null
}

# play_match GAME plays a new match to its end, always taking the first legal move.
play_match() {
    local answer ply first='"legal_moves":\["([^"]+)"'
    start_match "$1"
    answer=$(call "$match")
    for ((ply = 0; ply < 1000; ply++)); do
        [[ $answer =~ $first ]] || break
        answer=$(call "$match/moves" -H "${sides[ply % 2]}" -d "ply=$ply" \
            --data-urlencode "move=${BASH_REMATCH[1]}")
    done
    expect "the match" "$(jq -r '"\(.status) at \(.ply)"' <<<"$answer")" "finished at $ply"
}

# serves_a_match BINARY
serves_a_match() {
    local db
    db=$(mktemp -p "$work")
    start_server "$1" serve --listen 127.0.0.1:0 --db "$db"
    play_match ultimate
    call / | grep -i '<html' >/dev/null
    stop_server
    "$1" verify --db "$db"
}
