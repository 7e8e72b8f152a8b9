#include "server/features/reports/view.h"

#include "api/emit.h"
#include "server/features/reports/openapi.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/players/accounts.h"

static void emit_report(Buffer *out, Store *store, const Report *report, bool for_moderator) {
    TournamentRecord tournament = {0};
    if (report->tournament)
        store_load_tournament(store, report->tournament, &tournament);
    emit_text(out, "id", report->id);
    emit_text(out, "status", report->closed ? "closed" : "open");
    emit_text(out, "reason", REPORT_REASON_NAMES[report->reason]);
    emit_text_or_null(out, "text", report->text);
    emit_time(out, "created_at", report->created_at);
    account_emit_person(out, store, "reporter", "reporter_id", report->reporter);
    account_emit_person(out, store, "player", "player_id", report->player);
    emit_text_or_null(out, "match", report->match_id);
    emit_text_or_null(out, "tournament", tournament.id);
    emit_text_or_null(out, "tournament_name",
                      for_moderator || !tournament.hidden ? tournament.name : NULL);
    emit_text_or_null(out, "reported_name", report->reported_name);
    if (emit_object_or_null(out, "closed", report->closed)) {
        emit_time(out, "at", report->closed_at);
        account_emit_person(out, store, "by", "by_id", for_moderator ? report->closed_by : 0);
        emit_text_or_null(out, "reason", for_moderator ? report->closing_reason : NULL);
        emit_object_end(out);
    }
}

void report_emit_for_moderator(Buffer *out, Store *store, const Report *report) {
    emit_report(out, store, report, true);
    emit_bool(out, "admin_only", store_report_accuses_moderator(store, report->key));
}

void report_emit_for_sender(Buffer *out, Store *store, const Report *report) {
    emit_report(out, store, report, false);
}
