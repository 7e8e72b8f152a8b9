#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

#include "server/base/log.h"
#include "server/base/secrets.h"
#include "server/commands/command.h"
#include "server/features/list.h"
#include "server/site/calls/call.h"
#include "server/site/calls/upload.h"
#include "server/site/calls/views.h"
#include "server/site/service/opening.h"
#include "server/site/service/refusals.h"
#include "server/site/service/router.h"

enum {
    MAX_THREADS = LAG_MAX_READERS,
    UNSENT_BUDGET = 128 * 1024 * 1024,
    DEFAULT_CONNECTIONS = 50000,
    SPARE_DESCRIPTORS = 64,
    SPARE_DESCRIPTORS_PER_LOOP = 132,
    IDLE_TIMEOUT_MS = 60000,
    REQUEST_TIMEOUT_MS = 10000,
};

/* Raises the descriptor limit as far as it goes, and says how many connections fit in it. */
static int make_room_for_connections(int threads, int wanted, int reserved) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return wanted;
    if (setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max}) == 0)
        limit.rlim_cur = limit.rlim_max;
    int descriptors = (int)MIN(limit.rlim_cur, INT32_MAX);
    int room = descriptors - descriptors / 256 - SPARE_DESCRIPTORS - reserved -
               threads * SPARE_DESCRIPTORS_PER_LOOP;
    return MIN(MAX(room, descriptors / 4), wanted);
}

/* Before any thread starts, so that each inherits the mask and only sigwait sees the signals. */
static sigset_t take_over_signals(void) {
    signal(SIGPIPE, SIG_IGN);
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGINT);
    pthread_sigmask(SIG_BLOCK, &stops, NULL);
    return stops;
}

static int serve_until_stopped(const HttpConfig *config, const sigset_t *stops) {
    Service *service = config->context;
    char error[256];
    HttpServer *server = http_server_start(config, error, sizeof error);
    if (!server)
        return command_fail(EXIT_FAILURE, "%s", error);
    service->server = server;
    printf("listening on http://%s\n", http_server_address(server));
    fflush(stdout);
    int received;
    sigwait(stops, &received);
    log_line("stopping");
    service->site->halting = true; /* analyses answer at once */
    http_server_stop(server);
    return EXIT_SUCCESS;
}

/* Adds up the descriptors that they may hold. */
static bool start_features(Site *site, const Arguments *arguments, int *descriptors,
                           char error[STORE_ERROR_SIZE]) {
    EACH_FEATURE_WITH (start, feature) {
        const char *values[FEATURE_MAX_FLAGS] = {0};
        for (int i = 0; i < FEATURE_MAX_FLAGS && feature->flags[i].name; i++)
            values[i] = argument_text(arguments, feature->flags[i].name);
        if (!feature->start(site, values, error))
            return false;
        *descriptors += values[0] ? feature->descriptors : 0;
    }
    return true;
}

static int serve(const Arguments *arguments) {
    /* The writer wants a core of its own. */
    int other_cores = (int)sysconf(_SC_NPROCESSORS_ONLN) - 1;
    int threads = MAX(MIN(other_cores, 8), 1), connections = DEFAULT_CONNECTIONS;
    if (!argument_number(arguments, "threads", 1, MAX_THREADS, &threads) ||
        !argument_number(arguments, "max-connections", 1, INT32_MAX, &connections))
        return EXIT_USAGE;
    Service service = {.unsent = &(Budget){UNSENT_BUDGET},
                       .logs_requests = argument_text(arguments, "log-requests"),
                       .is_members_only = argument_text(arguments, "members-only")};
    const char *registration = argument_text(arguments, "registration");
    if (strcasecmp(registration, "open") != 0 && strcasecmp(registration, "closed") != 0)
        return command_fail(EXIT_USAGE, "--registration is open or closed, not \"%s\"",
                            registration);
    service.registration_is_closed = service.is_members_only || !strcasecmp(registration, "closed");
    const char *admin_token = argument_text(arguments, "admin-token");
    if (service.registration_is_closed && !admin_token)
        log_line(
            "registration is closed and there is no --admin-token, so nobody can make a player");
    const char *proxies = argument_text(arguments, "trusted-proxy");
    if (proxies && !networks_parse(proxies, &service.trusted_proxies))
        return command_fail(EXIT_USAGE,
                            "--trusted-proxy takes up to %d addresses or blocks, as in "
                            "10.0.0.0/8,::1, not \"%s\"",
                            MAX_NETWORKS, proxies);
    if (admin_token)
        secret_hash_token(admin_token, service.admin_token_hash);
    sigset_t stops = take_over_signals();
    const char *database = argument_text(arguments, "db");
    service.site = site_new(!argument_text(arguments, "no-rate-limit"));
    service.site->admin_token_hash = service.admin_token_hash;
    char error[STORE_ERROR_SIZE];
    int descriptors = 0;
    bool has_started = start_features(service.site, arguments, &descriptors, error);
    if (!has_started || !site_open(service.site, database, error)) {
        site_close(service.site);
        return has_started ? command_fail_database(database, error)
                           : command_fail(EXIT_USAGE, "%s", error);
    }
    service.views = views_new();
    char *overloaded_answer = refusal_of_connection();
    char *oversized_answer = refusal_of_oversized_head();
    HttpConfig config = {.listen = argument_text(arguments, "listen"),
                         .loop_count = threads,
                         .max_connections =
                             make_room_for_connections(threads, connections, descriptors),
                         .max_body_size = ROUTER_MAX_BODY_SIZE,
                         .large_body_size = router_large_body_size,
                         .find_sender = upload_find_sender,
                         .idle_timeout_ms = IDLE_TIMEOUT_MS,
                         .request_timeout_ms = REQUEST_TIMEOUT_MS,
                         .overloaded_answer = overloaded_answer,
                         .oversized_answer = oversized_answer,
                         .handle = router_handle,
                         .context = &service,
                         .lag = &service.site->arrivals.unread,
                         .unsent = service.unsent};
    int status = serve_until_stopped(&config, &stops);
    free(overloaded_answer);
    free(oversized_answer);
    site_close(service.site);
    cache_free(service.views);
    return status;
}

/* The features' own follow these. */
static Flag flags[COMMAND_MAX_FLAGS] = {
    {"listen", "HOST:PORT", "where to listen; port 0 picks a free one", "127.0.0.1:8080"},
    DB_FLAG,
    {"threads", "N", "threads that serve HTTP; default: one fewer than the cores, from 1 to 8"},
    {"admin-token", "TOKEN",
     "a secret that may remove and recover players, run any tournament, and read /metrics"},
    {"registration", "open|closed", "if closed, making a player needs the admin token", "open"},
    {"members-only", NULL, "close registration, and let nobody read without a token"},
    {"max-connections", "N",
     "refuse any more at once; default: 50000, or what the descriptor limit allows"},
    {"trusted-proxy", "CIDR", "believe X-Forwarded-For from these addresses, separated by commas",
     .is_list = true},
    {"log-requests", NULL, "log one line for each request"},
    {"no-rate-limit", NULL, "lift the limits on each player and address"},
};

const Command SERVE_COMMAND = {"serve", "Serve the API until SIGTERM or Ctrl-C", flags,
                               .run = serve};

void commands_add_features(void) {
    site_add_features(FEATURES);
    Flag *next = flags;
    while (next->name)
        next++;
    EACH_FEATURE_WITH (flags->name, feature)
        for (int i = 0; i < FEATURE_MAX_FLAGS && feature->flags[i].name; i++)
            *next++ = feature->flags[i];
}
