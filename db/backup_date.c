#include "db/backup_date.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "db/files.h"
#include "db/restores.h"
#include "db/sql.h"
#include "db/sqlite_file.h"

static FilePath date_file_of(const Store *store) {
    return files_path("%s-last-backup", sqlite3_db_filename(sqlite_handle(store), "main"));
}

/* It names the site, since another may later be served at the same path. Anybody may read it, so
 * that a backup by root counts too. */
static void write_date_file(Store *store, const char *site_id, int64_t began_at) {
    FilePath path = date_file_of(store), draft = files_path("%s-XXXXXX", path.text);
    int descriptor = mkostemp(draft.text, O_CLOEXEC);
    if (descriptor < 0 || dprintf(descriptor, "%" PRId64 " %s", began_at, site_id) < 0 ||
        fchmod(descriptor, 0644) != 0 || fsync(descriptor) != 0 ||
        rename(draft.text, path.text) != 0)
        store_fail(store, "cannot write %.400s: %s", path.text, strerror(errno));
    if (descriptor < 0)
        return;
    close(descriptor);
    unlink(draft.text);
}

static int64_t read_date_file(Store *store) {
    char site_id[RECORD_ID_SIZE], text[64] = "", *rest;
    FILE *file = fopen(date_file_of(store).text, "re");
    if (!file)
        return 0;
    bool is_read = fgets(text, sizeof text, file);
    fclose(file);
    int64_t began_at = strtoll(text, &rest, 10);
    store_load_site_id(store, site_id);
    return is_read && *rest == ' ' && !strcmp(rest + 1, site_id) ? began_at : 0;
}

bool store_note_backup(Store *store, int64_t began_at) {
    char site_id[RECORD_ID_SIZE], script[96];
    if (store_is_shared(store)) {
        snprintf(script, sizeof script, "UPDATE site SET backed_up_at = %" PRId64, began_at);
        sql_script(store, script);
    } else {
        store_load_site_id(store, site_id);
        write_date_file(store, site_id, began_at);
    }
    return !store->failed;
}

void store_save_backup_date(Store *store, int64_t began_at) {
    sql_write(store, "UPDATE site SET backed_up_at = $1 WHERE pk = 1 AND backed_up_at < $1",
              ARGS(INT(began_at)));
}

int64_t store_load_backup_date(Store *store) {
    return sql_scalar(store, "SELECT backed_up_at FROM site WHERE pk = 1", NO_ARGS, 0);
}

int64_t store_last_backup_at(Store *store) {
    int64_t stored_at = store_load_backup_date(store);
    int64_t noted_at = store_is_shared(store) ? 0 : read_date_file(store);
    return MAX(stored_at, noted_at);
}
