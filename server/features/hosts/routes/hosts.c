/* A host's coming and going, and who is there. */
#include <stdio.h>
#include <stdlib.h>

#include "api/emit.h"
#include "server/base/secrets.h"
#include "server/features/hosts/openapi.h"
#include "server/features/hosts/routes/finding.h"
#include "server/features/hosts/tasks.h"
#include "server/features/hosts/view.h"
#include "server/features/tournaments/routes/showing.h"

enum { MAX_HOSTS = 64 };

static bool check_words(Call *call, const char *field) {
    for (size_t i = 0; i < field_list_size(call->body, field); i++) {
        const char *word = field_list_item(call->body, field, i);
        if (strlen(word) > HOST_WORD_BYTES || strchr(word, ','))
            return problem_field(&call->problem, field,
                                 "Each of \"%s\" has %d bytes at most, and no comma.", field,
                                 HOST_WORD_BYTES);
    }
    return true;
}

bool hosts_check_new(Call *call) {
    return field_is_one_line(call->body, "name", "A name", &call->problem) &&
           check_words(call, "languages") && check_words(call, "tournaments");
}

static void join_words(const json_t *body, const char *field, char list[HOST_LIST_SIZE]) {
    for (size_t i = 0; i < field_list_size(body, field); i++)
        list = stpcpy(stpcpy(list, field_list_item(body, field, i)), ",");
}

/* A host that is given a mistyped id would otherwise wait for ever, and say nothing. */
static bool require_servable(Call *call, Store *store) {
    for (size_t i = 0; i < field_list_size(call->body, "tournaments"); i++) {
        const char *id = field_list_item(call->body, "tournaments", i);
        TournamentRecord tournament;
        if (!store_find_tournament(store, id, &tournament) ||
            !tournament_is_run_by(call, &tournament))
            return problem_field(&call->problem, "tournaments",
                                 "You organise no tournament with the id \"%s\".", id);
        if (!tournament.hosted)
            return problem_field(&call->problem, "tournaments",
                                 "The tournament \"%s\" is not hosted.", id);
    }
    return true;
}

void hosts_write_new(Call *call, Txn *txn) {
    HostRecord host = {.owner = call_player(call),
                       .jobs = (int)field_integer(call->body, "jobs", 1)};
    if (!require_servable(call, txn->store))
        return;
    if (store_count_hosts(txn->store, host.owner) >= MAX_HOSTS) {
        problem_set(&call->problem, PROBLEM_RATE_LIMITED,
                    "You have %d hosts, which is the most. Stop one first.", MAX_HOSTS);
        call->problem.retry_after_s = HOST_LEASE_MS / 1000;
        return;
    }
    secret_new_id(host.id);
    snprintf(host.name, sizeof host.name, "%s", field_text_or_empty(call->body, "name"));
    join_words(call->body, "languages", host.languages);
    join_words(call->body, "tournaments", host.tournaments);
    store_save_host(txn->store, &host);
    host_renew_lease(txn, &host);

    call->status = 201;
    emit_object(&call->out, NULL);
    emit_text(&call->out, "id", host.id);
    emit_integer(&call->out, "lease_ms", HOST_LEASE_MS);
    emit_object_end(&call->out);
}

void hosts_write_leaving(Call *call, Txn *txn) {
    HostRecord host;
    if (store_find_host(txn->store, call->parameters[0], &host) && host.owner == call_player(call))
        host_leave(txn, &host);
}

void hosts_read_list(Call *call, Reading *reading) {
    TournamentRecord tournament;
    if (!tournament_find_named(call, reading->store, &tournament))
        return;
    HostRecords hosts = hosts_of_tournament(reading->store, &tournament);
    emit_object(&call->out, NULL);
    emit_bool(&call->out, "present", hosts.count > 0);
    emit_list(&call->out, "items");
    if (tournament_is_run_by(call, &tournament))
        hosts_emit(&call->out, reading->store, &hosts, &tournament);
    emit_list_end(&call->out);
    emit_object_end(&call->out);
    free(hosts.items);
}
