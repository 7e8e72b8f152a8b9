#include "db/sqlite_home.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "db/driver.h"
#include "db/restores.h"

/* A new mark takes the old one's name only after the commit that stores it. So whenever a crash
 * comes, the database names one of the two. */
typedef struct {
    char present[PATH_MAX + sizeof "-mark"], next[PATH_MAX + sizeof "-mark-new"];
} Marks;

static Marks marks_beside(const char *path) {
    Marks marks;
    snprintf(marks.present, sizeof marks.present, "%s-mark", path);
    snprintf(marks.next, sizeof marks.next, "%s-mark-new", path);
    return marks;
}

/* "" if there is no such file. A file system that keeps no time of birth gives 0 for it. */
static void describe(const char *mark, char home[HOME_SIZE]) {
    struct statx file = {0};
    *home = '\0';
    if (statx(AT_FDCWD, mark, 0, STATX_BTIME | STATX_MTIME, &file) == 0)
        snprintf(home, HOME_SIZE, "%" PRId64 ".%09u %" PRId64 ".%09u",
                 (int64_t)file.stx_btime.tv_sec, file.stx_btime.tv_nsec,
                 (int64_t)file.stx_mtime.tv_sec, file.stx_mtime.tv_nsec);
}

static bool is_described_by(const char *mark, const char *stored) {
    char home[HOME_SIZE];
    describe(mark, home);
    return strcmp(home, stored) == 0;
}

static void give_name(Store *store, const Marks *marks) {
    if (rename(marks->next, marks->present) != 0)
        store_fail(store, "cannot rename %.400s: %s", marks->next, strerror(errno));
}

/* One that was just upgraded has no home yet, and is at home as long as there is no mark. */
static bool is_at_home(Store *store, const Marks *marks) {
    char home[HOME_SIZE];
    store_load_home(store, home);
    if (!*home || !is_described_by(marks->next, home))
        return is_described_by(marks->present, home);
    give_name(store, marks);
    return true;
}

/* It ends the transaction. */
static void renew(Store *store, const Marks *marks) {
    char home[HOME_SIZE];
    if (!store_failed(store)) {
        unlink(marks->next);
        int descriptor = open(marks->next, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
        if (descriptor < 0 || fsync(descriptor) != 0)
            store_fail(store, "cannot make %.400s: %s", marks->next, strerror(errno));
        if (descriptor >= 0)
            close(descriptor);
    }
    describe(marks->next, home);
    store_save_home(store, home);
    if (store_end(store))
        give_name(store, marks);
}

void sqlite_home_enter(Store *store, const char *path, bool is_new) {
    Marks marks = marks_beside(path);
    store_begin(store);
    bool is_restored = !is_new && !is_at_home(store, &marks);
    if (is_restored)
        store_note_restore(store);
    renew(store, &marks);
    if (!is_restored)
        store->failed = false;
}

void sqlite_home_leave(Store *store, const char *path) {
    Marks marks = marks_beside(path);
    store_begin(store);
    if (is_at_home(store, &marks))
        renew(store, &marks);
    else if (store_end(store))
        unlink(marks.present); /* it is the target of `morpion copy`, which is to be one file */
}

bool sqlite_home_prepare_move(const char *from, const char *to) {
    return rename(marks_beside(from).present, marks_beside(to).next) == 0;
}

/* If it fails, the next server does it. */
void sqlite_home_finish_move(const char *to) {
    Marks marks = marks_beside(to);
    rename(marks.next, marks.present);
}
