/* Showing the log. It has keys, so each name is the present one. */
#include "api/emit.h"
#include "db/acts.h"
#include "server/features/moderation/openapi.h"
#include "server/site/calls/paging.h"
#include "server/site/players/accounts.h"

enum { MAX_TITLE_SIZE = 1024 };

static void emit_act(Buffer *out, Store *store, const Act *act) {
    char title[MAX_TITLE_SIZE] = "";
    if (*act->tournament_id)
        sql_scalar_text(store, "SELECT name FROM tournaments WHERE id = $1",
                        ARGS(TEXT(act->tournament_id)), title, sizeof title);
    emit_object(out, NULL);
    emit_integer(out, "id", act->key);
    emit_time(out, "at", act->at);
    emit_text(out, "action", act->action);
    account_emit_person(out, store, "by", "by_id", act->by);
    account_emit_person(out, store, "player", "player_id", act->player);
    emit_text_or_null(out, "match", act->match_id);
    emit_text_or_null(out, "tournament", act->tournament_id);
    emit_text_or_null(out, "tournament_name", title);
    emit_text_or_null(out, "report", act->report_id);
    emit_text_or_null(out, "reason", act->reason);
    emit_text_or_null(out, "detail", act->detail);
    emit_object_end(out);
}

void moderation_read_log(Call *call, Reading *reading) {
    const char *name = field_text(call->query, "player");
    PlayerRecord player = {0};
    Page page;
    if ((name && !account_find(reading->store, name, &player, &call->problem)) ||
        !page_begin(call, "acts", &page))
        return;
    Cursor last = page.after;
    SqlRows rows = store_list_acts(reading->store, player.person.key,
                                   page.resumed ? last.keys[0] : INT64_MAX, (int)page.limit + 1);
    size_t count = 0;
    for (Act act; sql_next(&rows);)
        if (rows_read(&rows, &act) && ++count <= page.limit) {
            emit_act(&call->out, reading->store, &act);
            last.keys[0] = act.key;
        }
    page_end(call, &page, count > page.limit ? &last : NULL);
}
