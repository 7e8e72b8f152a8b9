/* POST …/roster: a class list goes to a reader, which prepares it, and then to the writer. If what
 * the reader went by has changed meanwhile, it goes round again. */
#include <stdlib.h>

#include "api/wording.h"
#include "server/features/class_lists/routes/request.h"
#include "server/features/rosters/enrolment_slips.h"
#include "server/features/rosters/openapi.h"
#include "server/features/rosters/routes/answer.h"
#include "server/features/tournaments/routes/moderating.h"
#include "server/features/tournaments/routes/showing.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/calls/csv_answer.h"
#include "server/site/calls/limits.h"
#include "server/site/players/accounts.h"

enum { MOST_ATTEMPTS = 4 };

typedef struct {
    ClassList list;
    Enrolment enrolment;
    TournamentRecord tournament; /* as the writer found it */
    int attempts;
    int next_slip; /* the first row whose slip is not known to be committed */
    bool is_trusted, has_paid, is_stored;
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
    sending->is_trusted = enrolment_is_trusted(store, tournament, &sender);
    return sending->is_trusted || !call->service->registration_is_closed ||
           problem_set(&call->problem, PROBLEM_FORBIDDEN,
                       "Registration is closed on this site, so a roster needs \"may_enrol\". The "
                       "admin gives that with PATCH /v1/players/{name}.");
}

/* The event that `from` names; its key is 0 if there is no `from`. */
static bool find_source(Call *call, Store *store, TournamentRecord *source) {
    const char *id = field_text(call->query, "from");
    source->key = 0;
    if (!id)
        return true;
    return store_find_tournament(store, id, source)
               ? tournament_require_run_by(call, source)
               : problem_field(&call->problem, "from", "There is no tournament with the id %s.",
                               wording_quote(id).text);
}

static bool list_roster(Call *call, Store *store, int64_t source, ClassList *list) {
    if (http_request(call->exchange)->body_size > strlen("{}"))
        return problem_field(&call->problem, "from", "Send either a list or \"from\".");
    RosterMembers members = store_load_roster_members(store, source);
    bool is_good = (members.count || problem_field(&call->problem, "from",
                                                   "That tournament has nobody on its roster.")) &&
                   class_list_overrule(list, call->query, &call->problem);
    for (RosterMember *each = members.items; each < members.items + members.count; each++) {
        /* The player_id is enough to find the rest. Ids can clash, if an account was replaced. */
        const char *id = is_switched_on(call, "new_accounts") ? each->entry.external_id : "";
        is_good = is_good &&
                  class_list_add(list, each->entry.label, id, "", each->person.id, &call->problem);
        roster_entry_free(&each->entry);
    }
    free(members.items);
    return is_good && class_list_end_adding(list, &call->problem);
}

static bool receive(Call *call, Store *store, int64_t source) {
    Sending *sending = CALL_STATE(call, Sending);
    if (!limits_spend(call, &RATE_ROSTERS, NULL, 1) ||
        !(source ? list_roster(call, store, source, &sending->list)
                 : class_list_receive(call, &sending->list)))
        return false;
    sending->enrolment.recognition =
        (Recognition){&sending->list, tournament_actor(call), is_switched_on(call, "relabel"),
                      is_switched_on(call, "new_accounts"), .source = source};
    sending->enrolment.names_are_public =
        call->service->is_members_only || is_switched_on(call, "public_names");
    return true;
}

static void read_list(Call *call, Reading *reading) {
    Sending *sending = CALL_STATE(call, Sending);
    TournamentRecord tournament, source;
    if (!may_send(call, reading->store, &tournament) || !find_source(call, reading->store, &source))
        return;
    if (++sending->attempts == 1 && !receive(call, reading->store, source.key))
        return;
    if (enrolment_prepare(reading->store, &tournament, calendar_now_at(&call->site->calendar),
                          &sending->enrolment, &call->problem) &&
        !is_switched_on(call, "dry_run"))
        enrolment_make_slips(&sending->enrolment, tournament.id,
                             http_header(call->exchange, "Host"),
                             http_header(call->exchange, "X-Forwarded-Proto"),
                             is_switched_on(call, "qr") && !csv_is_wanted(call));
}

/* Anybody on the site can unsettle the names, so the last attempt asks after them here, slow as
 * that is. Only the event's own organisers can unsettle the rest. */
static bool is_ready(Call *call, Store *store, const TournamentRecord *tournament) {
    Sending *sending = CALL_STATE(call, Sending);
    Enrolment *enrolment = &sending->enrolment;
    bool is_last = sending->attempts == MOST_ATTEMPTS;
    if (!enrolment_is_current(store, tournament, enrolment))
        return is_last && problem_set(&call->problem, PROBLEM_OVERLOADED,
                                      "Your rosters keep changing. Send the list again shortly.");
    if (enrolment->names_are_public && enrolment->new_count)
        roster_names_prepare(&enrolment->names, store);
    return is_last || !enrolment->names.may_be_taken;
}

static void write_slips(Call *call, Txn *txn) {
    Sending *sending = CALL_STATE(call, Sending);
    enrolment_store_slips(txn, &sending->tournament, &sending->enrolment, sending->next_slip);
}

static void write_roster(Call *call, Txn *txn) {
    Sending *sending = CALL_STATE(call, Sending);
    Enrolment *enrolment = &sending->enrolment;
    TournamentRecord tournament;
    sending->is_stored = false;
    if (!may_send(call, txn->store, &tournament) || !is_ready(call, txn->store, &tournament) ||
        !enrolment_plan(txn->store, &tournament, txn->now_at, enrolment, txn->problem))
        return;
    sending->has_paid = sending->has_paid || sending->is_trusted || !enrolment->new_count ||
                        limits_spend(call, &RATE_REGISTRATIONS, NULL, enrolment->new_count);
    sending->is_stored = sending->has_paid;
    if (!sending->is_stored)
        return;
    sending->tournament = tournament;
    enrolment_apply(txn, &tournament, enrolment);
    tournament_log_running(call, txn, &tournament, "roster", NULL);
    write_slips(call, txn);
}

static void follow_slips(Call *call) {
    Sending *sending = CALL_STATE(call, Sending);
    sending->next_slip =
        enrolment_next_slip(&sending->enrolment, sending->next_slip + SLIPS_AT_ONCE);
    if (sending->next_slip < sending->list.count)
        call_write(call, write_slips, follow_slips);
    else
        enrolment_answer(call, &sending->enrolment);
}

static void store_or_answer(Call *call);

static void follow_roster(Call *call) {
    if (CALL_STATE(call, Sending)->is_stored)
        follow_slips(call);
    else
        call_read(call, read_list, store_or_answer);
}

static void store_or_answer(Call *call) {
    if (is_switched_on(call, "dry_run"))
        enrolment_answer(call, &CALL_STATE(call, Sending)->enrolment);
    else
        call_write(call, write_roster, follow_roster);
}

static void begin_sending(Call *call) {
    CALL_NEW_STATE(call, Sending, clear_sending);
    call_read(call, read_list, store_or_answer);
}

void rosters_post(Call *call) {
    class_list_take_turn(call, begin_sending);
}
