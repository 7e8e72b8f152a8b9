/* What the server must know of a tournament's format, beyond the pure rules in rules/tournament/.
 * Each format's file exports one table, and list.c names them. No other code asks which format a
 * tournament has. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_FORMATS_FORMAT_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_FORMATS_FORMAT_H

#include "server/features/tournaments/store/records.h"
#include "server/site/commit/txn.h"
#include "server/site/feature.h"

/* When a format pairs its entrants. Most go round by round, and share ROUND_BY_ROUND. */
typedef struct {
    /* Each of these three saves the record, whose `status`, `paused` or `ends_at` has just been
     * set. The last is only for a format that takes `ends_at`. */
    void (*start)(Txn *txn, TournamentRecord *tournament);
    void (*follow_pause)(Txn *txn, TournamentRecord *tournament);
    void (*follow_new_end)(Txn *txn, TournamentRecord *tournament);
    /* After somebody has entered, even before the start. May be NULL. */
    void (*follow_entry)(Txn *txn, const TournamentRecord *tournament);
    /* After a host has begun a game, or found none that it can play. May be NULL. */
    void (*follow_host)(Txn *txn, const TournamentRecord *tournament, bool host_is_idle);
    /* After `games_at_once` has changed in one that runs. May be NULL. */
    void (*follow_new_limit)(Txn *txn, const TournamentRecord *tournament);
    /* Whether it is too late for a waiting game to begin. Its pairing is then closed as it stands,
     * which the second is told of. Both may be NULL. */
    bool (*has_closed)(const Txn *txn, const TournamentRecord *tournament);
    void (*follow_call_off)(Txn *txn, const TournamentRecord *tournament, const Pairing *pairing);
    /* After a pairing has ended, or `ends_at` has come. It may finish the tournament. */
    void (*move_on)(Txn *txn, TournamentRecord *tournament);

    /* Whoever is away then forfeits, so after an outage it must wait for them: see overdue.h. */
    bool pairs_the_absent;
    /* A reader waits for all first games of a round, so that it appears whole. */
    bool shows_whole_rounds;
    int rounds_per_page; /* the latest first; or 0 to give them all at once */
} Pace;

/* All but `pace` may be left out. A function that returns false has set the problem. */
typedef struct {
    const Pace *pace;

    /* Settings that it needs, and that formats without them refuse. */
    bool takes_rounds, takes_ends_at;
    int64_t default_round_delay_ms;
    /* Whether the organiser may have one more tournament of this format. */
    bool (*allows_another)(Txn *txn, PlayerKey organiser);

    bool starts_without_entrants;
    bool takes_late_entrants;
    bool takes_half_byes;
    bool passes_over_the_suspended; /* its rules then pair a round as if they had withdrawn */
    int fewest_for_a_round;  /* with fewer entrants left it finishes early; it always does with none
                              */
    int largest_quick_field; /* a larger one takes too long for the writer to pair, after round 1 */

    /* When a player joins by themselves, even if they are in it already. */
    void (*follow_join)(Txn *txn, const TournamentRecord *tournament, int seed);
    /* After a disqualification in one that has started, or its lifting. */
    void (*follow_disqualification)(Txn *txn, const TournamentRecord *tournament);

    /* If it has this, a game that is forfeited before both have moved is aborted instead, and
     * closes its pairing. This hears of it first, while the match still says who lost. */
    void (*excuse_no_show)(Txn *txn, const TournamentRecord *tournament, const MatchRecord *game);
    /* The pairing has just counted the match, and is open or closed by its score; or the match was
     * such a no-show. This may change the pairing, before it is saved. */
    void (*follow_result)(Txn *txn, const TournamentRecord *tournament, Pairing *pairing,
                          const MatchRecord *game);
    bool cuts_pairings_short; /* `follow_result` may close one early */
    /* Whether a game may be given another result. It is asked before anything else is. */
    bool (*allows_correction)(Txn *txn, const TournamentRecord *tournament,
                              const MatchRecord *game);

    /* For standings that come from records which it keeps, and not from the pairings. They are by
     * entrant, and the caller frees them. */
    Climber *(*load_records)(Store *store, const Crosstable *crosstable);
    /* Checks those records against all its results, which it may reorder. */
    void (*audit)(Audit *audit, const Crosstable *crosstable, PastResult *results, size_t count);
} Format;

/* By TournamentFormat. */
extern const Format *const TOURNAMENT_FORMATS[TOURNAMENT_FORMAT_COUNT];

static inline const Format *format_of(const TournamentRecord *tournament) {
    return TOURNAMENT_FORMATS[tournament->format];
}

#endif
