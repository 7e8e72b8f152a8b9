# shellcheck shell=bash
# Part of ./run: the linters and type checkers. Each is a function called lint_NAME.

# The quickest first.
linters=(clang-format shellcheck flake8 mypy eslint tsc redocly clang-tidy)
node_tools=tests/web/node_modules/.bin

# lint [LINTER...]
lint() {
    local linter faulty=()
    local -A pids
    (($#)) || set -- "${linters[@]}"
    provide "git command git"
    cd "$root"
    for linter; do
        [[ " ${linters[*]} " == *" $linter "* ]] ||
            die "there is no linter $linter, only: ${linters[*]}"
        is_from_npm "$linter" || provide "$linter command $linter"
    done
    if [[ " $* " =~ \ (tsc|redocly|clang-tidy)\  ]]; then configure_lint; fi
    # Most of them use one core, so they run side by side, and report in their order. Debian's get
    # to work while npm fetches the others.
    mkdir -p build-lint
    for linter; do is_from_npm "$linter" || start_linter "$linter"; done
    for linter; do
        is_from_npm "$linter" || continue
        need_node_modules tests/web
        start_linter "$linter"
    done
    for linter; do
        say "$linter"
        wait "${pids[$linter]}" || faulty+=("$linter")
        cat "build-lint/$linter.log"
    done
    ((${#faulty[@]} == 0)) || die "problems were found by: ${faulty[*]}"
    say "lint found nothing"
}

is_from_npm() {
    [[ $1 =~ ^(eslint|tsc|redocly)$ ]]
}

# start_linter LINTER puts its process in `pids`.
start_linter() {
    (
        trap - INT # else a job in the background ignores Ctrl-C
        "lint_${1//-/_}" >"build-lint/$1.log" 2>&1
    ) &
    pids[$1]=$!
}

lint_clang_format() {
    source_files '*.c' '*.h' | xargs -0 clang-format --dry-run --Werror
}

lint_shellcheck() {
    # The files of scripts/ share variables, so they are checked as parts of ./run.
    source_files run .ci/run '*.sh' ':!scripts' |
        xargs -0 shellcheck --external-sources --check-sourced
}

lint_flake8() {
    source_files '*.py' | xargs -0 flake8 --max-line-length 100
}

lint_mypy() {
    source_files '*.py' | xargs -0 mypy --strict --no-error-summary --cache-dir build-lint/mypy
}

lint_eslint() {
    source_files '*.js' '*.mjs' '*.cjs' |
        xargs -0 "$node_tools/eslint" --config tests/web/eslint.config.js --max-warnings 0
}

lint_tsc() {
    # The page's types of the API come from its description.
    "$node_tools/openapi-typescript" build-lint/generated/openapi.json \
        -o build-lint/generated/api.d.ts >/dev/null &&
        "$node_tools/tsc" --project tests/web
}

lint_redocly() {
    REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true "$node_tools/redocly" lint \
        --config tests/web/redocly.yaml --format stylish build-lint/generated/openapi.json
}

lint_clang_tidy() {
    # The analyzer is a sixth quicker if malloc takes huge pages, and keeps what it has taken.
    local malloc=glibc.malloc
    local -x GLIBC_TUNABLES=$malloc.hugetlb=1:$malloc.top_pad=16000000:$malloc.tcache_count=2000
    # Without carets, clang does not count aloud the warnings that it hides in system headers.
    source_files '*.c' | xargs -0 -n 1 -P "$(nproc)" \
        clang-tidy -p build-lint --quiet --extra-arg=-fno-caret-diagnostics
}

# Writes the generated files, and how each C file is compiled. It is a build for debugging, so that
# clang-tidy reads the assertions too.
configure_lint() {
    need_criterion
    configure build-lint -DCMAKE_BUILD_TYPE=Debug -DMORPION_TESTS=ON
}

# Prints the project's files that match the patterns, committed or not, each followed by a NUL.
project_files() {
    local file
    git ls-files -z --cached --others --exclude-standard -- "$@" | while read -r -d '' file; do
        [[ ! -f $file ]] || printf '%s\0' "$file"
    done
}

# The same, without what a release left, which is never edited.
source_files() {
    project_files "$@" ':!tests/released'
}
