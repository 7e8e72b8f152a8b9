# shellcheck shell=bash
# Part of ./run: the benchmarks and the soak.

# bench [ARGUMENT...]
bench() {
    configure_tests
    need_test_tools
    need_node_modules tests/bench/boardgame
    need_node_modules tests/web
    provide "chromium command chromium"
    build "$root/build" speed
    begin_tests
    start_postgresql
    "$root/build/speed" "$@"
}

# soak SECONDS
soak() {
    local directory=$root/build-address-undefined
    configure_sanitized "$directory" address,undefined
    need_test_tools
    build "$directory" speed
    exec python3 -B "$root/tests/soak/soak.py" "$directory" "$1"
}
