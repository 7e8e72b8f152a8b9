/* morpion restore. db/replacing.h has its work on files, and server/site/commit/carrying.h what it
 * applies again. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/memory.h"
#include "db/replacing.h"
#include "server/commands/command.h"
#include "server/site/service/carrying_over.h"

typedef struct {
    Store *restored;
    SiteIdentity site; /* the backup's */
    int64_t backup_at;
    Store **replaced; /* the newest first */
    size_t replaced_count;
    bool has_newest;
    CarriedLines lines;
    Buffer remarks; /* for when it has succeeded */
} Restore;

static bool refuse(const char *why) {
    return command_fail(false, "cannot restore: %s", why);
}

static void add_replaced(Restore *restore, Store *store) {
    restore->replaced =
        memory_resize(restore->replaced, (restore->replaced_count + 1) * sizeof(Store *));
    restore->replaced[restore->replaced_count++] = store;
}

static void read_backup(Restore *restore) {
    store_begin_reading(restore->restored);
    restore->site = store_load_identity(restore->restored);
    restore->backup_at = store_backup_moment(restore->restored).at;
    store_end(restore->restored);
}

typedef enum { SITE_SAME, SITE_EMPTY, SITE_OTHER } Kinship;

/* The backup takes the id that its site has been given since. */
static Kinship compare_sites(Restore *restore, Store *replaced) {
    store_begin_reading(replaced);
    SiteIdentity site = store_load_identity(replaced);
    bool is_read = store_end(replaced);
    /* What damage hides does no harm: people are matched by id. */
    if (!strcmp(site.id, restore->site.id) || !is_read)
        return SITE_SAME;
    if (strcmp(site.first_player_id, restore->site.first_player_id) != 0 || !*site.first_player_id)
        return *site.first_player_id ? SITE_OTHER : SITE_EMPTY;
    if (!restore->replaced_count)
        restore->site = site;
    return SITE_SAME;
}

static bool carry_over(Restore *restore) {
    Store *store = restore->restored;
    store_begin(store);
    store_save_site_id(store, restore->site.id);
    return (store_end(store) && site_carry_over(store, restore->replaced, restore->replaced_count,
                                                restore->has_newest, &restore->lines)) ||
           refuse(store_error(store));
}

static void close_stores(Restore *restore) {
    store_close(restore->restored);
    for (size_t i = 0; i < restore->replaced_count; i++)
        store_close(restore->replaced[i]);
}

/* SQLite */

#define NOTHING_APPLIED ", so what was removed, suspended or ended since the backup may be back\n"

static bool open_replaced_file(Restore *restore, Replacing *files, bool *is_readable) {
    const char *path = files->path.text;
    bool is_damaged;
    if (files->lock < 0) {
        buffer_format(&restore->remarks, "there was no file to replace" NOTHING_APPLIED);
        return true;
    }
    Store *store = replacing_open_old(files, path, &is_damaged);
    if (!store && is_damaged) {
        buffer_format(&restore->remarks,
                      "could not read the replaced file at all (%s)" NOTHING_APPLIED, files->error);
        return true;
    }
    if (!store)
        return command_fail(
            false, "cannot restore over %s: %s. To do without that file, move it away first", path,
            files->error);
    *is_readable = true;
    Kinship kinship = compare_sites(restore, store);
    restore->has_newest = kinship == SITE_SAME;
    if (restore->has_newest)
        add_replaced(restore, store);
    else
        store_close(store);
    if (kinship == SITE_EMPTY)
        buffer_format(&restore->remarks,
                      "the replaced file was a new site without players" NOTHING_APPLIED);
    return kinship != SITE_OTHER ||
           command_fail(false,
                        "cannot restore: the backup is of another site than %s. To give up that "
                        "site, move its file away first",
                        path);
}

/* They matter only to a backup that is newer than the one which took their place. */
static void open_kept_files(Restore *restore, Replacing *files) {
    FilePaths kept = replacing_list_kept(files, restore->backup_at);
    for (size_t i = kept.count; i-- > 0;) {
        const char *path = kept.items[i].text;
        Store *store = replacing_open_old(files, path, &(bool){0});
        if (store && compare_sites(restore, store) == SITE_SAME) {
            add_replaced(restore, store);
            buffer_format(&restore->remarks, "also read %s, which an earlier restore kept\n", path);
            continue;
        }
        if (!store)
            buffer_format(&restore->remarks, "could not read %s: %s\n", path, files->error);
        store_close(store);
    }
    free(kept.items);
}

static bool prepare_file(Restore *restore, Replacing *files, const char *backup,
                         bool *is_readable) {
    restore->restored = replacing_open_backup(files, backup);
    if (!restore->restored)
        return refuse(files->error);
    read_backup(restore);
    if (!open_replaced_file(restore, files, is_readable))
        return false;
    open_kept_files(restore, files);
    return carry_over(restore);
}

