/* A ladder pairs whoever is free and present (ladder_pairing.c) until its `ends_at`, and ranks by
 * ratings of its own. It may have far too many games to add up for each reader, so each result goes
 * straight into the two entrants' records (ladder_records.c). Absence costs nothing, but a rest
 * (ladder_absence.c). */
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"
#include "server/features/tournaments/formats/format.h"
#include "server/features/tournaments/formats/ladder_absence.h"
#include "server/features/tournaments/formats/ladder_pairing.h"
#include "server/features/tournaments/formats/ladder_records.h"
#include "server/features/tournaments/games.h"
#include "server/features/tournaments/status.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/audit/audit.h"
#include "server/site/commit/due.h"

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
    if (!ladder_has_closed(txn, tournament))
        return;
    if (store_has_pairing_under_way(txn->store, tournament->key))
        /* Those that wait are called off now, even if its games are being held back. */
        due_save_work(txn, &(Work){WORK_GAMES, tournament->key, .due_ms = txn->now_ms});
    else
        tournament_finish(txn, tournament);
}

/* In case the ladder is opened again. */
static void free_entrants(Txn *txn, const TournamentRecord *tournament, const Pairing *pairing) {
    for (int place = 0; place < 2; place++) {
        LadderEntrant entrant;
        if (!store_load_ladder_entrant(txn->store, tournament->key, pairing->entrants[place],
                                       &entrant))
            return;
        entrant.ready_ms = txn->now_ms;
        store_save_ladder_entrant(txn->store, tournament->key, &entrant);
    }
}

/* One that had closed is no longer looking for pairings, and may just have been opened again. */
static void follow_new_end(Txn *txn, TournamentRecord *tournament) {
    save_and_wake(txn, tournament);
    finish_if_over(txn, tournament);
}

static void welcome_back(Txn *txn, const TournamentRecord *tournament, int seed) {
    if (ladder_end_rest(txn, tournament, seed))
        ladder_wake(txn, tournament);
}

static void count_result(Txn *txn, const TournamentRecord *tournament, Pairing *pairing,
                         const MatchRecord *game) {
    bool has_result = game->match.status == MATCH_FINISHED;
    PastResult result = games_past_result(game, pairing, pairing->games - has_result);
    /* One who forfeits has probably left, and the other should not wait for more such games. */
    if (ladder_has_closed(txn, tournament) || result.is_forfeit)
        pairing->state = PAIRING_CLOSED;
    LadderEntrant sides[2];
    for (int side = SIDE_X; side <= SIDE_O; side++)
        if (!store_load_ladder_entrant(txn->store, tournament->key, result.entrants[side],
                                       &sides[side]))
            return;
    if (has_result) {
        ladder_count(tournament, &result, (LadderEntrant *const[]){&sides[SIDE_X], &sides[SIDE_O]});
        store_save_last_sides(txn->store, tournament->key, sides[SIDE_X].seed, sides[SIDE_O].seed);
        sides[SIDE_X].no_shows = sides[SIDE_O].no_shows = 0;
    }
    for (int side = SIDE_X; side <= SIDE_O; side++) {
        if (pairing->state == PAIRING_CLOSED)
            sides[side].ready_ms = txn->now_ms + ladder_pause_ms(tournament, &sides[side]);
        store_save_ladder_entrant(txn->store, tournament->key, &sides[side]);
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
    return a->won == b->won && a->drawn == b->drawn && a->lost == b->lost &&
           a->failures == b->failures && !ratings_differ;
}

/* An older ladder may have had a disqualification that nobody has counted again since. */
static bool follows_rulings(Store *store, const TournamentRecord *tournament) {
    return tournament->edition >= EDITION_RECOUNTED &&
           !store_load_work(store, WORK_RECOUNT, tournament->key, &(Work){0});
}

/* Ratings depend on the order of the games, so these are replayed as they ended. */
static void audit_ratings(Audit *audit, const Crosstable *crosstable, PastResult *results,
                          size_t count) {
    const TournamentRecord *tournament = &crosstable->record;
    if (!tournament->started_at)
        return;
    LadderEntrants stored = store_load_ladder_entrants(audit->store, tournament->key);
    int entrant_count = MIN(stored.count, crosstable->entrants.count);
    LadderEntrant *replayed = memory_new((size_t)crosstable->entrants.count * sizeof *replayed);
    for (int i = 0; i < entrant_count; i++)
        replayed[i] =
            (LadderEntrant){.record = climber_new(), .is_left_out = stored.items[i].is_left_out};
    qsort(results, count, sizeof *results, by_seq);
    for (const PastResult *result = results; result < results + count; result++)
        ladder_count(tournament, result,
                     (LadderEntrant *const[]){&replayed[result->entrants[SIDE_X]],
                                              &replayed[result->entrants[SIDE_O]]});
    bool is_up_to_date = follows_rulings(audit->store, tournament);
    for (int i = 0; i < entrant_count; i++) {
        if (!records_agree(&stored.items[i].record, &replayed[i].record))
            audit_report(audit, "tournament %s: the rating of %s does not follow from its matches",
                         tournament->id, crosstable_name(crosstable, i));
        if (is_up_to_date &&
            stored.items[i].is_left_out != crosstable->entrants.items[i].disqualified)
            audit_report(audit, "tournament %s: its ratings do not follow the ruling on %s",
                         tournament->id, crosstable_name(crosstable, i));
    }
    free(replayed);
    free(stored.items);
}

static const Pace AS_THEY_COME = {
    .start = save_and_wake,
    .follow_pause = save_and_wake,
    .follow_new_end = follow_new_end,
    .follow_entry = ladder_wake,
    .follow_host = ladder_follow_host,
    .follow_new_limit = ladder_wake,
    .has_closed = ladder_has_closed,
    .follow_call_off = free_entrants,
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
    .follow_join = welcome_back,
    .follow_disqualification = ladder_ask_for_recount,
    .excuse_no_show = ladder_note_absentees,
    .follow_result = count_result,
    .cuts_pairings_short = true,
    .allows_correction = refuse_correction,
    .load_records = load_records,
    .audit = audit_ratings,
};
