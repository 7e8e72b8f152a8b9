/* Entering a class from its list. */
#include <stdio.h>
#include <string.h>

#include "api/emit.h"
#include "server/features/class_lists/request.h"
#include "server/features/rosters/enrolment.h"
#include "server/features/rosters/openapi.h"
#include "server/features/tournaments/routes/showing.h"
#include "server/features/tournaments/store/rosters.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/csv_answer.h"
#include "server/site/calls/limits.h"
#include "server/site/players/accounts.h"

static const struct {
    const char *name, *note;
} STATUSES[] = {
    [ENROLLED_NEW] = {"created"},
    [ENROLLED_EXISTING] = {"entered"},
    [ENROLLED_ALREADY] = {"already_entered"},
    [ENROLLED_NOT_YOURS] =
        {"not_entered",
         "Not entered: none of your rosters made this account, or it is out of your reach. Its "
         "holder may join."},
    [ENROLLED_WITHDRAWN] = {"withdrawn",
                            "Not entered again: this player has withdrawn, or was disqualified."},
    [ENROLLED_REMOVED] = {"removed", "Not entered: this account has been deleted."},
};

typedef struct {
    ClassList list;
    Enrolment enrolment;
    bool is_trusted, has_paid;
} Sending;

static void clear_sending(Call *call) {
    enrolment_free(&CALL_STATE(call, Sending)->enrolment);
    class_list_free(&CALL_STATE(call, Sending)->list);
    class_list_end_turn();
}

static bool is_switched_on(const Call *call, const char *name) {
    return field_bool(call->query, name, false) || field_bool(call->body, name, false);
}

static bool may_send(Call *call, Store *store, TournamentRecord *tournament) {
    Sending *sending = CALL_STATE(call, Sending);
    PlayerRecord sender = {.may_enrol = true};
    if (!tournament_find_own(call, store, tournament) ||
        (call->caller && !account_load_caller(store, call_player(call), &sender, &call->problem)))
        return false;
    sending->is_trusted = sender.may_enrol;
    return sending->is_trusted || !call->service->registration_is_closed ||
           problem_set(&call->problem, PROBLEM_FORBIDDEN,
                       "Registration is closed on this site, so a roster needs \"may_enrol\". The "
                       "admin gives that with PATCH /v1/players/{name}.");
}

static void read_list(Call *call, Reading *reading) {
    Sending *sending = CALL_STATE(call, Sending);
    TournamentRecord tournament;
    if (!may_send(call, reading->store, &tournament) ||
        !limits_spend(call, &RATE_ROSTERS, NULL, 1) || !class_list_receive(call, &sending->list))
        return;
    sending->enrolment =
        (Enrolment){&sending->list, tournament_actor(call),
                    call->service->is_members_only || is_switched_on(call, "public_names")};
    enrolment_plan(reading->store, &tournament, calendar_now_at(&call->site->calendar),
                   &sending->enrolment, &call->problem);
}

/* The token is in the fragment, which no browser sends to a server or a log. */
static Buffer link_of(const Call *call, const Enrollee *enrollee) {
    static const char HOST_CHARACTERS[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_:[]";
    const char *host = http_header(call->exchange, "Host"),
               *scheme = http_header(call->exchange, "X-Forwarded-Proto");
    Buffer link = {0};
    buffer_text(&link, "");
    if (*enrollee->token && host && !host[strspn(host, HOST_CHARACTERS)] && strlen(host) < 256)
        buffer_format(&link, "%s://%s", scheme && !strcasecmp(scheme, "https") ? "https" : "http",
                      host);
    if (*enrollee->token)
        buffer_format(&link, "/#/sign-in/%s/%s", enrollee->token, call->parameters[0]);
    return link;
}

static void write_row(Call *call, const Enrollee *enrollee) {
    Buffer *out = &call->out, link = link_of(call, enrollee);
    const char *const texts[][2] = {{"label", enrollee->row->label},
                                    {"external_id", enrollee->row->external_id},
                                    {"player", enrollee->player.person.name},
                                    {"token", enrollee->token},
                                    {"link", link.data},
                                    {"status", STATUSES[enrollee->status].name}};
    Csv csv = csv_for(call);
    if (csv_is_wanted(call)) {
        csv_integer(&csv, enrollee->row->row);
        for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
            csv_text(&csv, texts[i][1]);
        csv_end_row(&csv);
    } else {
        emit_object(out, NULL);
        emit_integer(out, "row", enrollee->row->row);
        for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
            emit_text_or_null(out, texts[i][0], texts[i][1]);
        emit_bool(out, "entered", enrollee->status <= ENROLLED_ALREADY);
        emit_text(out, "note", STATUSES[enrollee->status].note);
        emit_object_end(out);
    }
    buffer_free(&link);
}

static void answer_roster(Call *call) {
    const Sending *sending = CALL_STATE(call, Sending);
    Buffer *out = &call->out;
    Csv csv = csv_for(call);
    if (csv_is_wanted(call)) {
        csv_begin(&csv, "row,label,external_id,player,token,link,status");
        csv_end_row(&csv);
    } else {
        emit_object(out, NULL);
        class_list_emit_reading(out, &sending->list);
        emit_list(out, "items");
    }
    for (int i = 0; i < sending->list.count; i++)
        write_row(call, &sending->enrolment.enrollees[i]);
    buffer_text(out, csv_is_wanted(call) ? "" : "]}\n");
    Headers headers = csv_is_wanted(call) ? csv_headers("attachment; filename=roster.csv")
                                          : headers_new(TYPE_JSON);
    answer_with(call, &headers);
}

/* It is planned afresh, since anything may have changed while it was queued. */
static void write_roster(Call *call, Txn *txn) {
    Sending *sending = CALL_STATE(call, Sending);
    Enrolment *enrolment = &sending->enrolment;
    TournamentRecord tournament;
    if (!may_send(call, txn->store, &tournament) ||
        !enrolment_plan(txn->store, &tournament, txn->now_at, enrolment, txn->problem))
        return;
    sending->has_paid = sending->has_paid || sending->is_trusted || !enrolment->new_count ||
                        limits_spend(call, &RATE_REGISTRATIONS, NULL, enrolment->new_count);
    if (sending->has_paid)
        enrolment_apply(txn, &tournament, enrolment);
}

static void enrol(Call *call) {
    if (is_switched_on(call, "dry_run"))
        answer_roster(call);
    else
        call_write(call, write_roster, answer_roster);
}

static void begin_sending(Call *call) {
    CALL_NEW_STATE(call, Sending, clear_sending);
    call_read(call, read_list, enrol);
}

void rosters_post(Call *call) {
    class_list_take_turn(call, begin_sending);
}

void rosters_write_erasure(Call *call, Txn *txn) {
    TournamentRecord tournament;
    if (tournament_find_own(call, txn->store, &tournament))
        store_erase_roster(txn->store, tournament.key);
}
