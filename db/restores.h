/* Noticing that a database is a backup, and going on from it safely.
 *
 * A restore undoes all that came after the backup, but clients still hold it: results, numbers and
 * cursors. The database cannot know what those were. So it skips every number that could have been
 * given, and keeps a note of where the backup ended, against which old cursors are tried.
 *
 * It notices by its *home*: a text that it stores, and that each driver makes from facts about
 * where the database lies which no copy takes along. A database that has only been moved looks the
 * same, and loses nothing by being treated so. */
#ifndef MORPION_DB_RESTORES_H
#define MORPION_DB_RESTORES_H

#include "db/records.h"
#include "db/store.h"

enum { HOME_SIZE = 128 };
/* The home of a copy that we make ourselves. No driver gives it. */
#define HOME_OF_A_COPY "a copy"

/* "" if it has had none yet, being new or just upgraded. */
void store_load_home(Store *store, char home[HOME_SIZE]);
void store_save_home(Store *store, const char *home);

/* In a writer's transaction, before anything is served. */
void store_note_restore(Store *store);
/* Whether no server has run since the last one. */
bool store_has_untold_restore(Store *store);
/* True once after each restore: for whoever tells the features. */
bool store_take_untold_restore(Store *store);
/* Has the servers of a shared store look at all timers and work when they start. */
void store_reset_agenda(Store *store);
/* 0 if there has been none. */
int64_t store_last_restore_at(Store *store);

/* For a result that is being stored. */
int64_t store_next_match_seq(Store *store);

/* A moment of the site's life, which a client may keep and bring back. */
typedef struct {
    int64_t restore;  /* names the latest one, and is 0 before the first */
    int64_t clock_ms; /* the play clock as it was last stored */
    int64_t at;       /* the machine's date */
} Moment;

Moment store_present_moment(Store *store);
/* Whether a restore has gone back to before it, or may have. */
bool store_is_undone(Store *store, Moment moment);

/* A site keeps its id for life, through backups and copies. */
void store_load_site_id(Store *store, char id[RECORD_ID_SIZE]);
void store_save_site_id(Store *store, const char *id);

#endif
