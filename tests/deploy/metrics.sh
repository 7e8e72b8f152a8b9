#!/usr/bin/env bash
# Usage: metrics.sh BINARY. Has Prometheus's own tool check /metrics, when new and when used.
# shellcheck source=tests/deploy/common.sh
. "$(dirname "$0")/common.sh"

start_server "$1" serve --listen 127.0.0.1:0
call /metrics | promtool check metrics
play_match ultimate
call /nothing >/dev/null 2>&1 || true
call /metrics | tee "$work/metrics" | promtool check metrics
grep -qx 'morpion_matches_finished_total 1' "$work/metrics"
stop_server
