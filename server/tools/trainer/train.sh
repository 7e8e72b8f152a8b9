#!/usr/bin/env bash
# Rebuilds rules/engine/ultimate/weights.c from nothing. See docs/training.md.
set -euo pipefail
cd "$(dirname "$0")/../../.."

work=${1:-build-training}
trainer=$work/trainer
model=$work/model
samples=()

# Plays `count` samples at `nodes` a move, then fits for `steps` on the latest `window` generations.
generation() {
    local count=$1 nodes=$2 steps=$3 rate=$4 window=$5
    local number=$((${#samples[@]} + 1))
    samples+=("$work/samples-$number")
    printf 'generation %d: ' "$number"
    "$trainer" play "$model" "$work/samples-$number" "$count" "$nodes" "$number"
    "$trainer" fit "$model" "$steps" "$rate" "${samples[@]:number-window}"
}

cmake -B "$work" -DMORPION_TESTS=ON -DCMAKE_C_FLAGS=-march=native >/dev/null
cmake --build "$work" --target trainer >/dev/null

"$trainer" new "$model"
generation 1e5 500 1e6 0.003 1
for _ in 2 3 4 5 6; do generation 2e5 500 3e6 0.003 2; done
for _ in 7 8 9; do generation 5e5 1000 1e7 0.003 3; done
generation 4e5 2500 3.7e7 0.004 3

"$trainer" export "$model" >"$work/weights.c"
cp "$work/weights.c" rules/engine/ultimate/weights.c
