#include "db/replacing.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "common/now.h"
#include "db/restores.h"
#include "db/sqlite_file.h"
#include "db/sqlite_home.h"

#define KEPT_SUFFIX ".replaced-"

enum { COPIED_AT_ONCE = 1 << 30, HEADER_PAGE_SIZE_OFFSET = 16, HEADER_PAGE_COUNT_OFFSET = 28 };

/* The files in which SQLite may hold a part of a database. */
static const char *const LOGS[] = {"-wal", "-journal", NULL};

__attribute__((format(printf, 2, 3))) static bool fail(Replacing *replacing, const char *format,
                                                       ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(replacing->error, sizeof replacing->error, format, values);
    va_end(values);
    return false;
}

static bool fail_on(Replacing *replacing, const char *verb, const char *path) {
    return fail(replacing, "cannot %s %.400s: %s", verb, path, strerror(errno));
}

static bool is_same_file(const char *path, const struct stat *file) {
    struct stat other;
    return stat(path, &other) == 0 && other.st_dev == file->st_dev && other.st_ino == file->st_ino;
}

static bool exists_beside(const char *path, const char *suffix) {
    return access(files_path("%s%s", path, suffix).text, F_OK) == 0;
}

static void empty_folder(const Replacing *replacing) {
    FilePaths files = files_list(replacing->folder.text, "copy-", "*");
    for (size_t i = 0; i < files.count; i++)
        unlinkat(replacing->folder_lock, basename(files.items[i].text), 0);
    free(files.items);
}

static bool claim_file(Replacing *replacing) {
    const char *path = replacing->path.text;
    replacing->lock = open(path, O_RDWR | O_CLOEXEC);
    if (replacing->lock < 0 && errno == ENOENT) {
        FilePath folder = files_folder_of(path);
        bool has_folder = stat(folder.text, &replacing->file) == 0;
        replacing->file.st_mode = 0600;
        return has_folder || fail_on(replacing, "use the folder", folder.text);
    }
    if (replacing->lock < 0 || fstat(replacing->lock, &replacing->file) != 0)
        return fail_on(replacing, "open", path);
    if (!S_ISREG(replacing->file.st_mode))
        return fail(replacing, "%.400s is not an ordinary file", path);
    return flock(replacing->lock, LOCK_EX | LOCK_NB) == 0 ||
           fail(replacing,
                "%.400s is in use by a Morpion server, or by another restore; stop that first",
                path);
}

static bool claim_folder(Replacing *replacing) {
    const char *folder = replacing->folder.text;
    if (mkdir(folder, 0700) != 0 && errno != EEXIST)
        return fail_on(replacing, "make", folder);
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (lock < 0)
        return fail_on(replacing, "open", folder);
    if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
        close(lock);
        return fail(replacing, "another restore is under way");
    }
    replacing->folder_lock = lock;
    empty_folder(replacing); /* of what a crash has left */
    return true;
}

/* SQLite keeps a log beside the file that a link leads to, and not beside the link. */
static FilePath follow_links(const char *path) {
    FilePath real;
    return realpath(path, real.text) ? real : files_path("%s%s", *path == '/' ? "" : "./", path);
}

bool replacing_begin(Replacing *replacing, const char *path) {
    *replacing = (Replacing){follow_links(path), .lock = -1, .folder_lock = -1};
    replacing->folder = files_path("%s.restoring", replacing->path.text);
    return claim_file(replacing) && claim_folder(replacing);
}

void replacing_end(Replacing *replacing) {
    if (replacing->folder_lock >= 0) {
        empty_folder(replacing);
        rmdir(replacing->folder.text);
        close(replacing->folder_lock);
    }
    if (replacing->lock >= 0)
        close(replacing->lock);
}

