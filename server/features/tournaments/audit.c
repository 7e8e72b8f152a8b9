/* Standings are worked out from the pairings' totals, or a ladder's ratings, whenever they are
 * shown. So it is those that are added up again here, from the matches. */
#include <math.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "db/matches.h"
#include "rules/ladder.h"
#include "server/features/tournaments/games.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/features/tournaments/tournaments.h"
#include "server/site/audit/audit.h"

/* Another machine's maths library may differ in the last digits. */
static const double TOLERANCE = 1e-4;

/* What a ladder needs of a finished game. */
typedef struct {
    int64_t seq;
    int entrants[2]; /* by side */
    Side winner;
    int own_plies;
    bool is_forfeit;
} Result;

typedef struct {
    Store *store;
    const Crosstable *crosstable;
    Result *results;
    size_t result_count;
    bool is_corrected; /* the pairing at hand */
} Replay;

/* False if the match is not this pairing's next game. */
static bool add_match(Replay *replay, const char *id, Pairing *pairing) {
    MatchRecord record;
    if (pairing->entrants[1] == NO_ENTRANT ||
        store_load_match(replay->store, id, &record) != LOAD_FOUND)
        return false;
    const Match *match = &record.match;
    int first_place = pairing->games % 2;
    Result result = {record.seq,
                     {pairing->entrants[first_place], pairing->entrants[!first_place]},
                     match->winner,
                     match_own_plies(match),
                     match_ended_by(match, MATCH_BY_FORFEIT)};
    bool fits = true;
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        fits &= match_side_of(
                    match, replay->crosstable->entrants.items[result.entrants[side]].person.key) ==
                side;
    if (match->status == MATCH_FINISHED) {
        games_count_in_pairing(pairing, &record, first_place, 1);
        replay->results[replay->result_count++] = result;
    }
    replay->is_corrected |= record.correction.at != 0;
    match_record_free(&record);
    return fits;
}

/* Only a correction, or a ladder, can end a pairing or keep it going against its score. */
static bool ends_as_it_should(const Replay *replay, const Pairing *stored,
                              const Pairing *replayed) {
    const TournamentRecord *tournament = &replay->crosstable->record;
    bool is_ladder = tournament->format == FORMAT_LADDER,
         is_closed = stored->state == PAIRING_CLOSED;
    if (!is_closed && (tournament->status == TOURNAMENT_FINISHED ||
                       (!is_ladder && stored->round < tournament->round)))
        return false;
    return is_ladder || replay->is_corrected ||
           is_closed ==
               pairing_is_over(tournament->format, tournament->games_per_pairing, replayed);
}

static void audit_pairings(Audit *audit, Replay *replay, const PairingMatches *matches) {
    const Crosstable *crosstable = replay->crosstable;
    int next = 0;
    for (int i = 0, board = 0; i < crosstable->value.pairing_count; i++, board++) {
        const Pairing *stored = &crosstable->value.pairings[i];
        board = i > 0 && stored[-1].round == stored->round ? board : 0;
        Pairing replayed = {stored->round, {stored->entrants[0], stored->entrants[1]}};
        bool sound = true;
        replay->is_corrected = false;
        for (; next < matches->count && matches->items[next].round == stored->round &&
               matches->items[next].board == board;
             next++)
            sound &= add_match(replay, matches->items[next].id, &replayed);
        if (!sound || memcmp(&replayed, stored, offsetof(Pairing, state)) != 0 ||
            !ends_as_it_should(replay, stored, &replayed))
            audit_report(audit,
                         "tournament %s: the standings of round %d, board %d, do not follow from "
                         "its matches",
                         crosstable->record.id, stored->round, board + 1);
    }
    if (next < matches->count)
        audit_report(audit, "tournament %s: match %s belongs to no pairing", crosstable->record.id,
                     matches->items[next].id);
}

static int by_seq(const void *left, const void *right) {
    const Result *a = left, *b = right;
    return (a->seq > b->seq) - (a->seq < b->seq);
}

static void audit_climbers(Audit *audit, Replay *replay) {
    const Crosstable *crosstable = replay->crosstable;
    Climber *climbers = memory_resize(NULL, (size_t)crosstable->entrants.count * sizeof *climbers);
    for (int i = 0; i < crosstable->entrants.count; i++)
        climbers[i] = climber_new();
    qsort(replay->results, replay->result_count, sizeof(Result), by_seq);
    for (const Result *result = replay->results; result < replay->results + replay->result_count;
         result++) {
        Match match = {.ply = result->own_plies};
        match_finish(&match, result->winner, result->is_forfeit ? MATCH_BY_FORFEIT : "", 0);
        Climber *const sides[] = {&climbers[result->entrants[SIDE_X]],
                                  &climbers[result->entrants[SIDE_O]]};
        if (result->seq > crosstable->record.last_unbounded_seq)
            ladder_add_result(&match, sides);
        else
            ladder_add_unbounded_result(&match, sides);
    }
    for (int i = 0; i < crosstable->entrants.count; i++) {
        const Climber *stored = &crosstable->value.climbers[i], *replayed = &climbers[i];
        if (stored->won != replayed->won || stored->drawn != replayed->drawn ||
            stored->lost != replayed->lost ||
            fabs(stored->rating.rating - replayed->rating.rating) > TOLERANCE ||
            fabs(stored->rating.deviation - replayed->rating.deviation) > TOLERANCE)
            audit_report(audit, "tournament %s: the rating of %s does not follow from its matches",
                         crosstable->record.id, crosstable->entrants.items[i].person.name);
    }
    free(climbers);
}

static void audit_crosstable(Audit *audit, const Crosstable *crosstable) {
    PairingMatches matches =
        store_load_pairing_matches(audit->store, crosstable->record.key, ALL_ROUNDS);
    Replay replay = {audit->store, crosstable,
                     memory_resize(NULL, (size_t)matches.count * sizeof(Result))};
    audit_pairings(audit, &replay, &matches);
    if (crosstable->record.format == FORMAT_LADDER)
        audit_climbers(audit, &replay);
    free(replay.results);
    free(matches.items);
}

void tournaments_audit(Audit *audit) {
    TournamentRecord tournament = {.key = INT64_MAX};
    while (store_load_previous_tournament(audit->store, &(TournamentFilter){.status = -1},
                                          tournament.key, &tournament)) {
        Crosstable crosstable;
        if (store_load_crosstable(audit->store, &tournament, ALL_ROUNDS, &crosstable))
            audit_crosstable(audit, &crosstable);
        else
            audit_report(audit, "tournament %s: a pairing names no entrant or round of it",
                         tournament.id);
        crosstable_free(&crosstable);
    }
}
