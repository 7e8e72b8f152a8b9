#!/usr/bin/env bash
# Usage, as root in the project's folder: debian.sh RELEASE [SUITE...]
# Makes a minimal Debian, copies in the files named on standard input (each followed by a NUL), and
# runs newcomer.sh there.
set -euo pipefail

system=$(mktemp -d -p "${TMPDIR:-/var/tmp}" morpion-debian-XXXXXX)
trap 'rm -rf --one-file-system "$system"' EXIT
chmod 755 "$system"

# Mounts and processes last only as long as the command, even if it is killed.
apart() {
    unshare --mount --pid --fork --kill-child "$@"
}

mkdir "$system/morpion"
# npm's packages come along, so that only Debian's are fetched from inside.
tar --create --null --files-from - tests/web/node_modules | tar --extract -C "$system/morpion"

echo "making a minimal Debian $1" >&2
log=$(apart --mount-proc debootstrap --variant=minbase "$1" "$system" 2>&1 </dev/null) ||
    { echo "$log" >&2 && exit 1; }
cp /etc/hosts "$system/etc/"
# No package may start a service, and nothing here is worth waiting for the disk.
printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$system/usr/sbin/policy-rc.d"
echo force-unsafe-io >"$system/etc/dpkg/dpkg.cfg.d/scratch"

# The kernel is the host's, and a package would apply its own settings to it as it is installed.
# The tests' bubblewrap cannot start in a mere chroot, nor without one /proc that is left whole.
# shellcheck disable=SC2016
apart sh -ec 'mount --bind "$0" "$0"; cd "$0"
    mount --rbind /dev dev; mount -t proc proc mnt; mount -t proc proc proc
    mount --bind -o ro proc/sys proc/sys
    mount --move . /; exec chroot . "$@"' \
    "$system" env -i -C /morpion PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root CI="${CI:-}" \
    ${CRITERION_TEST_PATTERN:+"CRITERION_TEST_PATTERN=$CRITERION_TEST_PATTERN"} \
    ${http_proxy:+"http_proxy=$http_proxy"} tests/deploy/newcomer.sh "${@:2}" </dev/null
