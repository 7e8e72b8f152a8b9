/* Moderators read reports, and close them. */
#include <stdio.h>

#include "api/emit.h"
#include "api/wording.h"
#include "server/features/reports/openapi.h"
#include "server/features/reports/routes/evidence.h"
#include "server/features/reports/view.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/calls/moderating.h"
#include "server/site/calls/paging.h"
#include "server/site/matches/routes/match_fields.h"

static void emit_whole(Call *call, Store *store, const Report *report) {
    emit_object(&call->out, NULL);
    report_emit_for_moderator(&call->out, store, report);
    emit_object_end(&call->out);
}

/* 0 if the query does not have the field. An id that nothing has gives a key that nothing has. */
static int64_t find_filter_key(const Call *call, Store *store, const char *field,
                               int64_t (*find)(Store *, const char *id)) {
    const char *id = field_text(call->query, field);
    int64_t key = id ? find(store, id) : 0;
    return id && !key ? -1 : key;
}

void reports_read_queue(Call *call, Reading *reading) {
    Page page;
    if (!page_begin(call, "reports", &page))
        return;
    Store *store = reading->store;
    ReportFilter filter = {field_choice(call->query, "status", REPORT_STATUS_NAMES),
                           match_fields_player(call, store, "player"),
                           find_filter_key(call, store, "match", store_find_match_key),
                           find_filter_key(call, store, "tournament", store_find_tournament_key),
                           call_player(call)};
    Cursor last = page.after;
    int64_t next = store_next_report(store, &filter, last.keys[0]);
    Report report;
    for (size_t shown = 0; shown < page.limit && next && store_load_report(store, next, &report);
         shown++) {
        emit_whole(call, store, &report);
        last.keys[0] = next;
        next = store_next_report(store, &filter, next);
    }
    page_end(call, &page, next ? &last : NULL);
}

static bool leave_to_admin(Call *call, const char *why) {
    problem_set(&call->problem, PROBLEM_FORBIDDEN, "This report %s, so it is the admin's.", why);
    return problem_name_rule(&call->problem, "admin_only");
}

/* The one that the path names. A moderator whom it concerns gets none of it, since its text and its
 * evidence would tell who sent it as surely as the name does. */
static bool find_readable(Call *call, Store *store, Report *report) {
    if (!store_find_report(store, call->parameters[0], report))
        return problem_set(&call->problem, PROBLEM_NOT_FOUND, "There is no report with the id %s.",
                           wording_quote(call->parameters[0]).text);
    return call->is_admin || !store_report_concerns(store, report->key, call_player(call)) ||
           leave_to_admin(call, "concerns you");
}

void reports_read_one(Call *call, Reading *reading) {
    Report report;
    if (!find_readable(call, reading->store, &report))
        return;
    emit_object(&call->out, NULL);
    report_emit_for_moderator(&call->out, reading->store, &report);
    evidence_emit(call, reading, &report);
    emit_object_end(&call->out);
}

bool reports_check_closing(Call *call) {
    return moderating_check_reason(call);
}

static void close_report(Call *call, Txn *txn, Report *report) {
    report->closed = true;
    report->closed_at = txn->now_at;
    report->closed_by = call_player(call);
    snprintf(report->closing_reason, sizeof report->closing_reason, "%s",
             field_text_or_empty(call->body, "reason"));
    store_save_report(txn->store, report);
    TournamentRecord tournament = {0};
    if (report->tournament)
        store_load_tournament(txn->store, report->tournament, &tournament);
    moderating_log(call, txn,
                   (Act){"close_report", report->player ? report->player : tournament.organiser.key,
                         report->match_id, tournament.id, report->id});
}

void reports_write_closing(Call *call, Txn *txn) {
    Report report;
    if (!find_readable(call, txn->store, &report))
        return;
    if (!call->is_admin && store_report_accuses_moderator(txn->store, report.key)) {
        leave_to_admin(call, "is about a moderator");
        return;
    }
    if (!report.closed)
        close_report(call, txn, &report);
    emit_whole(call, txn->store, &report);
}
