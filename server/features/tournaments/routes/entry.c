/* What a `join` would be answered, so that a client offers only what will be taken. The tournament
 * cannot show it: that is one answer shared by all, and a roster or a disqualification before the
 * start is not for everybody to see. */
#include "api/emit.h"
#include "server/features/tournaments/entries.h"
#include "server/features/tournaments/openapi.h"
#include "server/features/tournaments/routes/showing.h"

void tournaments_read_entry(Call *call, Reading *reading) {
    TournamentRecord tournament;
    if (!tournament_find_named(call, reading->store, &tournament))
        return;
    Problem refusal = {0};
    bool is_in = entries_is_in(reading->store, &tournament, call_player(call));
    bool is_refused =
        !is_in && !entries_require_welcome(reading->store, &tournament, call_player(call),
                                           calendar_now_at(&call->site->calendar), &refusal);
    emit_object(&call->out, NULL);
    emit_bool(&call->out, "entered", is_in);
    emit_text(&call->out, "refusal", is_refused ? problem_name(refusal.code) : NULL);
    emit_object_end(&call->out);
}