static bool copy_bytes(Replacing *replacing, const char *from, const char *to) {
    int source = open(from, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (source < 0)
        return fail_on(replacing, "read", from);
    int copy = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    ssize_t size = copy < 0 ? -1 : 1;
    while (size > 0)
        size = sendfile(copy, source, NULL, COPIED_AT_ONCE);
    if (size < 0)
        fail(replacing, "cannot copy %.200s to %.200s: %s", from, to, strerror(errno));
    close(source);
    if (copy >= 0)
        close(copy);
    return size == 0;
}

/* The backup's is the first. */
static FilePath path_of_copy(const Replacing *replacing, int number) {
    return files_path("%s/copy-%d", replacing->folder.text, number);
}

static bool copy_with_logs(Replacing *replacing, const char *path, FilePath *copy) {
    *copy = path_of_copy(replacing, replacing->copy_count++);
    bool is_copied = copy_bytes(replacing, path, copy->text);
    for (const char *const *log = LOGS; *log && is_copied; log++)
        if (exists_beside(path, *log))
            is_copied = copy_bytes(replacing, files_path("%s%s", path, *log).text,
                                   files_path("%s%s", copy->text, *log).text);
    return is_copied;
}

/* As its header gives it; or -1 if it is no SQLite file. */
static int64_t full_size_of(const char *path) {
    unsigned char header[HEADER_PAGE_COUNT_OFFSET + 4] = {0};
    FILE *file = fopen(path, "re");
    bool is_read = file && fread(header, sizeof header, 1, file) == 1;
    if (file)
        fclose(file);
    if (!is_read || memcmp(header, "SQLite format 3", 16) != 0)
        return -1;
    const unsigned char *size = header + HEADER_PAGE_SIZE_OFFSET;
    const unsigned char *count = header + HEADER_PAGE_COUNT_OFFSET;
    return (size[0] << 8 | size[1] << 16) *
           ((int64_t)count[0] << 24 | count[1] << 16 | count[2] << 8 | count[3]);
}

static bool check_backup(Replacing *replacing, const char *backup) {
    struct stat file;
    if (stat(backup, &file) != 0)
        return fail_on(replacing, "read", backup);
    if (!S_ISREG(file.st_mode) || full_size_of(backup) < 0)
        return access(backup, R_OK) != 0
                   ? fail_on(replacing, "read", backup)
                   : fail(replacing, "%.400s is not a Morpion database, nor any SQLite file",
                          backup);
    if (is_same_file(replacing->path.text, &file))
        return fail(replacing, "the backup and the site are the same file");
    int descriptor = open(backup, O_RDONLY | O_CLOEXEC);
    bool is_served =
        descriptor >= 0 && flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (descriptor >= 0)
        close(descriptor);
    return !is_served ||
           fail(replacing,
                "%.400s is in use by a Morpion server; morpion backup copies such a file", backup);
}

Store *replacing_open_backup(Replacing *replacing, const char *backup) {
    FilePath copy;
    char why[STORE_ERROR_SIZE];
    if (!check_backup(replacing, backup) ||
        !copy_with_logs(replacing, follow_links(backup).text, &copy))
        return NULL;
    if (!files_is_sound(copy.text, why)) {
        fail(replacing, "the backup %.250s is damaged (%.200s)", backup, why);
        return NULL;
    }
    Store *store = store_open(copy.text, STORE_WRITER, why);
    if (!store) {
        fail(replacing, "cannot use the backup %.250s: %.200s", backup, why);
        return NULL;
    }
    /* A plain copy of a file from before there were homes is not noticed when it is opened. */
    store_begin(store);
    if (!store_has_untold_restore(store))
        store_note_restore(store);
    if (store_end(store))
        return store;
    fail(replacing, "%s", store_error(store));
    store_close(store);
    return NULL;
}

Store *replacing_open_old(Replacing *replacing, const char *path, bool *is_damaged) {
    FilePath copy;
    struct stat file;
    char why[STORE_ERROR_SIZE], damage[STORE_ERROR_SIZE];
    *is_damaged = false;
    if (!copy_with_logs(replacing, path, &copy) || stat(copy.text, &file) != 0)
        return NULL;
    int64_t full_size = full_size_of(copy.text);
    if (full_size < 0) {
        /* Without a mark it was never served, and its path is more likely a slip of the hand. */
        *is_damaged = !file.st_size || exists_beside(replacing->path.text, "-mark");
        fail(replacing, "it is not a Morpion database, nor any SQLite file");
        return NULL;
    }
    /* SQLite reads nothing of a file that was cut short, but of one with blank pages all the rest.
     */
    if (file.st_size < full_size && truncate(copy.text, full_size) != 0) {
        *is_damaged = true;
        fail(replacing, "it has been cut short");
        return NULL;
    }
    Store *store = store_open(copy.text, STORE_INSPECTOR, why);
    if (!store) /* only a writer upgrades an older format */
        store = store_open(copy.text, STORE_WRITER, why);
    if (!store) {
        *is_damaged = !files_is_sound(copy.text, damage);
        fail(replacing, "%s", *is_damaged ? damage : why);
    }
    return store;
}

FilePaths replacing_list_kept(const Replacing *replacing, int64_t after_at) {
    FilePath prefix = files_path("%s" KEPT_SUFFIX, basename(replacing->path.text));
    FilePath earliest = files_path("%s%s", prefix.text, files_stamp(after_at).text);
    FilePaths kept =
        files_list(files_folder_of(replacing->path.text).text, prefix.text, FILE_STAMP_PATTERN);
    size_t count = 0;
    /* A crash may have left such a name for the site's own file. */
    for (size_t i = 0; i < kept.count; i++)
        if (strcmp(basename(kept.items[i].text), earliest.text) >= 0 &&
            !is_same_file(kept.items[i].text, &replacing->file))
            kept.items[count++] = kept.items[i];
    kept.count = count;
    return kept;
}

static bool give_owner_and_mode(Replacing *replacing, const char *path) {
    const struct stat *old = &replacing->file;
    int descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    /* Only root can give a file away. Anybody else has it as their own, as with any editor. */
    bool is_given = descriptor >= 0 &&
                    (fchown(descriptor, old->st_uid, old->st_gid) == 0 || errno == EPERM) &&
                    fchmod(descriptor, old->st_mode & 0777) == 0 && fsync(descriptor) == 0;
    if (!is_given)
        fail_on(replacing, "set the owner and mode of", path);
    if (descriptor >= 0)
        close(descriptor);
    return is_given;
}

/* The old log must be gone before the new file comes, or SQLite would apply it to that. And the old
 * file must stay whole until then. So the log is written into it, which SQLite does, and then
 * deletes the log, when the last program closes the file. */
static bool gather_log(Replacing *replacing) {
    const char *path = replacing->path.text;
    sqlite3 *file = NULL;
    int status = sqlite3_open_v2(path, &file, SQLITE_OPEN_READWRITE, NULL);
    sqlite3_busy_timeout(file, SQLITE_BUSY_TIMEOUT_MS);
    if (status == SQLITE_OK) /* reading opens the log */
        status = sqlite3_exec(file, "PRAGMA user_version", NULL, NULL, NULL);
    if (status == SQLITE_OK)
        status = sqlite3_wal_checkpoint_v2(file, NULL, SQLITE_CHECKPOINT_FULL, NULL, NULL);
    sqlite3_close(file);
    if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB)
        return true; /* it was no whole site anyway */
    if (status != SQLITE_OK && status != SQLITE_BUSY)
        return fail(replacing, "cannot write its log into %.400s: %s", path,
                    sqlite3_errstr(status));
    return (status == SQLITE_OK && !exists_beside(path, "-wal")) ||
           fail(replacing,
                "another program, such as a backup, has %.400s open; try again when it has ended",
                path);
}

