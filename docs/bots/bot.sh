#!/usr/bin/env bash
# A Morpion bot that accepts every invitation and plays random moves in any game.
set -uo pipefail

if (($# != 2)); then
    echo "Usage: $0 http://HOST:PORT TOKEN" >&2
    exit 2
fi
api=${1%/}/v1
token=$2
invitation_check_s=2

# A proxy cannot reach a server on this machine, and would see the token.
case $api in *://127.0.0.1[:/]* | *://localhost[:/]*) export no_proxy='*' ;; esac

# Reads a match, and prints one of its legal moves. Your own idea goes here.
choose_move() {
    jq -r --argjson dice "$RANDOM" '.legal_moves | .[$dice % length]'
}

# call PATH [CURL_FLAGS] puts the answer in `body`, and succeeds on a 2xx. It asks until the server
# answers, which is safe for every request that this bot makes.
call() {
    local path=$1 answer status
    shift
    while true; do
        answer=$(curl --silent --max-time 30 --write-out '%{http_code}' \
            --header "Authorization: Bearer $token" "$@" "$api$path") || answer=000
        body=${answer%???} status=${answer: -3}
        case $status in
        2??) return 0 ;;
        000 | 429 | 5??)
            echo "$path: the server is away or busy; trying again" >&2
            sleep 1
            ;;
        *)
            echo "$path: $body" >&2
            [[ $status != 401 ]] || exit 1
            return 1
            ;;
        esac
    done
}

accept_invitations() {
    local id
    call "/matches?invited=$name" || return
    for id in $(jq -r '.items[].id' <<<"$body"); do
        call "/matches/$id/join" --request POST
    done
}

play_a_turn() {
    local id ply move
    call "/me/turn?timeout_s=$invitation_check_s" && [[ -n $body ]] || return
    read -r id ply < <(jq -r '"\(.id) \(.ply)"' <<<"$body")
    move=$(choose_move <<<"$body")
    # With `ply`, a move that is sent twice is played once.
    call "/matches/$id/moves" --data-urlencode "move=$move" --data "ply=$ply"
}

call /me || exit 1
name=$(jq -r '.name | @uri' <<<"$body")
next_check=0
while true; do
    if ((SECONDS >= next_check)); then
        accept_invitations
        next_check=$((SECONDS + invitation_check_s))
    fi
    play_a_turn
done
