/* A ladder pairs whoever is free and present (ladder_pairing.c) until its `ends_at`, and ranks by
 * ratings of its own. It may have far too many games to add up for each reader, so each result goes
 * straight into the two entrants' records. */
#include <math.h>
#include <stdlib.h>

#include "common/memory.h"
#include "server/features/tournaments/formats/format.h"
#include "server/features/tournaments/formats/ladder_pairing.h"
#include "server/features/tournaments/status.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/audit/audit.h"

/* For one organiser. Each looks for its entrants every few seconds, for up to a year. */
enum { MAX_LADDERS = 20 };

/* Another machine's maths library may differ in the last digits. */
static const double TOLERANCE = 1e-4;

static bool allows_another(Txn *txn, PlayerKey organiser) {
    if (!txn->site->limiter ||
        store_count_unfinished_tournaments(txn->store, organiser, FORMAT_LADDER) < MAX_LADDERS)
        return true;
    problem_set(txn->problem, PROBLEM_RATE_LIMITED,
                "You have %d ladders that are not over. Cancel one first.", MAX_LADDERS);
    txn->problem->retry_after_s = 60;
    return false;
}

static void save_and_wake(Txn *txn, TournamentRecord *tournament) {
    tournament_save(txn, tournament);
    ladder_wake(txn, tournament);
}

static void finish_if_over(Txn *txn, TournamentRecord *tournament) {
    if (ladder_has_closed(txn, tournament) &&
        !store_has_pairing_under_way(txn->store, tournament->key))
        tournament_finish(txn, tournament);
}

static void count_result(Txn *txn, const TournamentRecord *tournament, Pairing *pairing,
                         const Match *match) {
    /* One who forfeits has probably left, and the other should not wait for more such games. */
    if (ladder_has_closed(txn, tournament) || match_ended_by(match, MATCH_BY_FORFEIT))
        pairing->state = PAIRING_CLOSED;
    int first_place = (pairing->games - 1) % 2; /* the one that was x in this game */
    LadderEntrant entrants[2];
    for (int side = SIDE_X; side <= SIDE_O; side++)
        if (!store_load_ladder_entrant(txn->store, tournament->key,
                                       pairing->entrants[side ^ first_place], &entrants[side]))
            return;
    ladder_add_result(match,
                      (Climber *const[]){&entrants[SIDE_X].record, &entrants[SIDE_O].record});
    for (int side = SIDE_X; side <= SIDE_O; side++) {
        if (pairing->state == PAIRING_CLOSED)
            entrants[side].ready_ms = txn->now_ms + tournament->round_delay_ms;
        store_save_ladder_entrant(txn->store, tournament->key, &entrants[side]);
    }
    if (pairing->state == PAIRING_CLOSED)
        ladder_wake(txn, tournament);
}

static bool refuse_correction(Txn *txn, const TournamentRecord *tournament,
                              const MatchRecord *game) {
    (void)tournament;
    (void)game;
    return problem_set(
        txn->problem, PROBLEM_FORBIDDEN,
        "A ladder's game cannot be corrected, since every later rating rests on it.");
}

static Climber *load_records(Store *store, const Crosstable *crosstable) {
    int count = crosstable->entrants.count;
    Climber *records = memory_resize(NULL, (size_t)count * sizeof *records);
    LadderEntrants entrants = store_load_ladder_entrants(store, crosstable->record.key);
    for (int i = 0; i < count; i++)
        records[i] = crosstable->record.started_at && i < entrants.count ? entrants.items[i].record
                                                                         : climber_new();
    free(entrants.items);
    return records;
}

static int by_seq(const void *left, const void *right) {
    const PastResult *a = left, *b = right;
    return (a->seq > b->seq) - (a->seq < b->seq);
}

static bool records_agree(const Climber *a, const Climber *b) {
    bool ratings_differ = fabs(a->rating.rating - b->rating.rating) > TOLERANCE ||
                          fabs(a->rating.deviation - b->rating.deviation) > TOLERANCE;
    return a->won == b->won && a->drawn == b->drawn && a->lost == b->lost && !ratings_differ;
}

/* Ratings depend on the order of the games, so these are replayed as they ended. */
static void audit_ratings(Audit *audit, const Crosstable *crosstable, PastResult *results,
                          size_t count) {
    Climber *stored = load_records(audit->store, crosstable);
    Climber *replayed = memory_resize(NULL, (size_t)crosstable->entrants.count * sizeof *replayed);
    for (int i = 0; i < crosstable->entrants.count; i++)
        replayed[i] = climber_new();
    qsort(results, count, sizeof *results, by_seq);
    for (const PastResult *result = results; result < results + count; result++) {
        Match match = {.ply = result->own_plies};
        match_finish(&match, result->winner, result->is_forfeit ? MATCH_BY_FORFEIT : "", 0);
        Climber *const sides[] = {&replayed[result->entrants[SIDE_X]],
                                  &replayed[result->entrants[SIDE_O]]};
        if (result->seq > crosstable->record.last_unbounded_seq)
            ladder_add_result(&match, sides);
        else
            ladder_add_unbounded_result(&match, sides);
    }
    for (int i = 0; i < crosstable->entrants.count; i++)
        if (!records_agree(&stored[i], &replayed[i]))
            audit_report(audit, "tournament %s: the rating of %s does not follow from its matches",
                         crosstable->record.id, crosstable_name(crosstable, i));
    free(replayed);
    free(stored);
}

static const Pace AS_THEY_COME = {
    .start = save_and_wake,
    .follow_pause = save_and_wake,
    .follow_entry = ladder_wake,
    .move_on = finish_if_over,
    .shows_whole_rounds = false, /* a busy ladder is always making games */
    .rounds_per_page = 20,
};

const Format LADDER = {
    .pace = &AS_THEY_COME,
    .takes_ends_at = true,
    .default_round_delay_ms = 10000,
    .allows_another = allows_another,
    .starts_without_entrants = true,
    .takes_late_entrants = true,
    .follow_result = count_result,
    .cuts_pairings_short = true,
    .allows_correction = refuse_correction,
    .load_records = load_records,
    .audit = audit_ratings,
};
