#!/usr/bin/env bash
# Builds the last commit from a clone, and tries the result as built, installed and packaged.
# shellcheck source=tests/deploy/common.sh
. "$(dirname "$0")/common.sh"

# links_the_library PREFIX
links_the_library() {
    local flags header
    PKG_CONFIG_LIBDIR=$(dirname "$(find "$1" -name morpion-rules.pc)")
    export PKG_CONFIG_LIBDIR
    read -ra flags < <(pkg-config --cflags morpion-rules)
    for header in $(cd "$1/include/morpion" && find rules -name '*.h'); do
        cc -std=c17 -Wall -Werror -fsyntax-only "${flags[@]}" -x c - <<<"#include <$header>"
    done
    read -ra flags < <(pkg-config --cflags --libs morpion-rules)
    cc -std=c17 -Wall -Werror outsider.c "${flags[@]}" -o outsider
    expect "the outside program's output" "$(./outsider)" $'ultimate: over\ntempest: over'
}

cd "$work"
cp "$root/tests/deploy/outsider.c" .
git -c safe.directory='*' clone --quiet --depth 1 "file://$root" source
cmake -S source -B build -G Ninja >/dev/null
cmake --build build --parallel "$(nproc)" >/dev/null
serves_a_match "$work/build/morpion"

cmake --install build --prefix "$work/installed" >/dev/null
cpack --config build/CPackConfig.cmake -B package >/dev/null
# Nothing that is installed may lean on these.
rm -rf source build

installed/bin/morpion --version
links_the_library "$work/installed"

dpkg-deb --extract package/*.deb unpacked
serves_a_match "$work/unpacked/usr/bin/morpion"
links_the_library "$work/unpacked/usr"

depends=$(dpkg-deb --field package/*.deb Depends)
for library in $(objdump -p unpacked/usr/bin/morpion | awk '$1 == "NEEDED" { print $2 }'); do
    dpkg-query --search "*/$library" | cut -d: -f1 | grep -wFf - <(echo "$depends") >/dev/null ||
        fail "no package of $library is among: $depends"
done

# The check wants the program to exist, and only warns of a setting that it does not know.
mkdir units
for unit in unpacked/usr/lib/systemd/system/*; do
    sed "s|^ExecStart=|&$work/unpacked/usr/bin/|" "$unit" >"units/${unit##*/}"
done
systemd-analyze verify units/morpion.service units/morpion-backup.{service,timer} 2>complaints ||
    fail "$(cat complaints)"
! grep morpion complaints || fail "systemd has complaints about the units"
for unit in units/morpion.service units/morpion-backup.service; do
    systemd-analyze security --offline=true --threshold=20 "$unit" | tail -n 1
done
systemctl --root "$work/unpacked" enable morpion
expect "the timer" "$(systemctl --root "$work/unpacked" is-enabled morpion-backup.timer)" enabled

# What follows runs as this user, with the system's folders moved into the unpacked package.
moved() {
    sed -E -e "s#([ =])/(etc|var|run|usr/share)/#\1$work/unpacked/\2/#g" "$@"
}

dpkg-deb --control package/*.deb control
moved -e 's/ -o morpion -g morpion//; s/^getent passwd morpion/true/' control/postinst >postinst
settings=unpacked/etc/morpion/morpion.env
sh postinst configure
admin=$(sed -n 's/^MORPION_ADMIN_TOKEN=//p' $settings)
[[ $admin =~ ^[0-9a-f]{48}$ ]] || fail "the admin token is \"$admin\""
expect "the settings' mode" "$(stat -c %a $settings)" 600
sh postinst configure
expect "the token after an upgrade" "$(sed -n 's/^MORPION_ADMIN_TOKEN=//p' $settings)" "$admin"

# command_of UNIT prints its command, with its environment, a word to a line.
command_of() {
    { echo env && moved "$1" | sed -n 's/^Environment=//p' && grep -v '^#' $settings &&
        sed -n 's/^ExecStart=//p' "$1"; } | xargs -n 1
}

printf '%s\n' MORPION_LISTEN=127.0.0.1:0 MORPION_KEEP=2 >>$settings
mapfile -t serve < <(command_of units/morpion.service)
mapfile -t back_up < <(command_of units/morpion-backup.service)
start_server "${serve[@]}"
play_match ultimate
for _ in 1 2 3; do
    "${back_up[@]}"
done
expect "the number of backups" "$(find unpacked/var/backups/morpion -type f | wc -l)" 2
call /metrics -H "Authorization: Bearer $admin" | grep -E '^morpion_backup_age_seconds [0-9]+$'
stop_server
