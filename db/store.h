/* One connection to the database, for one thread at a time.
 *
 * Failure is sticky: after one, every query finds nothing and every write is skipped, until
 * store_end reports it. So callers check once, at the end of a transaction. */
#ifndef MORPION_DB_STORE_H
#define MORPION_DB_STORE_H

#include "db/types.h"

/* `location` is a SQLite file's path or a PostgreSQL URL.
 * NULL says why in `error`, and has changed nothing that was there. */
Store *store_open(const char *location, StoreRole role, char error[STORE_ERROR_SIZE]);
void store_close(Store *store);
/* For messages: a URL loses its user, password and parameters. */
void store_name_location(const char *location, char name[STORE_NAME_SIZE]);
/* Whether other servers may write to it too; see journal.h. */
bool store_is_shared(const Store *store);

/* A transaction sees one moment of the database; a writer's also excludes other writers. */
void store_begin(Store *store);
/* For a writer that will only read, and so need not wait for the others. */
void store_begin_reading(Store *store);
/* Commits, durably. After any failure it rolls back instead, and returns false. */
bool store_end(Store *store);

/* Only the first failure of a transaction is kept. */
__attribute__((format(printf, 2, 3))) void store_fail(Store *store, const char *format, ...);
void store_fail_damaged(Store *store, const char *damage);

bool store_failed(const Store *store);
/* The first failure of the present or the last transaction. */
const char *store_error(const Store *store);
/* Whether the present or the last transaction has tried to write. */
bool store_wrote(const Store *store);
/* The same as a number of statements. */
int store_write_count(const Store *store);
/* Whether that failure lies in something stored, so that other work may well succeed. */
bool store_met_damage(const Store *store);
/* Lets a reader's transaction go on after such a failure. Says whether there was one. */
bool store_forgive_damage(Store *store);
/* Whether the last transaction failed in its very commit, and so may be stored after all. */
bool store_is_in_doubt(const Store *store);
/* As a writer found it when it last began to write. */
StoreLoss store_loss(const Store *store);

int64_t store_load_play_clock(Store *store);
void store_save_play_clock(Store *store, int64_t play_clock_ms, int64_t now_at);

/* What the site has last stored of the date. */
typedef struct {
    int64_t offset_ms; /* the date less the play clock; it grows by the length of each outage */
    int64_t sure_at;   /* the last date that was not in doubt, or 0 */
} SiteDate;

SiteDate store_load_date(Store *store);
/* With the play clock, which must never fall behind the reading that the offset is from. */
void store_save_date(Store *store, SiteDate date, int64_t play_clock_ms);

#endif
