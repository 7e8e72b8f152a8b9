#!/usr/bin/env bash
# Plays each level against the one below, and prints the figures of the table in docs/computer.md.
set -euo pipefail

if (($# < 2)) || [[ $1 == --help ]]; then
    echo "Usage: ladder.sh MORPION GAME [LEVEL]..." >&2
    exit 2
fi
morpion=$1 game=$2
shift 2
(($#)) || set -- {1..8}

# The slow levels get fewer games.
games=(0 1000 1000 1000 1000 400 400 100 24)

for level; do
    below=level:$((level - 1))
    ((level > 1)) || below=random
    # A game of Tempest that stalls would keep the top level busy for five minutes.
    [[ $game == tempest && $level == 8 ]] && options=(--options max_plies=120) || options=()
    "$morpion" arena --game "$game" --games "${games[level]}" --opening 0 --cpu-time --jobs all \
        "${options[@]}" "level:$level" "$below" |
        awk -v level="$level" '
            NR == 1 { printf "| %s | %s ± %s | %s |", level, $4, $6, $8 }
            NR == 2 { printf " %s | %s |", $2, $7 }
            NR == 4 { printf " %s | %s |", $2, $6 }
            NR == 5 { printf " %s ± %s |\n", $6, $8 }'
done
