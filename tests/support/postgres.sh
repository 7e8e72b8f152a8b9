#!/usr/bin/env bash
# Becomes a private PostgreSQL on loopback, which ends with its parent at the latest.
# Usage: PGPASSWORD=SECRET postgres.sh DIRECTORY PORT
# The directory is made on first use. Under root, any user must be able to reach it.
set -euo pipefail
directory=$1 port=$2

# Debian keeps the server's programs off the PATH.
PATH=$PATH:$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)

# PostgreSQL refuses to run as root.
owner=()
((EUID != 0)) || owner=(--reuid nobody --regid "$(id -g nobody)" --clear-groups)

if [[ ! -d $directory ]]; then
    mkdir -m 700 "$directory"
    printf '%s\n' "$PGPASSWORD" >"$directory/password"
    ((EUID != 0)) || chown -R nobody "$directory"
    cd "$directory"
    # SCRAM is slow by design, and the tests connect thousands of times.
    setpriv "${owner[@]}" initdb --pgdata data --username morpion --pwfile password --auth md5 \
        --encoding UTF8 --no-locale --no-sync >&2
fi
cd "$directory"
# Tests end processes and never the machine, so they could not tell whether the disk was synced.
exec setpriv "${owner[@]}" --pdeathsig QUIT postgres -D data -h 127.0.0.1 -p "$port" -k '' \
    -c fsync=off -c max_connections=$((100 + 40 * $(nproc)))