static bool set_aside(Replacing *replacing) {
    const char *path = replacing->path.text;
    FilePath kept = files_path("%s" KEPT_SUFFIX "%s", path, files_stamp(now_wall_ms()).text);
    if (replacing->lock >= 0) {
        if (link(path, kept.text) != 0)
            return fail_on(replacing, "make", kept.text);
        replacing->kept_as = kept;
    }
    for (const char *const *log = LOGS; *log; log++) {
        FilePath from = files_path("%s%s", path, *log), to = files_path("%s%s", kept.text, *log);
        if (rename(from.text, to.text) != 0 && errno != ENOENT)
            return fail_on(replacing, "move", from.text);
        if (!*replacing->kept_as.text && exists_beside(kept.text, *log))
            replacing->kept_as = to;
    }
    unlink(files_path("%s-shm", path).text);
    return true;
}

bool replacing_finish(Replacing *replacing, bool is_readable) {
    const char *path = replacing->path.text;
    FilePath draft = path_of_copy(replacing, 0);
    if (replacing->lock < 0 && exists_beside(path, ""))
        return fail(replacing, "a server has made %.400s meanwhile; stop that first", path);
    if (exists_beside(draft.text, "-wal"))
        return fail(replacing, "cannot finish writing %.400s; the disk may be full", draft.text);
    if (!give_owner_and_mode(replacing, draft.text) ||
        !give_owner_and_mode(replacing, files_path("%s-mark", draft.text).text) ||
        (is_readable && !gather_log(replacing)) || !set_aside(replacing))
        return false;
    if (!sqlite_home_prepare_move(draft.text, path) || !files_sync_folder_of(path) ||
        !(replacing->lock >= 0 ? rename(draft.text, path) == 0 : files_give_name(draft.text, path)))
        return fail_on(replacing, "replace", path);
    sqlite_home_finish_move(path);
    return files_sync_folder_of(path) ||
           fail_on(replacing, "be sure that the disk has the new", path);
}
