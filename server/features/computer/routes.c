/* Analysis of a position, and the review of a finished match, whose first request starts the work.
 */
#include <stdlib.h>

#include "api/opening.h"
#include "server/features/computer/computer.h"
#include "server/features/computer/in_play.h"
#include "server/features/computer/openapi.h"
#include "server/features/computer/reviews.h"
#include "server/features/computer/view.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/limits.h"
#include "server/site/matches/openapi.h"

static int time_asked_ms(const Call *call) {
    return (int)field_integer(call->body, "time_ms", DEFAULT_ANALYSIS_MS);
}

static void analyse(Call *call, void *engine) {
    EngineAnalysis analysis;
    computer_analyse(engine, CALL_STATE(call, Match), time_asked_ms(call), &analysis);
    analysis_emit(&call->out, CALL_STATE(call, Match), &analysis);
}

/* The API's description may name a function in only one of its parts. */
bool computer_check_analysis(Call *call) {
    return games_check_position(call);
}

/* The refusal shows the match that is in the way. */
static bool require_not_in_play(Call *call, Reading *reading, const Advice *advice) {
    Snapshot *own = in_play_refuse(reading, call_player(call), advice);
    if (own)
        call_set_match(call, own);
    shared_release(own);
    return !call->problem.code;
}

static void allow_analysis(Call *call, Reading *reading) {
    Match position = *CALL_STATE(call, Match);
    match_rewind(&position);
    Buffer moves = {0};
    if (moves_replay(&position, json_object_get(call->body, "moves"), true, &moves, &call->problem))
        require_not_in_play(call, reading, &(Advice){ADVICE_ANALYSIS, &position, moves.data});
    buffer_free(&moves);
}

/* While the request waited and was searched, a match may have begun, or reached this line. */
static void answer_if_still_allowed(Call *call) {
    call_read(call, allow_analysis, answer_json);
}

/* A finished game needs no search, and so costs nothing. */
static void start_analysis(Call *call) {
    const Match *position = CALL_STATE(call, Match);
    if (position->game->result(&position->state).reason) {
        analysis_emit(&call->out, position, &(EngineAnalysis){0});
        answer_json(call);
    } else if (limits_spend(call, &RATE_ANALYSIS, NULL, (time_asked_ms(call) + 99) / 100)) {
        call_compute(call, computer_analysts(), analyse, answer_if_still_allowed);
    } else {
        answer_problem(call);
    }
}

void computer_post_analysis(Call *call) {
    call_read(call, allow_analysis, start_analysis);
}

typedef enum { REVIEW_UNASKED, REVIEW_UNDER_WAY, REVIEW_READY } Progress;

static void read_review(Call *call, Reading *reading) {
    const MatchRecord *record = &call->match->record;
    if (!require_not_in_play(call, reading,
                             &(Advice){ADVICE_REVIEW, &record->match, record->moves}))
        return;
    Review review = review_load(reading->store, record);
    Progress *progress = CALL_NEW_STATE(call, Progress, NULL);
    *progress = REVIEW_READY;
    if (review.count == record->match.ply) /* a match without moves needs no stored review */
        review_emit(&call->out, record, &review);
    else if (review.items)
        problem_set_damage(&call->problem);
    else
        *progress =
            review_is_under_way(reading->store, record->key) ? REVIEW_UNDER_WAY : REVIEW_UNASKED;
    free(review.items);
}

static void answer_later(Call *call) {
    Headers headers = headers_new(TYPE_JSON);
    headers_add(&headers, "Retry-After", "1");
    buffer_text(&call->out, "{\"status\":\"pending\"}\n");
    call->status = 202;
    answer_with(call, &headers);
}

static void write_request(Call *call, Txn *txn) {
    Snapshot *match = txn_match_unchecked(txn, call->parameters[0]);
    if (match)
        review_ask(txn, match, call_player(call));
}

static void answer_or_ask(Call *call) {
    Progress progress = *CALL_STATE(call, Progress);
    if (progress == REVIEW_READY)
        answer_json(call);
    else if (progress == REVIEW_UNDER_WAY)
        answer_later(call);
    else if (limits_spend(call, &RATE_REVIEWS, NULL, 1))
        call_write(call, write_request, answer_later);
    else
        answer_problem(call);
}

static void look_for_review(Call *call) {
    MatchStatus status = call->match->record.match.status;
    if (status == MATCH_FINISHED) {
        call_read(call, read_review, answer_or_ask);
        return;
    }
    problem_set(&call->problem, PROBLEM_MATCH_NOT_OVER,
                "Only a finished match has a review, and this one %s.",
                status == MATCH_ABORTED ? "was aborted" : "is not over");
    answer_problem(call);
}

void computer_get_review(Call *call) {
    call_load_match(call, look_for_review);
}
