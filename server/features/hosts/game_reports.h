/* Adding what a host reports to its match. The rules judge each move, and the host's word is taken
 * only for how long a program thought, and how it failed. */
#ifndef MORPION_SERVER_FEATURES_HOSTS_GAME_REPORTS_H
#define MORPION_SERVER_FEATURES_HOSTS_GAME_REPORTS_H

#include "server/features/hosts/store.h"
#include "server/site/commit/txn.h"

typedef struct {
    const char *text;
    int64_t think_ms;
} ReportedMove;

typedef struct {
    int ply; /* of the first move */
    ReportedMove moves[HOST_MOVES_AT_ONCE];
    int count;

    /* How the side to move has then lost, if it has. */
    bool is_out_of_time;
    ResignCause cause;
    const char *detail; /* may be NULL */
} GameReport;

/* For an active match. Returns it as it then is; or NULL, having set the problem and written
 * nothing. */
Snapshot *game_report_add(Txn *txn, Snapshot *match, const GameReport *report);

#endif
