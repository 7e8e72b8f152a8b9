#include "server/programs/building/folders.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "common/memory.h"
#include "server/base/secrets.h"

#define WORKSHOP_PREFIX "morpion-builds-"

/* Deeper than any archive's path, and well within the limit on open files. */
enum { DEEPEST = 64, BLOCK_SIZE = 4096 };

static int open_folder(int parent, const char *name) {
    return openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static DIR *list_folder(int parent, const char *name) {
    int folder = open_folder(parent, name);
    DIR *list = folder < 0 ? NULL : fdopendir(folder);
    if (!list && folder >= 0)
        close(folder);
    return list;
}

static const char *next_name(DIR *list) {
    for (const struct dirent *entry; (entry = readdir(list));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            return entry->d_name;
    return NULL;
}

/* A folder that lies too deep is moved up into `top`, for a later pass. Says whether anything went.
 */
static bool remove_entry(int top, int parent, const char *name, int depth) {
    if (unlinkat(parent, name, 0) == 0)
        return true;
    if (errno != EISDIR)
        return false;
    fchmodat(parent, name, S_IRWXU, 0); /* it is no link, and nothing runs in it any more */
    if (depth == DEEPEST) {
        char new_name[RECORD_ID_SIZE];
        secret_new_id(new_name);
        return renameat(parent, name, top, new_name) == 0;
    }
    DIR *list = list_folder(parent, name);
    bool has_changed = false;
    for (const char *inner; list && (inner = next_name(list));)
        has_changed |= remove_entry(depth ? top : dirfd(list), dirfd(list), inner, depth + 1);
    if (list)
        closedir(list);
    return unlinkat(parent, name, AT_REMOVEDIR) == 0 || has_changed;
}

void folder_remove(const char *path) {
    while (remove_entry(-1, AT_FDCWD, path, 0))
        continue;
}

/* An empty file counts too, and so do the holes in a sparse one. */
static bool measure_entry(int parent, const char *name, int depth, int64_t *room) {
    struct stat entry;
    if (depth == DEEPEST || fstatat(parent, name, &entry, AT_SYMLINK_NOFOLLOW) != 0)
        return false;
    *room -= MAX(BLOCK_SIZE, MAX(entry.st_size, entry.st_blocks * S_BLKSIZE));
    if (!S_ISDIR(entry.st_mode))
        return *room >= 0;
    DIR *list = list_folder(parent, name);
    if (!list)
        return false;
    bool fits = *room >= 0;
    for (const char *inner; fits && (inner = next_name(list));)
        fits = measure_entry(dirfd(list), inner, depth + 1, room);
    closedir(list);
    return fits;
}

int64_t folder_measure(const char *path, int64_t most) {
    int64_t room = most;
    return measure_entry(AT_FDCWD, path, 0, &room) ? most - room : most + 1;
}

/* Modes are set afterwards because of the umask: the sandbox's user may be another than we. */
static bool make_parents(int folder, char *path) {
    for (char *slash = path; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        if (mkdirat(folder, path, 0755) == 0 ? fchmodat(folder, path, 0755, 0) != 0
                                             : errno != EEXIST) {
            *slash = '/';
            return false;
        }
    }
    return true;
}

static bool write_file(int folder, const File *file, mode_t mode) {
    if (!make_parents(folder, file->path))
        return false;
    int out = openat(folder, file->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (out < 0)
        return false;
    bool is_good = fchmod(out, mode) == 0;
    for (Span rest = file_bytes(file); is_good && rest.size;) {
        ssize_t size = write(out, rest.bytes, rest.size);
        is_good = size > 0;
        rest = span_skip(rest, is_good ? (size_t)size : 0);
    }
    return close(out) == 0 && is_good;
}

char *folder_make(const Workshop *workshop, const Files *files, bool are_executable) {
    Buffer path = {0};
    buffer_format(&path, "%s/XXXXXX", workshop->path);
    int folder = mkdtemp(path.data) ? open_folder(AT_FDCWD, path.data) : -1;
    bool is_good = folder >= 0 && fchmod(folder, 0755) == 0;
    for (size_t i = 0; is_good && i < files->count; i++)
        is_good = write_file(folder, &files->items[i], are_executable ? 0755 : 0644);
    int failure = errno;
    if (folder >= 0)
        close(folder);
    if (!is_good && folder >= 0)
        folder_remove(path.data);
    if (!is_good)
        buffer_free(&path);
    errno = failure;
    return path.data;
}

/* Gives a descriptor that holds the lock of a folder of our own that still exists, or -1. */
static int lock_folder(const char *path) {
    int folder = open_folder(AT_FDCWD, path);
    struct stat status;
    if (folder < 0 || (flock(folder, LOCK_EX | LOCK_NB) == 0 && lstat(path, &status) == 0 &&
                       status.st_uid == geteuid()))
        return folder;
    close(folder);
    return -1;
}

static void remove_leftovers(const char *temporary) {
    DIR *list = opendir(temporary);
    for (const char *name; list && (name = next_name(list));) {
        if (!span_starts_with(span_of(name), WORKSHOP_PREFIX) ||
            strlen(name) != strlen(WORKSHOP_PREFIX "XXXXXX"))
            continue;
        Buffer path = {0};
        buffer_format(&path, "%s/%s", temporary, name);
        Workshop leftover = {path.data, lock_folder(path.data)};
        if (leftover.lock >= 0)
            workshop_close(&leftover);
        else
            buffer_free(&path);
    }
    if (list)
        closedir(list);
}

/* Until it is locked, another that starts may take it for a leftover. Then we make another. */
static bool make_workshop(Workshop *workshop, const char *temporary) {
    for (int tries = 0; tries < 10; tries++) {
        Buffer path = {0};
        buffer_format(&path, "%s/" WORKSHOP_PREFIX "XXXXXX", temporary);
        bool is_made = mkdtemp(path.data);
        int lock = is_made ? lock_folder(path.data) : -1;
        if (lock >= 0) {
            *workshop = (Workshop){path.data, lock};
            return true;
        }
        buffer_free(&path);
        if (!is_made)
            break;
    }
    return false;
}

bool workshop_open(Workshop *workshop, Buffer *why) {
    const char *wanted = getenv("TMPDIR"), *fault = NULL;
    wanted = wanted && *wanted ? wanted : "/tmp";
    char temporary[PATH_MAX];
    struct statvfs disk;
    if (!realpath(wanted, temporary) || statvfs(temporary, &disk) != 0) {
        fault = strerror(errno);
    } else if (disk.f_flag & ST_NOEXEC) {
        fault = "it is mounted with noexec";
    } else {
        remove_leftovers(temporary);
        fault = make_workshop(workshop, temporary) ? NULL : strerror(errno);
    }
    if (fault)
        buffer_format(why, "cannot build programs in %s: %s. Set TMPDIR to another folder.", wanted,
                      fault);
    return !fault;
}

void workshop_close(Workshop *workshop) {
    if (!workshop->path)
        return;
    folder_remove(workshop->path);
    close(workshop->lock);
    free(workshop->path);
    *workshop = (Workshop){0};
}

/* Some file systems have no limit on their number of files, and give 0 for it. */
bool workshop_has_room(const Workshop *workshop, int64_t bytes) {
    enum { SPARE_FILES = 100 };
    struct statvfs disk;
    return fstatvfs(workshop->lock, &disk) == 0 && disk.f_bavail * disk.f_frsize >= (size_t)bytes &&
           (!disk.f_files || disk.f_favail >= SPARE_FILES);
}
