/* Standings are worked out from the pairings' totals, or from a format's own records, whenever they
 * are shown. So it is those that are added up again here, from the matches. */
#include "server/features/tournaments/audit.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "db/matches.h"
#include "server/features/tournaments/formats/format.h"
#include "server/features/tournaments/games.h"
#include "server/features/tournaments/store/byes.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/audit/audit.h"

typedef struct {
    Store *store;
    const Crosstable *crosstable;
    PastResult *results;
    size_t result_count;
    bool is_corrected; /* the pairing at hand */
} Replay;

/* A play-off that a correction has made needless does not count. In an older event it may have been
 * corrected while it still did. */
static bool counts(const Replay *replay, const Pairing *stored, const Pairing *replayed) {
    const TournamentRecord *tournament = &replay->crosstable->record;
    return !replay->is_corrected ||
           !pairing_is_decided(tournament->format, tournament->games_per_pairing, replayed) ||
           (tournament->edition < EDITION_RECOUNTED && replayed->games < stored->games);
}

/* False if the match is not this pairing's game of that number. */
static bool add_match(Replay *replay, const char *id, int number, const Pairing *stored,
                      Pairing *pairing) {
    MatchRecord record;
    if (pairing->entrants[1] == NO_ENTRANT ||
        store_load_match(replay->store, id, &record) != LOAD_FOUND)
        return false;
    const Match *match = &record.match;
    PastResult result = games_past_result(&record, pairing, number);
    bool fits = true;
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        fits &= match_side_of(
                    match, replay->crosstable->entrants.items[result.entrants[side]].person.key) ==
                side;
    if (match->status == MATCH_FINISHED && counts(replay, stored, pairing)) {
        games_count_in_pairing(pairing, &record, number, 1);
        replay->results[replay->result_count++] = result;
    }
    replay->is_corrected |= record.correction.at != 0;
    match_record_free(&record);
    return fits;
}

static bool ends_as_it_should(const Replay *replay, const Pairing *stored,
                              const Pairing *replayed) {
    const TournamentRecord *tournament = &replay->crosstable->record;
    bool is_closed = stored->state == PAIRING_CLOSED;
    bool is_past = tournament->status == TOURNAMENT_FINISHED ||
                   (tournament_has_rounds(tournament->format) && stored->round < tournament->round);
    if (is_past && !is_closed)
        return false;
    /* Nothing else can end a pairing, or keep it going, against its score. */
    return format_of(tournament)->cuts_pairings_short || replay->is_corrected ||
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
        for (int first = next;
             next < matches->count && matches->items[next].round == stored->round &&
             matches->items[next].board == board;
             next++)
            sound &= add_match(replay, matches->items[next].id, next - first, stored, &replayed);
        if (!sound || memcmp(&replayed, stored, offsetof(Pairing, state)) != 0 ||
            memcmp(replayed.failed, stored->failed, sizeof stored->failed) != 0 ||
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

/* A half-point bye scores without a match, so it is held against the request for it. */
static void audit_half_byes(Audit *audit, const Crosstable *crosstable) {
    const TournamentRecord *tournament = &crosstable->record;
    Byes asked = store_load_byes(audit->store, tournament->key, (Rounds){1, tournament->round});
    int given = 0;
    bool is_sound = true;
    for (int i = 0; i < crosstable->value.pairing_count; i++) {
        const Pairing *pairing = &crosstable->value.pairings[i];
        if (!pairing->is_half_bye)
            continue;
        given++;
        is_sound &= pairing->entrants[0] != NO_ENTRANT && pairing->entrants[1] == NO_ENTRANT &&
                    store_has_bye(audit->store, tournament->key, pairing->round,
                                  crosstable->entrants.items[pairing->entrants[0]].person.key);
    }
    if (!is_sound || given != asked.count)
        audit_report(audit, "tournament %s: its half-point byes are not those that were asked for",
                     tournament->id);
    free(asked.items);
}

static void audit_crosstable(Audit *audit, const Crosstable *crosstable) {
    PairingMatches matches =
        store_load_pairing_matches(audit->store, crosstable->record.key, ALL_ROUNDS);
    Replay replay = {audit->store, crosstable,
                     memory_resize(NULL, (size_t)matches.count * sizeof(PastResult))};
    audit_pairings(audit, &replay, &matches);
    audit_half_byes(audit, crosstable);
    const Format *format = format_of(&crosstable->record);
    if (format->audit)
        format->audit(audit, crosstable, replay.results, replay.result_count);
    free(replay.results);
    free(matches.items);
}

void tournaments_audit(Audit *audit) {
    TournamentRecord tournament = {.key = INT64_MAX};
    while (store_load_previous_tournament(audit->store,
                                          &(TournamentFilter){.status = -1, .format = -1},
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
