/* An organiser's word on one game. An unfinished one is adjudicated, which ends it. A finished one
 * is corrected, which changes all but its ratings. To repeat either changes nothing. */
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "db/matches.h"
#include "server/features/tournaments/corrections.h"
#include "server/features/tournaments/formats/format.h"
#include "server/features/tournaments/openapi.h"
#include "server/features/tournaments/own_games.h"
#include "server/features/tournaments/routes/moderating.h"
#include "server/features/tournaments/routes/showing.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/matches/deadlines.h"
#include "server/site/matches/play.h"
#include "server/site/matches/routes/match_fields.h"

/* The match that the path names, which the answer then shows, and its tournament. NULL has set the
 * problem. */
static Snapshot *load_own_game(Call *call, Txn *txn, const char *verb,
                               TournamentRecord *tournament) {
    Snapshot *match = deadlines_load_and_flag(txn, call->parameters[0]);
    if (!match)
        return NULL;
    call_set_match(call, match);
    if (store_load_tournament(txn->store, match->record.tournament, tournament))
        return tournament_require_run_by(call, tournament) ? match : NULL;
    problem_set(txn->problem, PROBLEM_NOT_THE_ORGANISER,
                "This match is in no tournament, so nobody may %s it.", verb);
    return NULL;
}

void rulings_write_adjudication(Call *call, Txn *txn) {
    Side winner = match_fields_side(call->body, "winner");
    TournamentRecord tournament;
    Snapshot *match = load_own_game(call, txn, "adjudicate", &tournament);
    if (!match)
        return;
    const Match *now = &match->record.match;
    bool is_done = match_ended_by(now, MATCH_BY_ADJUDICATION) && now->winner == winner;
    if (is_done || !play_require_not_over(txn, now) ||
        !own_games_allow_ending(txn, &match->record, call_player(call)))
        return;
    tournament_log_running(call, txn, &tournament, "adjudicate", match->record.id);
    call_set_match(call,
                   play_end(txn, match, tournament.organiser.key, winner, MATCH_BY_ADJUDICATION));
}

bool rulings_check_correction(Call *call) {
    return field_is_one_line(call->body, "note", "A note", &call->problem);
}

static bool require_correctable(Txn *txn, const TournamentRecord *tournament,
                                const MatchRecord *record) {
    const Format *format = format_of(tournament);
    if (format->allows_correction && !format->allows_correction(txn, tournament, record))
        return false;
    return record->match.status == MATCH_FINISHED ||
           problem_set(
               txn->problem, PROBLEM_MATCH_NOT_OVER,
               "This match has no result to correct. An unfinished one can be adjudicated.");
}

static bool is_repeat(const Correction *correction, Side winner, const char *note) {
    return correction->at && correction->winner == winner &&
           !strcmp(correction->note ? correction->note : "", note ? note : "");
}

void rulings_write_correction(Call *call, Txn *txn) {
    Side winner = match_fields_side(call->body, "winner");
    const char *note = field_text(call->body, "note");
    TournamentRecord tournament;
    Snapshot *match = load_own_game(call, txn, "correct", &tournament);
    if (!match)
        return;
    const MatchRecord *record = &match->record;
    if (is_repeat(&record->correction, winner, note) ||
        !require_correctable(txn, &tournament, record))
        return;
    tournament_log_running(call, txn, &tournament, "correct", record->id);
    Snapshot *after = snapshot_copy(match);
    free(after->record.correction.note);
    after->record.correction = (Correction){txn->now_at, call->is_admin ? 0 : call_player(call),
                                            winner, note && *note ? memory_copy_text(note) : NULL};
    store_add_match_person(txn->store, &after->record, after->record.correction.by);
    corrections_apply(txn, &tournament, match, after);
    call_set_match(call, after);
}
