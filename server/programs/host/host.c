#include "server/programs/host/host.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/param.h>

#include "api/fields.h"
#include "server/base/awake.h"
#include "server/base/log.h"
#include "server/programs/guard.h"
#include "server/programs/halt.h"
#include "server/programs/host/crew.h"
#include "server/programs/host/task.h"

enum {
    ASKS_EVERY_MS = 300,
    /* Well within the lease, so that an answer that is lost leaves time to ask again. */
    ANSWER_TIMEOUT_S = 4,
    /* A server that has never answered is more likely a wrong address. */
    FIRST_ATTEMPTS = 4,
};

typedef struct {
    Host *host;
    Client *client;
    Crew *crew;
    char *registration;    /* the body that asks for a lease */
    char id[HOST_ID_SIZE]; /* "" without one */
    bool has_had_one;
    int failures;      /* in a row */
    json_t *announced; /* the tournaments that we have told of, as the keys of an object */
} Lease;

static char *write_registration(const HostSettings *settings) {
    json_t *languages = json_array();
    for (const char *const *name = building_languages(settings->builder); *name; name++)
        json_array_append_new(languages, json_string(*name));
    json_t *body = json_pack("{sssisosO*}", "name", settings->name, "jobs", settings->jobs,
                             "languages", languages, "tournaments", settings->tournaments);
    char *text = json_dumps(body, JSON_COMPACT);
    json_decref(body);
    return text;
}

static void announce_start(const Host *host) {
    const HostSettings *settings = host->settings;
    Buffer languages = {0};
    for (const char *const *name = building_languages(settings->builder); *name; name++)
        buffer_format(&languages, "%s%s", languages.size ? ", " : "", *name);
    int cores = sandbox_cores();
    printer_print(host->printer, "hosting as %s, with %d job%s on %d core%s; it can build %s",
                  settings->name, settings->jobs, settings->jobs == 1 ? "" : "s", cores,
                  cores == 1 ? "" : "s", languages.size ? languages.data : "no language");
    buffer_free(&languages);
}

/* Anybody can name us as an organiser of theirs, and so have this machine run their entrants' code.
 */
static void announce_strangers(Lease *lease, const json_t *tasks) {
    for (size_t i = 0; !lease->host->settings->tournaments && i < json_array_size(tasks); i++) {
        const json_t *tournament = json_object_get(json_array_get(tasks, i), "tournament");
        const char *id = field_text_or_empty(tournament, "id");
        if (field_bool(tournament, "is_own", false) || json_object_get(lease->announced, id))
            continue;
        json_object_set_new(lease->announced, id, json_true());
        printer_log(
            lease->host->printer,
            "serving the tournament %s, \"%s\", which %s has made and named you an organiser of. "
            "If you do not want its programs here, send POST /v1/tournaments/%s/step-down, or give "
            "--tournament the ids of those to serve",
            id, field_text_or_empty(tournament, "name"),
            field_text_or_empty(tournament, "organiser"), id);
    }
}

static void give_up(const Lease *lease, const char *why) {
    Host *host = lease->host;
    if (!atomic_exchange(&host->has_failed, true))
        printer_log(host->printer, "%s %s: %s", why, host->settings->server,
                    client_trouble(lease->client));
}

static void note_failure(Lease *lease, Answer answer) {
    if (halt_is_set())
        return;
    lease->failures++;
    /* While the server is down, what stands in front of it may answer anything. */
    bool is_refusal =
        !client_may_retry(answer) && (field_given(answer.body, "code") || !lease->has_had_one);
    if (is_refusal)
        give_up(lease,
                answer.status == 401 ? "the token is refused by" : "cannot host for the server");
    else if (!lease->has_had_one && !answer.status && lease->failures >= FIRST_ATTEMPTS)
        give_up(lease, "cannot use the server");
    else if (lease->failures == 1 && (lease->has_had_one || answer.status))
        printer_log(lease->host->printer, "no tasks from the server: %s; trying again",
                    client_trouble(lease->client));
}

static void take_lease(Lease *lease) {
    Answer answer = client_try(lease->client, "/v1/hosts", lease->registration);
    if (answer.status != 201 || !*field_text_or_empty(answer.body, "id")) {
        note_failure(lease, answer);
        return;
    }
    snprintf(lease->id, sizeof lease->id, "%s", field_text_or_empty(answer.body, "id"));
    if (!lease->has_had_one)
        announce_start(lease->host);
    lease->has_had_one = true;
}

static void ask_for_tasks(Lease *lease) {
    char path[HOST_PATH_SIZE];
    snprintf(path, sizeof path, "/v1/hosts/%s/tasks", lease->id);
    Answer answer = client_try(lease->client, path, "{}");
    const json_t *tasks = json_object_get(answer.body, "items");
    if (answer.status == 200 && json_is_array(tasks)) {
        lease->failures = 0;
        announce_strangers(lease, tasks);
        crew_follow(lease->crew, lease->id, tasks);
    } else if (answer.status == 404 && field_is(answer.body, "code", "not_found")) {
        printer_log(
            lease->host->printer,
            "the lease has lapsed, so this host's games are played again; taking a new one");
        crew_follow(lease->crew, lease->id, NULL);
        lease->id[0] = '\0';
    } else {
        note_failure(lease, answer);
    }
}

static void serve(Lease *lease) {
    while (!halt_is_set() && !lease->host->has_failed) {
        crew_clear_finished(lease->crew);
        if (!*lease->id)
            take_lease(lease);
        if (*lease->id)
            ask_for_tasks(lease);
        struct pollfd events[] = {{halt_event(), POLLIN},
                                  {crew_finished_event(lease->crew), POLLIN}};
        poll(events, 2, lease->host->has_failed ? 0 : ASKS_EVERY_MS);
    }
}

static void leave(const Lease *lease) {
    char path[HOST_PATH_SIZE];
    snprintf(path, sizeof path, "/v1/hosts/%s", lease->id);
    if (*lease->id)
        client_delete_parting(lease->client, path);
}

static bool run_in_sandbox(const HostSettings *settings) {
    Host host = {settings, printer_open(), NO_TROUBLE};
    Lease lease = {&host, host_new_client(&host, halt_event(), ANSWER_TIMEOUT_S), crew_start(&host),
                   write_registration(settings), .announced = json_object()};
    serve(&lease);
    crew_stop(lease.crew);
    leave(&lease);
    json_decref(lease.announced);
    free(lease.registration);
    client_free(lease.client);
    return printer_close(host.printer) && !host.has_failed;
}

bool host_run(HostSettings settings) {
    guard_start();
    awake_start((AwakeSettings){.leeway_ms = 1});
    char why[SANDBOX_WHY_SIZE];
    bool has_sandbox = sandbox_check(why);
    if (!has_sandbox)
        log_line("not hosting, since %s", why);
    else if (!settings.jobs)
        settings.jobs = MIN(sandbox_cores(), HOST_MOST_JOBS);
    bool is_fine = has_sandbox && run_in_sandbox(&settings);
    awake_stop();
    guard_stop();
    return is_fine;
}
