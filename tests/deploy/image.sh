#!/usr/bin/env bash
# Usage, as root: image.sh ROOT_FILE_SYSTEM, which `debootstrap --variant=minbase bookworm` makes.
# Builds docker/Dockerfile on it and plays a match, with neither Docker nor an image registry.
# shellcheck source=tests/deploy/common.sh
. "$(dirname "$0")/common.sh"

export BUILDAH_ISOLATION=chroot BUILDAH_FORMAT=docker
buildah=(buildah --storage-driver vfs --root "$work/images" --runroot "$work/run")

base=$("${buildah[@]}" from scratch)
"${buildah[@]}" add --quiet "$base" "${1:?name a root file system}" /
"${buildah[@]}" commit --quiet --rm "$base" localhost/base
"${buildah[@]}" build --pull-never --build-arg BASE=localhost/base --tag localhost/morpion \
    --file "$root/docker/Dockerfile" "$root"

setting() {
    "${buildah[@]}" inspect --type image localhost/morpion | jq -r ".Docker.config | $1"
}

container=$("${buildah[@]}" from --pull-never localhost/morpion)
# A chroot shares the machine's network, so the server is kept to loopback.
inside=("${buildah[@]}" run --env "MORPION_LISTEN=127.0.0.1:$(free_port)" "$container" --)
mapfile -t command < <(setting '.Entrypoint + .Cmd | .[]')
health=$(setting '.Healthcheck.Test[1]')

expect "the user" "$("${inside[@]}" id -u)" 10001
! "${inside[@]}" sh -c "$health" 2>/dev/null || fail "the health check passes without a server"
# buildah would not pass a signal on, so the server's own process is noted.
start_server "${inside[@]}" sh -c 'echo $$ >pid; exec "$@"' sh "${command[@]}"
children+=("$("${inside[@]}" cat pid)")
"${inside[@]}" sh -c "$health"
play_match ultimate
"${inside[@]}" morpion backup --to backup.db
kill "${children[-1]}"
wait "$server"
"${inside[@]}" morpion verify --db backup.db
"${inside[@]}" morpion verify --db "$(setting '.Volumes | keys[0]')/morpion.db"
echo "the image plays a match"
