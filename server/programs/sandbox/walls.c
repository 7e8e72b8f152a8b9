#include "server/programs/sandbox/walls.h"

#include <glob.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>

#include "db/list.h"
#include "server/programs/sandbox/orders.h"

#define ADD(words, ...) add_all(words, (const char *const[]){__VA_ARGS__, NULL})
#define KEEPER_PATH "/keeper"

/* Debian reaches Java through /etc/alternatives, and keeps its settings beside that. */
static const char *const SYSTEM_PATHS[] = {
    "/usr", "/bin", "/sbin", "/lib*", "/etc/alternatives", "/etc/ld.so.cache", "/etc/java*", NULL};

static void add_all(Words *words, const char *const texts[]) {
    for (; *texts; texts++)
        *LIST_ADD(words) = memory_copy_text(*texts);
}

static void add_number(Words *words, int64_t number) {
    Buffer text = {0};
    buffer_integer(&text, number);
    *LIST_ADD(words) = text.data;
}

static void add_namespaces(Words *words) {
    ADD(words, "--unshare-all", "--unshare-user", "--hostname", "sandbox", "--as-pid-1",
        "--new-session", "--cap-drop", "ALL", "--info-fd");
    add_number(words, SLOT_NEWS);
    if (geteuid() == 0) {
        /* The walls are built as root, who alone may reach the folders. The keeper then changes. */
        ADD(words, "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID", "--userns-block-fd");
        add_number(words, SLOT_GO_ON);
        return;
    }
    ADD(words, "--uid");
    add_number(words, SANDBOX_USER);
    ADD(words, "--gid");
    add_number(words, SANDBOX_USER);
}

/* Left to itself, bubblewrap would make the way to it private to root. */
static void add_readable(Words *words, const char *path) {
    char *copy = memory_copy_text(path);
    ADD(words, "--dir", dirname(copy), "--ro-bind-try", path, path);
    free(copy);
}

static void add_system(Words *words) {
    glob_t found = {0};
    for (const char *const *pattern = SYSTEM_PATHS; *pattern; pattern++)
        glob(*pattern, pattern == SYSTEM_PATHS ? 0 : GLOB_APPEND, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        /* Most are links into /usr, and a link is made much faster than a mount. */
        char *path = found.gl_pathv[i], target[PATH_MAX] = "";
        if (readlink(path, target, sizeof target - 1) > 0 && !strncmp(target, "usr/", 4))
            ADD(words, "--symlink", target, path);
        else
            add_readable(words, path);
    }
    globfree(&found);
}

static void add_devices(Words *words) {
    ADD(words, "--dir", "/dev", "--dev-bind", "/dev/null", "/dev/null", "--dev-bind",
        "/dev/urandom", "/dev/urandom", "--symlink", "urandom", "/dev/random", "--symlink", "/tmp",
        "/dev/shm");
    /* It reads the same, but cannot be mapped, which would give memory that nothing counts. */
    ADD(words, "--dev-bind", "/dev/full", "/dev/zero");
    ADD(words, "--symlink", "/proc/self/fd", "/dev/fd", "--symlink", "fd/0", "/dev/stdin",
        "--symlink", "fd/1", "/dev/stdout", "--symlink", "fd/2", "/dev/stderr");
    ADD(words, "--proc", "/proc", "--remount-ro", "/proc");
}

/* A little larger than its bound, so that the keeper can see that passed. */
static void add_room(Words *words, const char *path, int size_mb) {
    ADD(words, "--perms", "0777", "--size");
    add_number(words, (size_mb + 1L) << 20);
    ADD(words, "--tmpfs", path);
}

static void add_file(Words *words, int slot, const char *path) {
    ADD(words, "--perms", "0555", "--file");
    add_number(words, slot);
    ADD(words, path);
}

static void add_variables(Words *words, char *const *variables) {
    ADD(words, "--clearenv", "--setenv", "PATH", "/usr/local/bin:/usr/bin:/bin", "--setenv", "HOME",
        "/tmp", "--setenv", "TMPDIR", "/tmp", "--setenv", "LANG", "C.UTF-8");
    for (; variables && *variables; variables++) {
        char *value = memory_copy_text(*variables), *name = strsep(&value, "=");
        ADD(words, "--setenv", name, value ? value : "");
        free(name);
    }
}

Words walls_describe(const Launch *launch, bool is_build) {
    const Bounds *bounds = &launch->bounds;
    Words words = {0};
    add_namespaces(&words);
    add_system(&words);
    add_devices(&words);
    add_room(&words, "/tmp", bounds->files_mb);
    for (char *const *path = launch->paths; path && *path; path++)
        add_readable(&words, *path);
    /* A build gets a copy, so that it never writes to a disk. */
    if (is_build)
        add_room(&words, SANDBOX_FOLDER, bounds->memory_mb + bounds->files_mb);
    else
        ADD(&words, "--ro-bind", launch->folder, SANDBOX_FOLDER);
    /* Libraries start a thread for each core that this file lists. */
    add_file(&words, SLOT_CORES, "/sys/devices/system/cpu/online");
    add_file(&words, SLOT_KEEPER, KEEPER_PATH);
    ADD(&words, "--remount-ro", "/", "--chdir", SANDBOX_FOLDER);
    add_variables(&words, launch->variables);
    ADD(&words, KEEPER_PATH);
    add_number(&words, bounds->memory_mb);
    add_number(&words, bounds->processes);
    add_number(&words, bounds->files_mb);
    ADD(&words, is_build ? "build" : "play");
    add_all(&words, (const char *const *)launch->words);
    *LIST_ADD(&words) = NULL;
    return words;
}

void walls_free(Words *words) {
    for (size_t i = 0; i < words->count; i++)
        free(words->items[i]);
    free(words->items);
}
