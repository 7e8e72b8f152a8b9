# shellcheck shell=bash
# Part of ./run: running suites, and counting their tests.
#
# CTest knows every suite and the program that runs it (tests/CMakeLists.txt). The suites run one
# after another, and each runs several of its tests at once. A suite's output is shown only if it
# fails.

# This only ends a suite that hangs.
suite_patience_s=1800

# run_tests [SUITE...]
run_tests() {
    local suites=("$@")
    configure_tests
    if (($# == 0)); then
        read -ra suites < <(list_suites "$root/build" --label-exclude slow)
        # With the benchmarks and tools, which no suite runs but which must compile.
        build "$root/build" all
    fi
    run_suites "$root/build" "${suites[@]}"
}

# run_suites DIRECTORY SUITE... sets up only what those need.
run_suites() {
    local directory=$1 known suite targets=()
    shift
    known=$(list_suites "$directory")
    for suite; do
        [[ " $known " == *" $suite "* ]] || die "there is no suite $suite, only: $known"
        targets+=("test_${suite%%_*}") # as server_on_postgresql is the program of server
    done
    begin_tests
    for suite; do prepare_suite "$suite"; done
    build "$directory" "${targets[@]}"
    for suite; do run_suite "$directory" "$suite"; done
    end_tests
}

# list_suites DIRECTORY [CTEST_FILTER...] prints their names on one line.
list_suites() {
    ctest --test-dir "$1" --show-only "${@:2}" | sed -n 's/^ *Test *#[0-9]*: //p' | sort | xargs
}

prepare_suite() {
    case $1 in server* | arena | building | cluster | promises | web | web_*) need_test_tools ;; esac
    case $1 in *_on_postgresql | cluster | promises | simulation) start_postgresql ;; esac
    case $1 in promises | simulation | web* | firefox) need_node_modules tests/web ;; esac
    case $1 in web | web_*) need_chromium ;; esac
    case $1 in firefox) need_firefox ;; esac
    case $1 in webkit) need_webkit ;; esac
    case $1 in web) need_office ;; esac
}

# run_suite DIRECTORY SUITE
run_suite() {
    local status=0 good bad
    suite_began=$SECONDS
    # Many tests wait more than they compute, so two of them share each core.
    CRITERION_JOBS=${CRITERION_JOBS:-$((2 * $(nproc)))} TMPDIR=$scratch \
        ctest --test-dir "$1" --tests-regex "^$2\$" --timeout "$suite_patience_s" --verbose \
        >"$scratch/output" 2>&1 || status=$?
    # Criterion's summary, or else Node's. A suite with neither counts as one test.
    read -r good bad < <(awk -v good=$((status == 0)) '
        /Synthesis: .*Passing: / { sub(/.*Passing: /, ""); good = $1; bad = $4 }
        /^[0-9]+: # pass / { good = $4 }
        /^[0-9]+: # (fail|cancelled) / { bad += $4 }
        END { print good + 0, bad + 0 }' "$scratch/output")
    tally "$2" "$status" "$good" "$bad"
    sed -n 's/^[0-9]*: skipped: /skipped: /p' "$scratch/output" | sort | uniq -c
}

# tally SUITE EXIT_STATUS GOOD BAD adds a suite's results to `passed` and `failed`.
tally() {
    local status=$2 good=$3 bad=$4
    # A suite also fails by crashing or leaking between its tests, or by running none.
    if ((bad == 0 && (status != 0 || good == 0))); then
        bad=1
    fi
    ((bad == 0)) || cat "$scratch/output"
    printf '%s: %d of %d, in %d s\n' "$1" "$good" $((good + bad)) $((SECONDS - suite_began))
    passed=$((passed + good)) failed=$((failed + bad))
}

# Tests end processes and never the machine, so they could not tell whether a file has reached a
# disk. Memory is much quicker, if there is a gigabyte of it in which programs may run.
scratch_place() {
    local free_bytes options
    read -r free_bytes options < <(findmnt --noheadings --bytes --output AVAIL,OPTIONS /dev/shm)
    if [[ ! ${TMPDIR:-} && $free_bytes -gt 1000000000 && $options != *noexec* ]]; then
        echo /dev/shm
    else
        echo "${TMPDIR:-/tmp}"
    fi
}

begin_tests() {
    passed=0 failed=0 postgresql_pid=
    # Tests that are killed cannot remove their own files.
    scratch=$(mktemp -d -p "$(scratch_place)")
    chmod 711 "$scratch" # PostgreSQL may run in it, as another user
    trap clean_up EXIT
    # No test needs these certificates, and Node would read them at each start.
    unset NODE_EXTRA_CA_CERTS
}

end_tests() {
    echo "$passed passed, $failed failed"
    ((passed > 0 && failed == 0))
}

clean_up() {
    if [[ $postgresql_pid ]] && kill -QUIT "$postgresql_pid" 2>/dev/null; then
        wait "$postgresql_pid" || true
    fi
    rm -rf "$scratch"
}

# Starts a PostgreSQL that only the tests know of, unless it runs already, and exports its URL.
start_postgresql() {
    local port password log=$scratch/postgresql.log
    [[ ! $postgresql_pid ]] || return 0
    need_postgresql
    read -r port password < <(python3 -c 'import secrets, socket
print(socket.create_server(("127.0.0.1", 0)).getsockname()[1], secrets.token_hex(16))')
    : >"$log"
    PGPASSWORD=$password "$root/tests/support/postgres.sh" "$scratch/postgresql" "$port" \
        >>"$log" 2>&1 &
    postgresql_pid=$!
    until grep -q 'ready to accept connections' "$log"; do
        kill -0 "$postgresql_pid" 2>/dev/null || die "PostgreSQL does not start: $(<"$log")"
        sleep 0.1
    done
    export TEST_POSTGRESQL_URL=postgresql://morpion:$password@127.0.0.1:$port/postgres
}

# simulate [SEED] [SECONDS] [--keep-going]
simulate() {
    configure_tests
    begin_tests
    prepare_suite simulation
    build "$root/build" test_simulation
    MORPION_BINARY=${MORPION_BINARY:-$root/build/morpion} TMPDIR=$scratch \
        node "$root/tests/simulation/main.js" "$@"
}

# record_release COMMIT
record_release() {
    local name source
    need_compiler
    need_node_modules tests/web
    provide "git command git"
    name=$(git -C "$root" rev-parse --short --verify "$1^{commit}")
    begin_tests
    start_postgresql
    source=$scratch/source
    git -C "$root" archive --prefix=source/ "$name" | tar --extract -C "$scratch"
    cmake -S "$source" -B "$source/build" -G Ninja >/dev/null
    build "$source/build" morpion
    node "$root/tests/web/promises/record.js" "$name" "$source" "$source/build/morpion"
    say "recorded in tests/released/$name/"
}