static bool restore_file(Restore *restore, const char *backup, const char *path) {
    Replacing files;
    bool is_readable = false;
    bool is_done = (replacing_begin(&files, path) || refuse(files.error)) &&
                   prepare_file(restore, &files, backup, &is_readable);
    close_stores(restore);
    is_done = is_done && (replacing_finish(&files, is_readable) || refuse(files.error));
    replacing_end(&files);
    if (*files.kept_as.text)
        buffer_format(&restore->remarks,
                      "what it replaced is kept as %s\n"
                      "that file holds personal data, which no removal erases: delete it once you "
                      "are sure of this restore\n",
                      files.kept_as.text);
    return is_done;
}

/* PostgreSQL */

static bool is_unserved(Store *store, const char *flag) {
    store_begin_reading(store);
    bool is_served = store_is_served(store);
    if (!store_end(store))
        return refuse(store_error(store));
    return !is_served || command_fail(false,
                                      "cannot restore: the database of --%s is in use by a Morpion "
                                      "server; stop that first",
                                      flag);
}

/* The changes that a server has made in it could not be told from the dump's own. */
static bool is_fresh_dump(Restore *restore, bool had_no_id) {
    Store *store = restore->restored;
    store_begin(store);
    if (had_no_id && !store_last_restore_at(store)) /* it had no home either */
        store_note_restore(store);
    bool is_fresh = store_has_untold_restore(store);
    if (!store_end(store))
        return refuse(store_error(store));
    return is_fresh || refuse("a server has run on the database of --db; load the backup into a "
                              "new one, and restore before you serve that");
}

static bool restore_database(Restore *restore, const char *url, const char *replaced_url) {
    Store *replaced = command_open_store(replaced_url, STORE_INSPECTOR);
    if (!replaced || !is_unserved(replaced, "replaces") ||
        !(restore->restored = command_open_store(url, STORE_WRITER)) ||
        !is_unserved(restore->restored, "db")) {
        store_close(replaced);
        return false;
    }
    read_backup(restore);
    SiteIdentity own = restore->site;
    restore->has_newest = compare_sites(restore, replaced) == SITE_SAME;
    add_replaced(restore, replaced);
    if (!restore->has_newest)
        return refuse(
            "the two databases are not of the same site; load the backup into that of --db first");
    buffer_format(&restore->remarks, "the database of --replaces is unchanged\n"
                                     "it holds personal data, which no removal erases: drop it "
                                     "once you are sure of this restore\n");
    return is_fresh_dump(restore, strcmp(own.id, restore->site.id) != 0) && carry_over(restore);
}

static void print_outcome(const Restore *restore, const char *database) {
    char name[STORE_NAME_SIZE];
    store_name_location(database, name);
    printf("restored %s%s%s\n", name, restore->backup_at ? " to its state of " : "",
           restore->backup_at ? files_stamp(restore->backup_at).text : "");
    for (size_t i = 0; i < restore->lines.count; i++) {
        const CarriedLine *line = &restore->lines.items[i];
        printf("  %s%s: %" PRId64, line->is_unread ? "could not read " : "", line->what,
               line->count);
        printf(line->names.size ? " (%s)\n" : "\n", line->names.data);
    }
    if (restore->has_newest && !restore->lines.count)
        puts("  nothing had been taken away since");
    fputs(restore->remarks.size ? restore->remarks.data : "", stdout);
}

static bool is_url(const char *location) {
    return location && strstr(location, "://");
}

static int run(const Arguments *arguments) {
    const char *database = argument_text(arguments, "db"),
               *backup = argument_text(arguments, "from");
    const char *replaced = argument_text(arguments, "replaces");
    if (is_url(database) && (backup || !is_url(replaced)))
        return command_fail(
            EXIT_USAGE,
            "with PostgreSQL, load the backup into a new database with pg_restore or morpion copy, "
            "and then give --db NEW_URL --replaces OLD_URL");
    if (!is_url(database) && (!backup || is_url(backup) || replaced))
        return command_fail(
            EXIT_USAGE, "a SQLite file needs --from with a backup's file, and takes no --replaces");
    Restore restore = {0};
    bool is_done;
    if (backup) {
        is_done = restore_file(&restore, backup, database);
    } else {
        is_done = restore_database(&restore, database, replaced);
        close_stores(&restore);
    }
    if (is_done)
        print_outcome(&restore, database);
    for (size_t i = 0; i < restore.lines.count; i++)
        buffer_free(&restore.lines.items[i].names);
    free(restore.lines.items);
    free(restore.replaced);
    buffer_free(&restore.remarks);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const Flag FLAGS[] = {
    {"db", "PATH-OR-URL",
     "the site's SQLite file, or a new PostgreSQL database that holds the backup", "morpion.db"},
    {"from", "PATH", "for SQLite: the backup, which is only read"},
    {"replaces", "URL",
     "for PostgreSQL: the database that was served until now, which is only read"},
    {0},
};

const Command RESTORE_COMMAND = {"restore",
                                 "Go back to a backup, without undoing removals, suspensions or "
                                 "sign-outs; stop the server first",
                                 FLAGS, .run = run};
