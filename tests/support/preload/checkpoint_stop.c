/* Stops each background checkpoint of SQLite three times, as a busy scheduler might: before it
 * begins, between reading the log's header and copying the pages, and at its end. */
#include "checkpoint_stop.h"
#include "controls.h"

#include <sqlite3.h>

static CheckpointStops *stops;

__attribute__((constructor)) static void map_stops(void) {
    stops = controls_map(getenv(CONTROLS_VARIABLE), sizeof *stops);
}

static void stop(void) {
    int number = ++stops->reached;
    while (stops->allowed < number)
        usleep(1000);
}

/* SQLite calls this once it has read the header, to drop mapped pages. The server maps none. */
static int stop_after_header(sqlite3_file *file, sqlite3_int64 offset, void *page) {
    (void)file, (void)offset, (void)page;
    stop();
    return SQLITE_OK;
}

int sqlite3_wal_checkpoint(sqlite3 *db, const char *zDb) {
    sqlite3_file *file;
    sqlite3_file_control(db, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    const sqlite3_io_methods *usual = file->pMethods;
    sqlite3_io_methods stopping = *usual;
    stopping.xUnfetch = stop_after_header;
    stop();
    file->pMethods = &stopping;
    int status = sqlite3_wal_checkpoint_v2(db, zDb, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
    file->pMethods = usual;
    stop();
    return status;
}
