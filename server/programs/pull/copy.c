#include "server/programs/pull/copy.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/programs/pull/progress.h"

bool copy_refuse(const Copy *copy, const char *why) {
    return progress_say("%s is left alone: %s", copy->name, why);
}

bool copy_fail(const Copy *copy, const char *why) {
    return progress_say("cannot pull into %s: %s", copy->name, why);
}

static bool is_at_its_path(const Copy *copy, const struct stat *opened) {
    struct stat named;
    return stat(copy->path, &named) == 0 && named.st_dev == opened->st_dev &&
           named.st_ino == opened->st_ino;
}

bool copy_lock(Copy *copy, const char *name) {
    *copy = (Copy){name};
    bool is_missing = access(name, F_OK) != 0;
    copy->file = open(name, O_RDWR | O_CREAT | O_NONBLOCK | O_NOCTTY | O_CLOEXEC, 0666);
    struct stat opened;
    if (copy->file < 0 || fstat(copy->file, &opened) != 0)
        return copy_fail(copy, strerror(errno));
    if (!S_ISREG(opened.st_mode))
        return copy_refuse(copy, "it is not an ordinary file");
    copy->path = realpath(name, NULL);
    if (!copy->path)
        return copy_fail(copy, strerror(errno));
    bool is_locked = flock(copy->file, LOCK_EX | LOCK_NB) == 0;
    if (!is_locked && errno != EWOULDBLOCK)
        return copy_fail(copy, strerror(errno));
    /* Between our opening and locking, another pull may have put a tidied file in its place. */
    if (!is_locked || !is_at_its_path(copy, &opened))
        return copy_refuse(copy, "another pull, or a server, is using it");
    copy->is_made_now = is_missing;
    return true;
}

void copy_unlock(Copy *copy) {
    if (copy->is_made_now && !*copy->origin.site && lseek(copy->file, 0, SEEK_END) == 0)
        unlink(copy->path);
    if (copy->file >= 0)
        close(copy->file);
    free(copy->path);
    buffer_free(&copy->undone_place);
}
