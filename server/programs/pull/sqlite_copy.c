/* SQLite itself takes each record apart into rows. The last `change` is committed with them, and
 * the file is in WAL mode, so that a query of the user's and a pull never wait for each other. */
#include "server/programs/pull/sqlite_copy.h"
#include "db/sqlite_wiping.h"

#include <arpa/inet.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/memory.h"
#include "db/embedded.h"

extern const EmbeddedFile PULL_TABLES[];

enum {
    APPLICATION_ID = 0x4d727043, /* "MrpC" */
    APPLICATION_ID_OFFSET = 68,
    FORMAT_VERSION = 2,
    BUSY_TIMEOUT_MS = 10000,
};

typedef enum {
    FIND_HELD,
    END_DOUBT,
    SET_ASIDE,
    REMOVE_MOVES,
    REMOVE_SEATS,
    REMOVE_RECORD,
    REMOVE_MATCH,
    ADD_MATCH,
    ADD_RECORD,
    ADD_SEATS,
    ADD_MOVES,
    UPDATE_CHANGE,
    UPDATE_RECORD,
    STATEMENT_COUNT,
} Statement;

#define MEMBER(path) "json_extract(?4, '$." path "')"
#define TEAM(path) "(SELECT group_concat(value, '+') FROM json_each(" MEMBER(path) "))"
#define SEATS_OF(side)                                                                             \
    "SELECT '" side "' AS side, key, value,"                                                       \
    " json_extract(?4, '$.players." side "[' || key || ']') AS name"                               \
    " FROM json_each(" MEMBER("player_ids." side) ")"

/* Each is about one record: ?1 is its seq, ?2 its id, ?3 its change, and ?4 its text. */
/* clang-format off */
static const char *const STATEMENTS[STATEMENT_COUNT] = {
    /* Only a site that was put back without its knowing gives one seq to two matches. */
    [FIND_HELD] = "SELECT record FROM matches JOIN records USING (seq) WHERE seq = ?1 OR id = ?2",
    [END_DOUBT] = "DELETE FROM pull_doubts WHERE seq = ?1",
    [SET_ASIDE] = "INSERT INTO undone (id, record) VALUES (?2, ?4)",
    [REMOVE_MOVES] = "DELETE FROM moves WHERE seq = ?1",
    [REMOVE_SEATS] = "DELETE FROM seats WHERE seq = ?1",
    [REMOVE_RECORD] = "DELETE FROM records WHERE seq = ?1",
    [REMOVE_MATCH] = "DELETE FROM matches WHERE seq = ?1",
    [ADD_MATCH] =
        "INSERT OR REPLACE INTO matches (seq, id, change, game, x, o, x_ids, o_ids, final_winner,"
        " winner, reason, cause, detail, plies, opening_plies, rated, tournament, round,"
        " created_at, finished_at, options, clock, corrected_at, corrected_by, correction_note,"
        " x_program, o_program, annulled_at, annulment_note)"
        " VALUES (?1, ?2, ?3, " MEMBER("game") ", "
        TEAM("players.x") ", " TEAM("players.o") ", "
        TEAM("player_ids.x") ", " TEAM("player_ids.o") ", "
        MEMBER("final_winner") ", " MEMBER("result.winner") ", " MEMBER("result.reason") ", "
        MEMBER("result.cause") ", " MEMBER("result.detail") ", "
        "json_array_length(?4, '$.moves'), " MEMBER("opening_plies") ", "
        MEMBER("rated") ", " MEMBER("tournament") ", " MEMBER("round") ", "
        MEMBER("created_at") ", " MEMBER("finished_at") ", "
        MEMBER("options") ", " MEMBER("clock") ", "
        MEMBER("correction.at") ", " MEMBER("correction.by") ", " MEMBER("correction.note") ", "
        MEMBER("programs.x") ", " MEMBER("programs.o") ", "
        MEMBER("annulled.at") ", " MEMBER("annulled.note") ")",
    [ADD_RECORD] = "INSERT OR REPLACE INTO records (seq, record) VALUES (?1, ?4)",
    [ADD_SEATS] =
        "INSERT OR REPLACE INTO seats (seq, side, place, player_id, player, outcome)"
        " SELECT ?1, side, key, value, name, CASE"
        "  WHEN annulled_at IS NOT NULL THEN 'annulled'"
        "  WHEN final_winner = side THEN 'won'"
        "  WHEN final_winner IS NOT NULL THEN 'lost'"
        "  WHEN reason = 'forfeit' AND corrected_at IS NULL THEN 'lost'" /* neither side came */
        "  ELSE 'drawn' END"
        " FROM matches, (" SEATS_OF("x") " UNION ALL " SEATS_OF("o") ") WHERE seq = ?1",
    [ADD_MOVES] =
        "INSERT OR REPLACE INTO moves (seq, ply, match_id, side, move, think_ms)"
        " SELECT ?1, key, ?2, iif(key % 2, 'o', 'x'), value,"
        "  json_extract(?4, '$.think_ms[' || key || ']')"
        " FROM json_each(" MEMBER("moves") ")",
    [UPDATE_CHANGE] = "UPDATE matches SET change = ?3 WHERE seq = ?1",
    [UPDATE_RECORD] = "UPDATE records SET record = ?4 WHERE seq = ?1",
};
/* clang-format on */

