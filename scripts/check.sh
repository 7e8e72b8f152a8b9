# shellcheck shell=bash
# Part of ./run: the checks that are too slow for CI.

check() {
    local failures=()
    export CI=true
    check_step fuzz
    check_step simulate
    check_step test firefox webkit
    check_step test server_at_full_size web_at_full_size
    check_step test server_on_postgresql
    check_step sanitize address,undefined
    check_step sanitize thread
    check_step test-deploy
    # Other versions of the libraries mean nothing to these three groups, which are slow.
    CRITERION_TEST_PATTERN='!(arena|contest_guide|lab)/*' \
        check_step test-debian trixie http server db_on_postgresql
    ((${#failures[@]} == 0)) || die "these failed:$(printf '\n  ./run %s' "${failures[@]}")"
    say "every check passed"
}

# A step that fails does not keep the others from running.
check_step() {
    local began=$SECONDS verdict=passed
    echo "== ./run $*"
    if ! "$root/run" "$@"; then
        verdict=FAILED
        failures+=("$*")
    fi
    echo "== $verdict in $((SECONDS - began)) s"
}

# The groups in which threads meet. CRITERION_TEST_PATTERN='*' runs all under ThreadSanitizer.
threaded_groups=(
    races waiting_races waiter_lifetimes long_polls turns match_events player_events clocks
    matchmaking rematches removal full_disk computer analysis swiss classroom export_streams
    consistency waking story roster_limits tournament_events cut_off tournament_cut_off ladder
    recognition slips stages handing_in host_tasks host_leases cluster_hosts
    host_faults host_trials host_class
)

# sanitize SANITIZERS [SUITE...]
sanitize() {
    local directory=$root/build-${1//,/-} suites=("${@:2}") groups
    # On PostgreSQL the HTTP suite is slow, and adds little here to the cluster's.
    local filters=(--label-exclude slow --exclude-regex '^(layout|promises|simulation|web)$')
    configure_sanitized "$directory" "$1"
    if [[ $1 == thread ]]; then
        # Criterion cannot run under ThreadSanitizer, which leaves the suites that drive the binary.
        filters=(--label-regex black_box)
        groups=$(IFS='|' && echo "${threaded_groups[*]}")
        export CRITERION_TEST_PATTERN=${CRITERION_TEST_PATTERN:-"@($groups)/*"}
    fi
    ((${#suites[@]})) || read -ra suites < <(list_suites "$directory" "${filters[@]}")
    # Criterion overlooks a leaking test's exit status, but not an abort.
    export ASAN_OPTIONS=abort_on_error=1:detect_leaks=1 UBSAN_OPTIONS=print_stacktrace=1
    export TSAN_OPTIONS=halt_on_error=1:suppressions=$root/tests/support/thread_sanitizer.supp
    run_suites "$directory" "${suites[@]}"
}

# fuzz SECONDS
fuzz() {
    local directory=$root/build-fuzz
    need_criterion
    provide "clang command clang" "libclang-rt-dev runtime fuzzer"
    configure "$directory" -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Debug -DMORPION_TESTS=ON \
        -DMORPION_SANITIZE=fuzzer-no-link,address,undefined
    build "$directory" fuzzers
    basename -s .c "$root"/tests/fuzz/targets/*.c |
        xargs -n 1 -P "$(nproc)" "$root/tests/fuzz/fuzz.sh" "$directory" "$1"
}

test_deploy() {
    local script status
    configure_tests
    need_test_tools
    provide \
        "dpkg-dev command dpkg-shlibdeps" \
        "file command file" \
        "git command git" \
        "openssl command openssl" \
        "systemd command systemd-analyze"
    borrow nginx nginx
    borrow prometheus promtool
    build "$root/build" morpion morpion_next
    begin_tests
    start_postgresql
    for script in package nginx balancer metrics; do
        status=0 suite_began=$SECONDS
        timeout 600 "$root/tests/deploy/$script.sh" "$root/build/morpion" >"$scratch/output" 2>&1 ||
            status=$?
        tally "$script" "$status" $((status == 0)) 0
    done
    end_tests
}

# test_debian RELEASE [SUITE...]
test_debian() {
    ((EUID == 0)) || die "a clean Debian is made and entered as root: sudo ./run test-debian $*"
    PATH+=:/usr/sbin
    provide "git command git" "debootstrap command debootstrap" "util-linux command unshare"
    need_node_modules tests/web
    cd "$root"
    project_files | tests/deploy/debian.sh "$@"
}
