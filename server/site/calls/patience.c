#include "server/site/calls/patience.h"

#include <sys/param.h>

#include "server/site/calls/answer.h"

enum { SHORTEST_PAUSE_MS = 2, LONGEST_PAUSE_MS = 200, LONGEST_EFFECT_MS = 50000 };

bool patience_wait(Patience *patience, Call *call, int64_t longest_ms, Step look) {
    if (patience->waited_ms >= longest_ms || writer_is_failing(call->site->writer))
        return false;
    int64_t pause_ms = MIN(SHORTEST_PAUSE_MS + patience->waited_ms / 2, LONGEST_PAUSE_MS);
    patience->waited_ms += pause_ms;
    call_later(call, pause_ms, look);
    return true;
}

void patience_await_effect(Patience *patience, Call *call, Step look) {
    if (patience_wait(patience, call, LONGEST_EFFECT_MS, look))
        return;
    problem_set(&call->problem,
                writer_is_failing(call->site->writer) ? PROBLEM_STORAGE_UNAVAILABLE
                                                      : PROBLEM_OVERLOADED,
                "The request is stored, but not all of its games have been dealt with yet. The "
                "server goes on with them by itself.");
    answer_problem(call);
}
