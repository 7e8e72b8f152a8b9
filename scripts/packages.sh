# shellcheck shell=bash
# Part of ./run: what each job needs from Debian and npm, and installing what is missing.
#
# A need is "DEBIAN_PACKAGE KIND NAME". It is met when NAME is found, however it was installed. KIND
# says how to look for it: see `has`.

need_compiler() {
    provide \
        "gcc command cc" \
        "libc6-dev header stdio.h" \
        "cmake command cmake" \
        "ninja-build command ninja" \
        "pkg-config command pkg-config" \
        "python3 command python3" \
        "esbuild command esbuild" \
        "gzip command gzip" \
        "libarchive-dev module libarchive" \
        "libcsv-dev header csv.h" \
        "libcurl4-openssl-dev module libcurl" \
        "libicu-dev module icu-i18n" \
        "libjansson-dev module jansson" \
        "libmicrohttpd-dev module libmicrohttpd" \
        "libpq-dev module libpq" \
        "libqrencode-dev module libqrencode" \
        "libseccomp-dev module libseccomp" \
        "libsodium-dev module libsodium" \
        "libsqlite3-dev module sqlite3" \
        "libssl-dev module libcrypto" \
        "uthash-dev header uthash.h" \
        "zlib1g-dev module zlib"
}

need_criterion() {
    need_compiler
    provide "libcriterion-dev module criterion"
}

# What the tests of the real binary run beside it: the docs' examples, and the example bots.
need_test_tools() {
    provide \
        "bubblewrap command bwrap" \
        "curl command curl" \
        "jq command jq" \
        "sqlite3 command sqlite3" \
        "util-linux command setpriv"
}

need_postgresql() {
    provide \
        "postgresql postgresql initdb" \
        "postgresql-client command psql" \
        "util-linux command setpriv"
}

need_fonts() {
    provide "fontconfig command fc-list" "fonts-dejavu-core font DejaVuSans"
}

need_firefox() {
    need_fonts
    provide "firefox-esr command firefox-esr"
}

need_webkit() {
    need_fonts
    provide "webkit2gtk-driver command WebKitWebDriver" "xvfb command Xvfb"
}

need_chromium() {
    need_fonts
    provide "chromium command chromium"
    # These read back the QR codes of a printed page.
    provide "poppler-utils command pdftoppm" "zbar-tools command zbarimg"
    # It only makes the tests faster, and not every system packages it.
    [[ ${CI:-} != true ]] || provide "chromium-headless-shell command chromium-headless-shell"
}

# A real spreadsheet, to open the files that a teacher downloads.
need_office() {
    provide "libreoffice-calc-nogui spreadsheet libsclo.so"
}

# need_node_modules FOLDER
need_node_modules() {
    provide "nodejs command node" "npm command npm" "jq command jq"
    holding_lock "$root/$1/package-lock.json" install_node_modules "$1"
}

# holding_lock FILE COMMAND... Two runs may go side by side, and neither must use what the other has
# half installed.
holding_lock() {
    {
        flock 9
        "${@:2}" 9<&- # or a service that apt starts would keep the lock
    } 9<"$1"
}

install_node_modules() {
    ! has_node_modules "$root/$1" || return 0
    say "installing npm packages in $1/"
    (cd "$root/$1" && npm ci --loglevel=error >&2)
}

# Whether npm's own list of what it has installed has each package at the lock file's version.
has_node_modules() {
    jq --exit-status --slurpfile installed "$1/node_modules/.package-lock.json" '
        .packages | del(.[""]) | to_entries |
        all(.value.optional or .value.version == $installed[0].packages[.key].version)
    ' "$1/package-lock.json" >/dev/null 2>&1
}

has() {
    case $1 in
    command) command -v "$2" ;;
    module) pkg-config --exists "$2" ;;
    header) cc -E -include "$2" - </dev/null ;;
    postgresql) command -v "$2" || compgen -G "/usr/lib/postgresql/*/bin/$2" ;;
    font) [[ $(fc-list "$2") ]] ;;
    spreadsheet) [[ -f $(dirname "$(realpath "$(command -v soffice)")")/$2 ]] ;;
    runtime) compgen -G "$(clang -print-runtime-dir)/libclang_rt.$2*" ;;
    esac >/dev/null 2>&1
}

# provide NEED... installs the packages of those that are not met.
provide() {
    holding_lock "$root/scripts/packages.sh" install_missing "$@"
}

install_missing() {
    local need package kind name missing=()
    for need; do
        read -r package kind name <<<"$need"
        has "$kind" "$name" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    has command apt-get ||
        die "install your system's equivalents of these Debian packages: ${missing[*]}"
    ((EUID == 0)) || has command sudo ||
        die "ask an administrator to run: apt-get install ${missing[*]}"
    say "installing missing packages as root: ${missing[*]}"
    refresh_package_lists
    if [[ " ${missing[*]} " == *" postgresql "* ]]; then
        install_without_cluster "${missing[@]}"
    else
        install_packages "${missing[@]}"
    fi
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

lists_are_fresh=false

refresh_package_lists() {
    ! $lists_are_fresh || return 0
    as_root apt-get update -qq >&2 || say "could not refresh every package list; going on"
    lists_are_fresh=true
}

install_packages() {
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "$@" >&2
}

# Debian would make a PostgreSQL cluster and keep it running, but the tests start their own.
install_without_cluster() {
    local settings=/etc/postgresql-common/createcluster.d/morpion-tests.conf status=0
    install_packages postgresql-common
    as_root install -D -m 644 /dev/null "$settings"
    echo 'create_main_cluster = false' | as_root tee "$settings" >/dev/null
    install_packages "$@" || status=$?
    as_root rm "$settings"
    return "$status"
}

# borrow DEBIAN_PACKAGE COMMAND puts the command on PATH. Installing would start a service.
borrow() {
    local tools=$root/build-tools
    PATH+=:/usr/sbin:$tools/usr/bin:$tools/usr/sbin
    ! has command "$2" || return 0
    has command apt-get || die "install $2"
    say "unpacking $1 in build-tools/"
    mkdir -p "$tools"
    (
        cd "$tools"
        apt-get download -qq "$1" 2>/dev/null || { apt-get update -qq && apt-get download -qq "$1"; }
        dpkg-deb --extract "$1"_*.deb .
        rm "$1"_*.deb
    ) >&2
}
