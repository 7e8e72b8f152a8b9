#!/usr/bin/env bash
# A program that always plays its first legal move, unless told to misbehave on its third turn.
# Usage: scripted.sh codingame|json good|chatty|slow|hanging|crashing|illegal
protocol=$1 manner=$2

read_turn() {
    local line count
    IFS= read -r line || return
    if [[ $protocol == json ]]; then
        [[ $line =~ \"legal_moves\":\[\"([^\"]+) ]] && move=${BASH_REMATCH[1]}
    else
        read -r count && read -r move
        while ((--count > 0)); do read -r line; done
    fi
}

for ((turn = 1; ; turn++)); do
    read_turn || exit 0
    case $manner:$turn in
    chatty:*)
        printf 'thinking %0999d\n' "$turn" >&2
        printf '\n  %s good luck %09999d\r\n' "$move" "$turn"
        continue
        ;;
    slow:3) sleep 1.5 ;;
    hanging:3) sleep 100 ;;
    crashing:3) exit 7 ;;
    illegal:3) move=${first/#[a-z]*/z9} ;;
    esac
    first=${first:-$move}
    echo "$move"
done
