/* Carrying over: a restore must give nobody back a way in or a power that was taken away, nor bring
 * back what was erased. So `morpion restore` compares the restored database with the one that it
 * replaces, and has each such change made again, by the functions and with the events that made it
 * the first time. It is all one transaction, before any server runs, and the due work that it
 * leaves is the next server's.
 *
 * Whatever has the same id in both databases has the same key too, since it was made before they
 * parted. The same key alone proves nothing: each may have given it to somebody else.
 *
 * The replaced database may be damaged, and a read that fails finds nothing. So a feature first
 * reads, then asks carrying_was_read, and only then draws a conclusion.
 *
 * An earlier restore may have gone further back than this one, and so have dropped people whom this
 * backup has. The file that it set aside is then read too, for those alone. */
#ifndef MORPION_SERVER_SITE_COMMIT_CARRYING_H
#define MORPION_SERVER_SITE_COMMIT_CARRYING_H

#include "db/carrying.h"
#include "server/site/commit/txn.h"

/* One line of what the command prints. */
typedef struct {
    const char *what;
    bool is_unread;
    int64_t count;
    Buffer names; /* of the first few */
} CarriedLine;

typedef struct {
    CarriedLine *items;
    size_t count;
} CarriedLines;

struct Carrying {
    Txn *txn;    /* of the restored database */
    Store *from; /* the replaced one. Keep none of its rows open across carrying_was_read */
    Descent descent;
    Moment backup;
    Store *const *newer; /* those that have been carried over from already */
    size_t newer_count;
    CarriedLines *lines;
};

/* Counts one more of what a constant text describes, such as "tokens ended". `name` may be NULL. */
void carrying_count(Carrying *carrying, const char *what, const char *name);
/* Whether all reads of `from` since the last call have worked. If not, the operator is told, in
 * words such as "the tokens of players", and reading can go on. */
bool carrying_was_read(Carrying *carrying, const char *what, const char *name);
/* Lets reading go on, and tells nobody. */
void carrying_forget_failure(Store *store);

/* Whether one of the `newer` has the row with this key and id in a table. */
bool carrying_is_decided(Carrying *carrying, const char *table, int64_t key, const char *id);
/* Whether none does, and `from` has it. Ask carrying_was_read afterwards. */
bool carrying_decides(Carrying *carrying, const char *table, int64_t key, const char *id);
/* Whether both databases have the same player under that key, and they have not left. */
bool carrying_has_player(Carrying *carrying, PlayerKey key);
/* Whether `from` once had what was made at that date, so that its absence means that it has ended.
 */
bool carrying_knew(const Carrying *carrying, int64_t created_at);

#endif