typedef struct {
    sqlite3 *db;
    int64_t version; /* of its format; 0 while it has no tables */
    sqlite3_stmt *statements[STATEMENT_COUNT];
    Buffer held; /* the text of the record that a new one replaces */
} Database;

static bool fail(const Copy *copy) {
    const Database *database = copy->state;
    return copy_fail(copy, sqlite3_errmsg(database->db));
}

/* The format is sqlite3_mprintf's, in which %Q quotes a text. */
static bool execute(Copy *copy, const char *format, ...) {
    const Database *database = copy->state;
    va_list values;
    va_start(values, format);
    char *sql = sqlite3_vmprintf(format, values);
    va_end(values);
    bool is_done = sql && sqlite3_exec(database->db, sql, NULL, NULL, NULL) == SQLITE_OK;
    sqlite3_free(sql);
    return is_done || fail(copy);
}

/* The statement at its first row, for the caller to finalize; or NULL. */
static sqlite3_stmt *read_row(Copy *copy, const char *sql) {
    const Database *database = copy->state;
    sqlite3_stmt *row = NULL;
    int result = sqlite3_prepare_v2(database->db, sql, -1, &row, NULL);
    if (result == SQLITE_OK)
        result = sqlite3_step(row);
    if (result == SQLITE_ROW)
        return row;
    if (result == SQLITE_DONE)
        copy_refuse(copy, "its table pull_origin has been emptied. Pull into a new file");
    else
        fail(copy);
    sqlite3_finalize(row);
    return NULL;
}

static bool read_number(Copy *copy, const char *sql, int64_t *number) {
    sqlite3_stmt *row = read_row(copy, sql);
    if (!row)
        return false;
    *number = sqlite3_column_int64(row, 0);
    sqlite3_finalize(row);
    return true;
}

static bool read_origin(Copy *copy) {
    sqlite3_stmt *row = read_row(copy, "SELECT site, filters, player_id, player_name,"
                                       " restored_after, change FROM pull_origin");
    if (!row)
        return false;
    Origin *origin = &copy->origin;
    snprintf(origin->site, sizeof origin->site, "%s", sqlite3_column_text(row, 0));
    snprintf(origin->filters, sizeof origin->filters, "%s", sqlite3_column_text(row, 1));
    snprintf(origin->player_id, sizeof origin->player_id, "%s", sqlite3_column_text(row, 2));
    snprintf(origin->player_name, sizeof origin->player_name, "%s", sqlite3_column_text(row, 3));
    origin->restored_after = sqlite3_column_int64(row, 4);
    copy->change = sqlite3_column_int64(row, 5);
    sqlite3_finalize(row);
    return true;
}

/* Asked of the bytes, since SQLite may write to a database that it merely opens. */
static bool is_empty_or_ours(const Copy *copy) {
    uint32_t id = 0;
    return lseek(copy->file, 0, SEEK_END) == 0 ||
           (pread(copy->file, &id, sizeof id, APPLICATION_ID_OFFSET) == sizeof id &&
            ntohl(id) == APPLICATION_ID);
}

