#!/usr/bin/env bash
# Usage: fuzz.sh BUILD_DIRECTORY SECONDS TARGET. What it learns and finds stays in that directory.
set -euo pipefail

build=$1 seconds=$2 target=$3
corpus=$build/corpus/$target log=$build/$target.log count=0
mkdir -p "$corpus"
# One seed a line, with printf's escapes.
while IFS= read -r seed; do
    count=$((count + 1))
    printf %b "$seed" >"$corpus/seed-$count"
done <"$(dirname "$0")/seeds/$target.txt"

if ! "$build/fuzz_$target" -max_total_time="$seconds" -max_len=512 -timeout=20 \
    -artifact_prefix="$build/$target-" "$corpus" >"$log" 2>&1; then
    tail -n 60 "$log"
    exit 1
fi
echo "$target: $(tail -n 1 "$log")"
