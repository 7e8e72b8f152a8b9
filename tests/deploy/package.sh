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
sed "s|^ExecStart=|&$work/unpacked/usr/bin/|" unpacked/usr/lib/systemd/system/morpion.service \
    >morpion.service
systemd-analyze verify ./morpion.service 2>complaints || fail "$(cat complaints)"
! grep morpion complaints || fail "systemd has complaints about the unit"
systemd-analyze security --offline=true --threshold=20 ./morpion.service | tail -n 1