static bool open_database(Copy *copy) {
    Database *database = copy->state = memory_new(sizeof *database);
    if (!is_empty_or_ours(copy))
        return copy_refuse(copy, "it is a database that no pull has made");
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    if (sqlite3_open_v2(copy->path, &database->db, flags, sqlite_wiping_file_system()) != SQLITE_OK)
        return fail(copy);
    sqlite3_busy_timeout(database->db, BUSY_TIMEOUT_MS);
    if (!read_number(copy, "PRAGMA user_version", &database->version))
        return false;
    if (database->version > FORMAT_VERSION)
        return copy_refuse(copy, "a later release of Morpion has pulled it");
    return !database->version || read_origin(copy);
}

static bool save(Copy *copy) {
    return execute(copy,
                   "UPDATE pull_origin SET change = %lld WHERE change <> %lld;"
                   "COMMIT; BEGIN IMMEDIATE",
                   (long long)copy->change, (long long)copy->change);
}

/* Before WAL mode is on, so that the file's own first page says whose it is. */
static bool create_tables(Copy *copy) {
    return execute(copy,
                   "BEGIN; PRAGMA application_id = %d; PRAGMA user_version = %d; %s"
                   "INSERT INTO pull_origin VALUES ('', '', '', '', 0, 0); COMMIT",
                   APPLICATION_ID, FORMAT_VERSION, PULL_TABLES[0].bytes);
}

/* From the first format. Its records may tell of annulments already, if the site is newer than the
 * program that pulled them. */
static bool add_annulments(Copy *copy) {
    return execute(copy,
                   "BEGIN IMMEDIATE; PRAGMA user_version = 2;"
                   "ALTER TABLE matches ADD COLUMN annulled_at TEXT;"
                   "ALTER TABLE matches ADD COLUMN annulment_note TEXT;"
                   "UPDATE matches SET annulled_at = json_extract(record, '$.annulled.at'),"
                   " annulment_note = json_extract(record, '$.annulled.note') FROM records r"
                   " WHERE r.seq = matches.seq AND final_winner IS NULL"
                   " AND json_type(record, '$.annulled') = 'object';"
                   "UPDATE seats SET outcome = 'annulled'"
                   " WHERE seq IN (SELECT seq FROM matches WHERE annulled_at IS NOT NULL); COMMIT");
}

/* From here on a transaction is always open. */
static bool prepare_to_write(Copy *copy) {
    Database *database = copy->state;
    if (!database->version && !create_tables(copy))
        return false;
    if (database->version == 1 && !add_annulments(copy))
        return false;
    if (!execute(copy, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                       "PRAGMA secure_delete = ON; PRAGMA cache_size = -16000; BEGIN IMMEDIATE"))
        return false;
    for (int i = 0; i < STATEMENT_COUNT; i++)
        if (sqlite3_prepare_v2(database->db, STATEMENTS[i], -1, &database->statements[i], NULL))
            return fail(copy);
    return true;
}

static bool begin(Copy *copy, bool doubts_all) {
    const Database *database = copy->state;
    const Origin *origin = &copy->origin;
    if (!database->statements[0] && !prepare_to_write(copy))
        return false;
    if (doubts_all && !execute(copy, "INSERT OR IGNORE INTO pull_doubts SELECT seq FROM matches"))
        return false;
    return execute(copy,
                   "UPDATE pull_origin SET site = %Q, filters = %Q, player_id = %Q,"
                   " player_name = %Q, restored_after = %lld",
                   origin->site, origin->filters, origin->player_id, origin->player_name,
                   (long long)origin->restored_after) &&
           save(copy);
}

/* Takes one step, and returns SQLite's result. A statement ignores the values that it lacks. */
static int step(const Copy *copy, Statement which, const Record *record) {
    sqlite3_stmt *statement = ((const Database *)copy->state)->statements[which];
    sqlite3_bind_int64(statement, 1, record->seq);
    sqlite3_bind_text(statement, 2, record->id, -1, SQLITE_STATIC);
    sqlite3_bind_int64(statement, 3, record->change);
    sqlite3_bind_text(statement, 4, record->text, -1, SQLITE_STATIC);
    return sqlite3_step(statement);
}

