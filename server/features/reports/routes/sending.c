/* A player sends a report. */
#include <stdio.h>
#include <stdlib.h>

#include "api/emit.h"
#include "api/wording.h"
#include "db/news.h"
#include "server/features/erasure/store.h"
#include "server/features/reports/openapi.h"
#include "server/features/reports/view.h"
#include "server/features/tournaments/routes/showing.h"
#include "server/site/calls/idempotency.h"
#include "server/site/calls/limits.h"
#include "server/site/players/accounts.h"

/* Of one sender. They are counted in the store, so they hold across restarts and servers. */
enum { MOST_OPEN = 20, MOST_OPEN_ON_ONE_SUBJECT = 3 };
enum { WAIT_FOR_MODERATOR_S = 3600 }; /* only a guess, since time alone makes no room */

/* A report that is not yet stored. */
typedef struct {
    Report report;
    PlayerKeys accused, others; /* its parties */
} Draft;

bool reports_check_new(Call *call) {
    int subjects = field_given(call->body, "player") + field_given(call->body, "match") +
                   field_given(call->body, "tournament");
    if (subjects != 1)
        return problem_field(&call->problem,
                             subjects && !field_given(call->body, "player") ? "match" : "player",
                             "Send exactly one of \"player\", \"match\" and \"tournament\".");
    return field_tidy_lines(call->body, "text", &call->problem);
}

static bool read_player(Call *call, Store *store, Draft *draft) {
    Report *report = &draft->report;
    PlayerRecord player;
    if (!account_find_named(store, field_text(call->body, "player"), "player", &player,
                            &call->problem))
        return false;
    if (player.person.key == report->reporter)
        return problem_field(&call->problem, "player", "You cannot report yourself.");
    if (player.person.computer_level)
        return problem_field(&call->problem, "player",
                             "%s is the server's own player. Report the match instead.",
                             player.person.name);
    report->player = *LIST_ADD(&draft->accused) = player.person.key;
    snprintf(report->reported_name, sizeof report->reported_name, "%s", player.person.name);
    report->reporter_news = store_last_match_news(store, report->reporter);
    report->player_news = store_last_match_news(store, report->player);
    return true;
}

/* Its people also have its creator, and whoever has ruled on it. */
static bool read_match(Call *call, Store *store, Draft *draft) {
    const char *id = field_text(call->body, "match");
    Snapshot *match = snapshot_load(store, id, &call->problem);
    if (!match)
        return call->problem.code == PROBLEM_NOT_FOUND &&
               problem_field(&call->problem, "match", "There is no match with the id %s.",
                             wording_quote(id).text);
    const MatchRecord *record = &match->record;
    draft->report.match = record->key;
    memcpy(draft->report.match_id, record->id, RECORD_ID_SIZE);
    for (int i = 0; i < record->person_count; i++) {
        PlayerKey key = record->people[i].key;
        const Seat *seat = match_seat_of(&record->match, key);
        /* One who declines an invitation has taken no seat, but may leave a note. */
        bool has_acted = (seat && seat->taken) || key == record->ended_by;
        PlayerKeys *list = has_acted ? &draft->accused : &draft->others;
        *LIST_ADD(list) = key;
    }
    shared_release(match);
    return true;
}

/* Only its creator is accused, since the other organisers were named without being asked. */
static bool read_tournament(Call *call, Store *store, Draft *draft) {
    const char *id = field_text(call->body, "tournament");
    TournamentRecord tournament;
    if (!tournament_find_visible(call, store, id, &tournament))
        return problem_field(&call->problem, "tournament", "There is no tournament with the id %s.",
                             wording_quote(id).text);
    draft->report.tournament = tournament.key;
    memcpy(draft->report.reported_name, tournament.name, sizeof tournament.name);
    draft->report.title_author = store_find_title_author(store, tournament.key);
    draft->report.title_written_at = store_find_title_date(store, tournament.key);
    *LIST_ADD(&draft->accused) = tournament.organiser.key;
    for (int i = 0; i < tournament.co_organiser_count; i++)
        *LIST_ADD(&draft->others) = tournament.co_organisers[i];
    return true;
}

static bool read_draft(Call *call, Txn *txn, Draft *draft) {
    Report *report = &draft->report;
    report->reporter = call_player(call);
    report->reason = (ReportReason)field_choice(call->body, "reason", REPORT_REASON_NAMES);
    report->created_at = txn->now_at;
    snprintf(report->text, sizeof report->text, "%s", field_text_or_empty(call->body, "text"));
    if (field_given(call->body, "player"))
        return read_player(call, txn->store, draft);
    return field_given(call->body, "match") ? read_match(call, txn->store, draft)
                                            : read_tournament(call, txn->store, draft);
}

/* An address pays only for a report that is stored. So the refused tries of one pupil do not use up
 * what a whole school may send. */
static bool require_room(Call *call, Txn *txn, const Report *report) {
    if (!txn->site->limiter)
        return true;
    int64_t all, alike;
    store_count_reports_like(txn->store, report, &all, &alike);
    if (all < MOST_OPEN && alike < MOST_OPEN_ON_ONE_SUBJECT)
        return limits_spend(call, &RATE_REPORTS_FROM_ADDRESS, NULL, 1);
    bool is_full = all >= MOST_OPEN;
    problem_set(&call->problem, PROBLEM_RATE_LIMITED,
                "You have %d reports%s that wait for a moderator, which is the most.",
                is_full ? MOST_OPEN : MOST_OPEN_ON_ONE_SUBJECT, is_full ? "" : " about this");
    call->problem.retry_after_s = WAIT_FOR_MODERATOR_S;
    return false;
}

static void add_report(Store *store, Draft *draft) {
    Report *report = &draft->report;
    secret_new_id(report->id);
    store_add_report(store, report);
    for (int i = 0; i < draft->accused.count; i++)
        store_add_report_party(store, report->key, draft->accused.items[i],
                               draft->accused.items[i] != report->reporter);
    for (int i = 0; i < draft->others.count; i++)
        store_add_report_party(store, report->key, draft->others.items[i], false);
}

/* The draft's report is then the one that is stored, which may be an earlier one. */
static bool find_or_add(Call *call, Txn *txn, Draft *draft) {
    if (idempotency_is_repeat(call, txn))
        return !call->problem.code &&
               store_find_report(txn->store, call->receipt->resource, &draft->report);
    if (!read_draft(call, txn, draft))
        return false;
    int64_t earlier = store_find_repeated_report(txn->store, &draft->report);
    if (earlier)
        store_load_report(txn->store, earlier, &draft->report);
    else if (require_room(call, txn, &draft->report))
        add_report(txn->store, draft);
    else
        return false;
    call->status = 201;
    idempotency_keep(call, txn, draft->report.id);
    return true;
}

void reports_write_new(Call *call, Txn *txn) {
    Draft draft = {0};
    if (find_or_add(call, txn, &draft)) {
        emit_object(&call->out, NULL);
        report_emit_for_sender(&call->out, txn->store, &draft.report);
        emit_object_end(&call->out);
    }
    free(draft.accused.items);
    free(draft.others.items);
}
