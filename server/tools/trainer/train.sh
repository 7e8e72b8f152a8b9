#!/usr/bin/env bash
# train.sh GAME rebuilds rules/engine/GAME/weights.c from nothing. Run again, it goes on after the
# last generation that it finished. See docs/training.md.
set -euo pipefail
cd "$(dirname "$0")/../../.."

game=${1:-}
[[ $game == ultimate || $game == tempest ]] || {
    echo 'usage: train.sh ultimate|tempest' >&2
    exit 2
}
work=build-training-$game
trainer=$work/trainer_$game
model=$work/model
samples=()

# Plays `count` samples at `nodes` a move, then fits for `steps` on the latest `window` generations.
# There are two halves on any machine, so that the weights do not depend on its cores.
generation() {
    local count=$1 nodes=$2 steps=$3 rate=$4 window=$5 half seed players=()
    local number=$((${#samples[@]} / 2 + 1))
    samples+=("$work/samples-$number"-{1,2})
    ((number > finished)) || return 0
    printf 'generation %d, at %d s: ' "$number" "$SECONDS"
    for half in 1 2; do
        seed=$((2 * (number - 1) + half))
        "$trainer" play "$model" "$work/samples-$number-$half" $((count / 2)) "$nodes" "$seed" &
        players+=($!)
    done
    wait "${players[0]}"
    wait "${players[1]}"
    "$trainer" fit "$model" "$steps" "$rate" "${samples[@]: -2*window}"
    echo "$number" >"$work/finished"
}

cmake -B "$work" -DMORPION_TESTS=ON -DCMAKE_C_FLAGS=-march=native \
    -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON >/dev/null
cmake --build "$work" --target "trainer_$game" --parallel >/dev/null

finished=$(cat "$work/finished" 2>/dev/null || echo 0)
((finished)) || "$trainer" new "$model"
generation 100000 500 1e6 0.003 1
for _ in 2 3 4 5 6; do generation 200000 500 3e6 0.003 2; done
for _ in 7 8 9; do generation 500000 700 1e7 0.003 3; done
if [[ $game == ultimate ]]; then
    for _ in 10 11; do generation 1500000 1000 4e7 0.003 3; done
    generation 2500000 1200 6e7 0.003 3
    generation 3000000 1500 8e7 0.003 3
    generation 3500000 1500 2.8e8 0.003 3
    generation 6000000 1500 4.2e8 0.002 4
else
    for _ in 10 11; do generation 1500000 1000 3e7 0.003 2; done
    generation 3000000 1000 1e8 0.003 3
fi

"$trainer" export "$model" >"$work/weights.c"
cp "$work/weights.c" "rules/engine/$game/weights.c"