/* Runs the statements from `first` to `last`. */
static bool run(Copy *copy, Statement first, Statement last, const Record *record) {
    const Database *database = copy->state;
    for (Statement which = first; which <= last; which++) {
        if (step(copy, which, record) != SQLITE_DONE)
            return fail(copy);
        sqlite3_reset(database->statements[which]);
    }
    return true;
}

/* `held` gets no text if nothing is in the record's way. */
static bool find_held(Copy *copy, const Record *record, Record *held) {
    Database *database = copy->state;
    sqlite3_stmt *statement = database->statements[FIND_HELD];
    int result = step(copy, FIND_HELD, record);
    if (result != SQLITE_ROW && result != SQLITE_DONE)
        return fail(copy);
    *held = (Record){0};
    database->held.size = 0;
    if (result == SQLITE_ROW)
        buffer_format(&database->held, "%s", sqlite3_column_text(statement, 0));
    sqlite3_reset(statement);
    return result == SQLITE_DONE || record_read(database->held.data, database->held.size, held) ||
           copy_fail(copy, "its table of records has been edited. Pull into a new file");
}

static bool remove_held(Copy *copy, const Record *held, const Record *record) {
    const Database *database = copy->state;
    if (!run(copy, END_DOUBT, END_DOUBT, held))
        return false;
    bool was_in_doubt = sqlite3_changes(database->db) > 0;
    bool is_undone =
        strcmp(held->id, record->id) != 0 || (was_in_doubt && record_was_undone(held, record));
    copy->tally.undone += is_undone;
    return (!is_undone || run(copy, SET_ASIDE, SET_ASIDE, held)) &&
           run(copy, REMOVE_MOVES, REMOVE_MATCH, held);
}

static bool add(Copy *copy, const Record *record) {
    bool is_known = false;
    for (Record held = {0};;) {
        if (!find_held(copy, record, &held))
            return false;
        if (!held.text)
            break;
        if (records_read_alike(&held, record)) /* as nearly all do after a restore */
            return run(copy, END_DOUBT, END_DOUBT, record) &&
                   run(copy, UPDATE_CHANGE, UPDATE_RECORD, record);
        is_known |= strcmp(held.id, record->id) == 0;
        if (!remove_held(copy, &held, record))
            return false;
    }
    copy->tally.changed += is_known;
    copy->tally.added += !is_known;
    return run(copy, ADD_MATCH, ADD_MOVES, record);
}

/* What the site has erased is still in the log, which stays while another program has the copy
 * open. One that is in the middle of a query is not waited for: the next pull tries again. */
static bool empty_log(Copy *copy) {
    return execute(
        copy, "PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout = %d",
        BUSY_TIMEOUT_MS);
}

#define IN_DOUBT " WHERE seq IN pull_doubts;"

static bool finish(Copy *copy) {
    const Database *database = copy->state;
    buffer_text(&copy->undone_place, "the table \"undone\"");
    if (!execute(copy, "INSERT INTO undone (id, record)"
                       " SELECT id, record FROM matches JOIN records USING (seq)" IN_DOUBT))
        return false;
    copy->tally.undone += sqlite3_changes(database->db);
    return execute(copy, "DELETE FROM moves" IN_DOUBT "DELETE FROM seats" IN_DOUBT
                         "DELETE FROM records" IN_DOUBT "DELETE FROM matches" IN_DOUBT
                         "DELETE FROM pull_doubts; COMMIT") &&
           empty_log(copy) && read_number(copy, "SELECT count(*) FROM matches", &copy->tally.held);
}

static void close_database(Copy *copy) {
    Database *database = copy->state;
    for (int i = 0; i < STATEMENT_COUNT; i++)
        sqlite3_finalize(database->statements[i]);
    sqlite3_close(database->db);
    buffer_free(&database->held);
    free(database);
}

const CopyKind COPY_IN_SQLITE = {"sqlite", open_database, begin, add, save, finish, close_database};
