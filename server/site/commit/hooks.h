/* How the features above hear of what happens below. wiring.c fills the table in, and every entry
 * is called inside the writer's transaction unless it says otherwise. */
#ifndef MORPION_SERVER_SITE_COMMIT_HOOKS_H
#define MORPION_SERVER_SITE_COMMIT_HOOKS_H

#include "db/tournament_records.h"
#include "db/webhooks.h"
#include "db/work.h"
#include "server/site/state/site.h"

typedef struct Txn Txn;

/* Does some of the work, for as long as txn_has_room. Returns whether any is left; it may then have
 * changed the work's stage and time. */
typedef bool (*WorkStep)(Txn *txn, Work *work);

typedef struct Hooks {
    void (*match_made)(Txn *txn, const MatchRecord *record);
    void (*tournament_changed)(Txn *txn, const TournamentRecord *tournament, WebhookEvent event);
    /* A result is corrected, or an entrant disqualified. */
    void (*tournament_ruled_on)(Txn *txn, const TournamentRecord *tournament);
    void (*player_cut_off)(Txn *txn, PlayerKey player); /* removed or recovered */
    void (*match_ended)(Txn *txn, const MatchRecord *record);
    void (*turn_began)(Txn *txn, Snapshot *match);
    void (*site_returned)(Txn *txn); /* after a long outage, and before any timer runs */

    /* Each deals with some of what is due, and returns when the next is. */
    int64_t (*run_flags)(Txn *txn);
    int64_t (*run_dates)(Txn *txn);
    WorkStep steps[WORK_KIND_COUNT];

    /* Only on a shared store, and one at a time. The first follows any server's commit. */
    void (*match_published)(Site *site, const MatchRecord *record);
    /* `afresh`: commits may have gone unheard. Returns whether chores are left. */
    bool (*do_chores)(Txn *txn, bool afresh);
} Hooks;

#endif
