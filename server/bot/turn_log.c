#include "server/bot/turn_log.h"

#include <inttypes.h>
#include <sys/param.h>

#include "api/emit.h"
#include "server/base/now.h"

void turn_log(const Link *link, const TurnTimes *times, const char *move, Answer answer) {
    int64_t late_ms = json_integer_value(json_object_get(answer.body, "late_ms"));
    double think_ms = (double)times->think_us / 1e3;
    /* Of a late move the server tells the whole time. Otherwise the way back stands in for the way
     * here, which we cannot see. */
    double whole_ms = late_ms ? (double)(times->left_ms + late_ms)
                              : (double)(now_steady_us() - times->heard_us) / 1e3;
    double transport_ms = MAX(whole_ms - think_ms, 0);
    if (late_ms)
        bot_report(
            link->bot, link->id,
            "the move came %" PRId64 " ms too late: with %" PRId64
            " ms on its clock, the program thought for %.0f ms, and transport took %.0f ms%s",
            late_ms, times->left_ms, think_ms, transport_ms,
            times->ply < link->view.opening_plies + 2
                ? ". A first move includes the program's start: see first_move_extra_ms"
                : "");
    if (link->bot->settings->log->descriptor < 0)
        return;
    Buffer line = {0};
    emit_object(&line, NULL);
    emit_time(&line, "at", now_wall_ms());
    emit_text(&line, "player_id", link->bot->player_id);
    emit_text(&line, "match", link->id);
    emit_integer(&line, "ply", times->ply);
    emit_text(&line, "move", move);
    emit_bool(&line, "played", answer.status == 200);
    emit_positive(&line, "left_ms", times->left_ms);
    emit_real(&line, "think_ms", think_ms, 2);
    emit_real(&line, "transport_ms", transport_ms, 2);
    emit_positive(&line, "late_ms", late_ms);
    buffer_text(&line, "}\n");
    outlet_print(link->bot->settings->log, "%s", line.data);
    buffer_free(&line);
}
