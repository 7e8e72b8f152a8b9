/* How servers that share a store keep in step. Each commit that changes anything cached adds a
 * numbered entry, and every transaction of a writer begins by reading those it has not seen.
 * All of this is only for a store that is shared. */
#ifndef MORPION_DB_JOURNAL_H
#define MORPION_DB_JOURNAL_H

#include "db/records.h"
#include "db/store.h"

enum {
    JOURNAL_UNREAD = -1,
    JOURNAL_PROGRESS_SIZE = 4096,
    /* Servers write much more often than this. A longer silence, or a jump of the database's date,
     * is not counted by the play clock. */
    JOURNAL_LONGEST_GAP_MS = 1000,
};

typedef struct {
    int64_t number;              /* of the last entry */
    int64_t now_ms, database_at; /* one moment, on the play clock and on the database's */
    Agenda agenda;
    /* "SERVER:MS@AT " for each: at that date, it had decided all play that came before that time.
     */
    char progress[JOURNAL_PROGRESS_SIZE];
} JournalHead;

typedef void (*JournalVisitor)(void *context, int64_t number, const char *entry);

/* Reads the head, and then visits those entries after number `seen` that are still kept. */
void store_read_journal(Store *store, int64_t seen, JournalHead *head, JournalVisitor visit,
                        void *context);
/* Stores the head, after adding the entry to it unless that is NULL. */
void store_write_journal(Store *store, JournalHead *head, const char *entry);

/* Whether the listener of that server is connected. */
bool store_is_server_connected(Store *store, uint32_t server);

/* Hears of new entries, on a connection of its own. That connection is never in a transaction, so
 * PostgreSQL leaves it open for as long as the server lives. */
typedef struct JournalListener JournalListener;

JournalListener *journal_listener_new(const char *location, uint32_t server);
void journal_listener_free(JournalListener *listener);
/* Waits for news, for the descriptor `stop` to be readable, or for a while. Returns the highest
 * number heard of, or 0. After connecting it returns INT64_MAX, since it may have missed any. */
int64_t journal_listener_wait(JournalListener *listener, int stop);

#endif
