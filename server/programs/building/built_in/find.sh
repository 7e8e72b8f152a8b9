#!/bin/sh
# Usage: find.sh PROGRAM. Prints where it really is, and then what else it needs to read.
# A toolchain is asked only if it may be a shim, since starting one takes a while.
set -eu

on_path() {
    found=$(command -v "$1")
    readlink -f "$found"
}

case $1 in
gcc | g++)
    # The system's own: one elsewhere is often ccache, and has its parts in several places.
    tool=$(PATH=/usr/local/bin:/usr/bin command -v "$1")
    readlink -f "$tool"
    ;;
java)
    tool=$(on_path java)
    home=${tool%/bin/java}
    [ -f "$home/release" ] ||
        home=$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p')
    [ -x "$home/bin/javac" ]
    [ -f "$home/lib/modules" ] # which Java 8 lacks, as it does some of our flags
    printf '%s\n' "$home/bin/java" "$home/bin/javac" "$home/lib" "$home/conf" "$home/release"
    ;;
node)
    tool=$(on_path node)
    version=$(node --version | tr -d v)
    [ "${version%%.*}" -ge 16 ]
    case $tool in
    /usr/bin/node | /usr/bin/nodejs) echo "$tool" ;;
    *) node -p '[process.execPath, ...process.report.getReport().sharedObjects].join("\n")' ;;
    esac
    ;;
rustc)
    # Without this, rustup would download a toolchain if it had none.
    home=$(RUSTUP_AUTO_INSTALL=0 rustc --print sysroot)
    printf '%s\n' "$home/bin/rustc" "$home/lib/rustlib" "$home"/lib/librustc* "$home"/lib/libstd* \
        "$home"/lib/libLLVM*
    ;;
esac
