/* A tournament's versions, one version, and the log of a game. */
#include <stdlib.h>

#include "server/features/submissions/logs.h"
#include "server/features/submissions/openapi.h"
#include "server/features/submissions/programs.h"
#include "server/features/submissions/routes/finding.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/paging.h"

void submissions_read_list(Call *call, Reading *reading) {
    TournamentRecord tournament;
    PlayerRecord player;
    Page page;
    if (!finding_whose(call, reading->store, field_text(call->query, "player"), &tournament,
                       &player) ||
        !page_begin(call, "programs", &page))
        return;
    ProgramFilter filter = {tournament.key, player.person.key,
                            field_bool(call->query, "latest", false)};
    int limit = (int)page.limit;
    ProgramRecords programs = store_list_programs(
        reading->store, filter, page.resumed ? page.after.keys[0] : INT64_MAX, limit + 1);
    for (int i = 0; i < programs.count && i < limit; i++)
        programs_emit(&call->out, NULL, &programs.items[i]);
    page_end(call, &page,
             programs.count > limit ? &(Cursor){{programs.items[limit - 1].key}} : NULL);
    free(programs.items);
}

void submissions_read_program(Call *call, Reading *reading) {
    ProgramRecord program;
    if (finding_program(call, reading->store, &program))
        programs_emit_with_log(&call->out, reading->store, &program);
}

static void read_log_of(Call *call, Store *store, const MatchRecord *match) {
    if (!match->match.is_hosted) {
        problem_set(&call->problem, PROBLEM_NOT_FOUND,
                    "No host has played this match, so it has no logs.");
        return;
    }
    Side side = match_side_of(&match->match, call_player(call));
    if (field_given(call->query, "side"))
        side = field_is(call->query, "side", "x") ? SIDE_X : SIDE_O;
    /* Without a side, the caller is neither player. So this then asks whether they organise it. */
    PlayerKey owner = programs_player_of(match, side == SIDE_NONE ? SIDE_X : side);
    if (!finding_may_see(call, store, match->tournament, owner))
        problem_set(&call->problem, PROBLEM_NOT_FOUND,
                    "A program's log is for its owner and the tournament's organisers.");
    else if (side == SIDE_NONE)
        problem_field(&call->problem, "side", "Say whose log you want, as in ?side=x.");
    else if (logs_load(store, (LogSubject){false, match->key, side}, &call->out) == LOG_GONE)
        problem_set(&call->problem, PROBLEM_NOT_FOUND,
                    "This log is no longer kept: newer ones needed the room, or its player has "
                    "left the site.");
}

void submissions_read_log(Call *call, Reading *reading) {
    Snapshot *match = reading_match(reading, call->parameters[0]);
    if (match)
        read_log_of(call, reading->store, &match->record);
    shared_release(match);
}

void submissions_answer_log(Call *call) {
    Headers headers = headers_new(TYPE_TEXT);
    headers_add(&headers, "Content-Security-Policy", "default-src 'none'; sandbox");
    answer_with(call, &headers);
}
