#!/usr/bin/env bash
# Usage: newcomer.sh [SUITE...]. Does what the README says, on a machine that has none of what the
# project needs: ./run, the first match, a whole match of each game, and ./run test.
# shellcheck source=tests/deploy/common.sh
. "$(dirname "$0")/common.sh"

patience_s=900 start_server "$root/run" --listen 127.0.0.1:0
# The README's match takes these two, which the server does not.
apt-get install -y -qq --no-install-recommends curl jq >/dev/null 2>&1
sed -n '/^<!-- tested: first-match/,/^```$/p' "$root/README.md" | sed '1,2d;$d' |
    sed "s|http://127.0.0.1:8080|$url|" >"$work/first-match.sh"
grep -qF "$url" "$work/first-match.sh" || fail "the README's match calls another server"
bash -e -o pipefail "$work/first-match.sh" | grep wins
for game in ultimate tempest; do
    play_match "$game"
    call "$match?format=text" | tail -n 1
done
stop_server
"$root/build/morpion" verify --db "$work/morpion.db"

echo "Debian $(</etc/debian_version), libmicrohttpd $(pkg-config --modversion libmicrohttpd)"
"$root/run" test "$@" 2>"$work/test.log" ||
    fail "$(sed -n '/^run: building/,$p' "$work/test.log" | tail -n 60)"
