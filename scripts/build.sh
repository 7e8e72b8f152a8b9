# shellcheck shell=bash
# Part of ./run: configuring, building and serving.

# configure DIRECTORY [CMAKE_FLAG...]
configure() {
    local directory=$1 werror=OFF
    shift
    [[ ${CI:-} != true ]] || werror=ON
    # Unlike -G, the variable lets a directory that was made for another generator keep it.
    CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$directory" --log-level=WARNING \
        -DMORPION_WERROR=$werror "$@" >/dev/null
}

configure_tests() {
    need_criterion
    configure "$root/build" -DCMAKE_BUILD_TYPE=Release -DMORPION_TESTS=ON
}

# configure_sanitized DIRECTORY SANITIZERS
configure_sanitized() {
    need_criterion
    # -O1 compiles quickly and keeps assertions, yet is fast enough for the perft counts.
    configure "$1" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-O1 -DMORPION_TESTS=ON \
        -DMORPION_SANITIZE="$2"
}

# build DIRECTORY TARGET... Standard output is left to the server's `listening on` line.
build() {
    say "building in ${1#"$root"/}/"
    if [[ -t 2 ]]; then
        cmake --build "$1" --parallel "$(nproc)" --target "${@:2}" >&2
    else
        # Anywhere but on a terminal, Ninja's progress would take a line for each file.
        cmake --build "$1" --parallel "$(nproc)" --target "${@:2}" |
            sed -E '/^(\[[0-9]+\/[0-9]+\] |ninja: no work)/d' >&2
    fi
}

# serve [FLAG...]
serve() {
    need_compiler
    configure "$root/build" -DCMAKE_BUILD_TYPE=Release -DMORPION_TESTS=OFF
    build "$root/build" morpion
    exec "$root/build/morpion" serve "$@"
}
