/* How a feature joins the site. Its folder exports one Feature, which holds all that the site knows
 * of it: what it stores, its routes, its due work, its audit, and its answer to every event. The
 * site's own players and matches have such a table too, and so nothing else lists any of these.
 *
 * A process serves one site. So the features are those of the whole process, and each may keep its
 * threads and settings in variables of its own. */
#ifndef MORPION_SERVER_SITE_FEATURE_H
#define MORPION_SERVER_SITE_FEATURE_H

#include "db/schema.h"
#include "db/work.h"
#include "server/base/flag.h"
#include "server/site/events.h"
#include "server/site/state/reading.h"

typedef struct Txn Txn;
typedef struct Route Route;
typedef struct Audit Audit;
typedef struct Carrying Carrying;

typedef struct {
    /* It is stored. A new kind takes one above the highest, never a gap: only then does an older
     * release refuse the database, and a gap may be a number that a migration still reads. */
    int number;
    const char *name; /* for the log, where the subject's key follows it */
    /* Does some of the work, for as long as txn_has_room. Returns whether any is left; it may then
     * have changed the work's stage and time. */
    bool (*step)(Txn *txn, Work *work);
    const char *limit; /* in words: what bounds it, and whom it counts against */
} WorkKind;

typedef void (*Reaction)(Txn *txn, const Event *event);

/* The answer of a feature that an event does not concern. */
void nothing(Txn *txn, const Event *event);

enum { FEATURE_MAX_WORK_KINDS = 8, FEATURE_MAX_FLAGS = 2 };

/* All but `name` and `on` may be left out. */
typedef struct {
    const char *name;
    const Schema *schema;
    const Route *routes; /* NAME_ROUTES, which the build makes from the folder's openapi.json */
    WorkKind work[FEATURE_MAX_WORK_KINDS];
    void (*audit)(Audit *audit); /* for `morpion verify` */

    Flag flags[FEATURE_MAX_FLAGS]; /* of `morpion serve` */
    int descriptors;               /* how many it may hold open when the first of them is given */
    /* Before the database is opened. Each flag has a value, or NULL; false says what is wrong. */
    bool (*start)(Site *site, const char *const values[], char error[STORE_ERROR_SIZE]);
    /* The writer finishes between these two, and may still hand over jobs. So the first ends the
     * feature's threads, and only the second frees their queues. Both come even without a start. */
    void (*stop)(void);
    void (*free)(void);

    /* Timers. Each deals with some that are due, and returns when the next is. */
    int64_t (*run_flags)(Txn *txn); /* on the play clock */
    int64_t (*run_dates)(Txn *txn);

    /* Just before a match that ends is stored. It may turn the result into an abort. */
    void (*decide_ending)(Txn *txn, MatchRecord *record);
    /* Before a player's match against the computer is made with these moves as its opening. To
     * refuse, it sets the problem. It may return a match for the refusal to show, held. */
    Snapshot *(*refuse_opening)(Reading *reading, PlayerKey player, const Match *start,
                                const char *moves);
    /* Whether it still has work to do for a player who is being removed. */
    bool (*is_removing)(Store *store, PlayerKey player);
    /* Whether it has yet to tell some who keep copies of a player's new name, or of their removal.
     */
    bool (*is_renaming)(Store *store, PlayerKey player);
    /* Adds members to a player's score in one game, as it is shown. */
    void (*show_score)(Buffer *out, Store *store, PlayerKey player, const Game *game,
                       int64_t now_at);

    /* For /metrics. The first must be quick, and keeps what it finds for the second. It is left
     * out while the store is failing or busy. */
    void (*read_metrics)(Store *store);
    void (*write_metrics)(Buffer *out);

    /* For `morpion restore`, which starts no feature: takes away again whatever the replaced
     * database shows to have been taken away. See commit/carrying.h. The first is for each player
     * who is in both and has not left, once their account is done. The second follows them all. */
    void (*carry_over_player)(Carrying *carrying, const PlayerRecord *player);
    void (*carry_over)(Carrying *carrying);

    /* Only beside other servers, and one at a time. The first follows any server's commit. */
    void (*match_published)(Site *site, const MatchRecord *record);
    /* `afresh`: commits may have gone unheard. Returns whether chores are left. */
    bool (*do_chores)(Txn *txn, bool afresh);

    Reaction on[EVENT_COUNT];
} Feature;

/* Before a store is opened. Features hear of an event in the order in which they were added. One
 * that leaves an event unanswered, or declares its work wrongly, ends the program with a message.
 */
void features_add(const Feature *feature);
/* All that were added, then NULL. */
const Feature *const *features(void);

/* Runs the statement that follows with `feature` as each of those that have this member. */
// NOLINTBEGIN(bugprone-macro-parentheses): `feature` is declared here, and so can have none
#define EACH_FEATURE_WITH(member, feature)                                                         \
    for (const Feature *const *each = features(), *feature; (feature = *each); each++)             \
        if (feature->member)
// NOLINTEND(bugprone-macro-parentheses)

void features_tell(Txn *txn, Event event);
/* NULL if no feature has declared it. */
const WorkKind *features_work_kind(int number);

#endif
