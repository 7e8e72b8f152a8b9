/* morpion backup: to one file, or into a folder that keeps the latest few. */
#include "db/backup.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/now.h"
#include "db/backup_date.h"
#include "db/files.h"
#include "db/restores.h"
#include "server/commands/command.h"
#include "server/site/audit/audit.h"

enum { DEFAULT_KEPT = 14, MOST_KEPT = 10000 };

static bool fail(const char *to, const char *why) {
    char name[STORE_NAME_SIZE]; /* a URL given by mistake may have a password */
    store_name_location(to, name);
    return command_fail(false, "cannot back up to %s: %s", name, why);
}

static bool write_file(Store *store, const char *path) {
    return store_backup(store, path, true) || fail(path, store_error(store));
}

/* A backup is worth no less if its date cannot be stored. */
static void announce(Store *store, const char *path, int64_t began_at) {
    printf("backed up to %s\n", path);
    if (!store_note_backup(store, began_at))
        command_fail(0, "the metrics will not show this backup: %s", store_error(store));
}

static bool verify(const char *path) {
    Store *store = command_open_store(path, STORE_INSPECTOR);
    Audit audit = {store};
    if (store && !audit_run(&audit))
        command_fail_database(path, store_error(store));
    bool is_sound = store && !store_failed(store) && !audit.mismatches;
    store_close(store);
    return is_sound || command_fail(false,
                                    "the copy does not verify, so it does not count as a backup, "
                                    "and no older one is deleted; it stays as %s until the next",
                                    path);
}

/* All but the last `kept` of those that fit, and never `newest`: the date may have been put back.
 */
static bool delete_files(const char *folder, const char *prefix, const char *pattern, size_t kept,
                         const char *newest) {
    FilePaths files = files_list(folder, prefix, pattern);
    bool is_done = true;
    for (size_t i = 0, left = files.count; i < files.count && left > kept; i++) {
        const char *path = files.items[i].text;
        if (!strcmp(path, newest))
            continue;
        left--;
        if (unlink(path) == 0)
            printf("deleted %s\n", path);
        else
            is_done = command_fail(false, "cannot delete %s: %s", path, strerror(errno));
    }
    free(files.items);
    return is_done;
}

/* The names have the site's id. So two sites can share a folder, and a server that has lost its
 * file, and begun an empty one, does not push the good backups out. */
static bool add_to_folder(Store *store, const char *folder, int kept) {
    char site_id[RECORD_ID_SIZE];
    store_begin_reading(store);
    store_load_site_id(store, site_id);
    if (!store_end(store))
        return fail(folder, store_error(store));
    int64_t began_at = now_wall_ms();
    FilePath prefix = files_path("morpion-%s-", site_id);
    FilePath draft = files_path("%s/%sunverified.db", folder, prefix.text);
    FilePath path = files_path("%s/%s%s.db", folder, prefix.text, files_stamp(began_at).text);
    /* With all that a crash may have left beside it. */
    if (!delete_files(folder, prefix.text, "unverified.db*", 0, "") ||
        !write_file(store, draft.text) || !verify(draft.text))
        return false;
    if (!files_give_name(draft.text, path.text) || !files_sync_folder_of(path.text))
        return fail(path.text, strerror(errno));
    unlink(draft.text);
    announce(store, path.text, began_at);
    return delete_files(folder, prefix.text, FILE_STAMP_PATTERN ".db", (size_t)kept, path.text);
}

static bool back_up_into(Store *store, const char *folder, int kept) {
    int lock = -1;
    if (mkdir(folder, 0700) == 0 || errno == EEXIST)
        lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    /* A second backup waits for the first, whose draft it would delete. */
    bool is_done = lock >= 0 && flock(lock, LOCK_EX) == 0 ? add_to_folder(store, folder, kept)
                                                          : fail(folder, strerror(errno));
    if (lock >= 0)
        close(lock);
    return is_done;
}

static bool back_up_to(Store *store, const char *path) {
    int64_t began_at = now_wall_ms();
    if (!write_file(store, path))
        return false;
    announce(store, path, began_at);
    return true;
}

static int backup(const Arguments *arguments) {
    const char *to = argument_text(arguments, "to"), *into = argument_text(arguments, "into");
    int kept = DEFAULT_KEPT;
    if (!to == !into)
        return command_fail(EXIT_USAGE,
                            to ? "give --to or --into, not both" : "--to is needed, or --into");
    if (to && argument_text(arguments, "keep"))
        return command_fail(EXIT_USAGE, "--keep goes with --into");
    if (!argument_number(arguments, "keep", 1, MOST_KEPT, &kept))
        return EXIT_USAGE;
    Store *store = command_open_store(argument_text(arguments, "db"), STORE_INSPECTOR);
    bool is_done = store && (to ? back_up_to(store, to) : back_up_into(store, into, kept));
    store_close(store);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const Flag FLAGS[] = {
    DB_FLAG,
    {"to", "PATH", "the new file"},
    {"into", "FOLDER",
     "or else a folder, in which the new file is named by its date, and verified"},
    {"keep", "N", "with --into: then delete all but the latest N of this site; default: 14"},
    {0},
};

const Command BACKUP_COMMAND = {
    "backup", "Copy a database to a file, even while it is being served", FLAGS, .run = backup};
