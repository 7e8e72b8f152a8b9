#include "tests/bench/speed/trial.h"

#include <math.h>

#include "tests/bench/speed/ask.h"
#include "tests/bench/speed/databases.h"
#include "tests/bench/speed/fatal.h"
#include "tests/bench/speed/watchers.h"

enum { WARM_UP_MS = 500, PING_PERIOD_MS = 10000 };

/* A moment, or the time between two. */
typedef struct {
    double wall_ms, server_ms, generator_ms;
} Clocks;

static double sum(double (*read)(pid_t), const pid_t *pids, int count) {
    double total = 0;
    for (int i = 0; i < count; i++)
        total += read(pids[i]);
    return total;
}

static Clocks read_clocks(const pid_t *servers, int count, pid_t generator) {
    return (Clocks){meter_now_ms(), sum(process_cpu_ms, servers, count), process_cpu_ms(generator)};
}

static Sample sample_between(Clocks start, Clocks end, double count) {
    if (count == 0)
        fatal("the server finished nothing in %.0f ms", end.wall_ms - start.wall_ms);
    return (Sample){{[PER_SECOND] = 1000 * count / (end.wall_ms - start.wall_ms),
                     [SERVER_CPU_US] = 1000 * (end.server_ms - start.server_ms) / count,
                     [GENERATOR_CPU_US] = 1000 * (end.generator_ms - start.generator_ms) / count}};
}

Sample trial_measure(Crowd *crowd, const pid_t *pids, int pid_count, double duration_ms) {
    Meter meter = {0};
    Clocks start = read_clocks(pids, pid_count, 0);
    crowd->meter = &meter;
    links_run_for(duration_ms);
    crowd->meter = NULL;
    Sample sample = sample_between(start, read_clocks(pids, pid_count, 0), (double)meter.count);
    sample.figures[P50_MS] = meter_quantile_ms(&meter, 0.5);
    sample.figures[P99_MS] = meter_quantile_ms(&meter, 0.99);
    sample.figures[MEMORY_KIB] = sum(process_memory_kib, pids, pid_count);
    return sample;
}

static Sample put_load(const Bench *bench, const Trial *trial, const Process *server) {
    Crowd *crowd = crowd_start(
        &(CrowdPlan){trial->load, bench->game, (int)trial->connections, &server->address, 1});
    links_run_for(WARM_UP_MS);
    /* Watchers cost most when they are pinged, so each must be pinged once. */
    double duration_ms = fmax(1000 * (double)bench->seconds, trial->watchers ? PING_PERIOD_MS : 0);
    Sample sample = trial_measure(crowd, &server->pid, 1, duration_ms);
    crowd_stop(crowd);
    return sample;
}

static void await_health(const Process *server) {
    Link link;
    link_open(&link, &server->address);
    ask(&link, NULL, NULL, "/healthz");
    link_close(&link);
}

Sample trial_run_morpion(const Bench *bench, const Trial *trial) {
    Path database = databases_scratch(bench, trial->matches);
    double launched_ms = meter_now_ms();
    Process server = databases_serve(bench, &database);
    await_health(&server);
    double start_ms = meter_now_ms() - launched_ms;
    Watchers watchers = trial->watchers ? watchers_open(&server, trial->watchers) : (Watchers){0};
    Sample sample = put_load(bench, trial, &server);
    sample.figures[START_MS] = start_ms;
    sample.figures[WATCHER_KIB] = watchers.each_kib;
    watchers_close(&watchers);
    process_stop(&server);
    return sample;
}

Sample trial_run_bare(const Bench *bench, const Trial *trial) {
    Process server = process_start_server((const char *[]){BARE_PROGRAM, NULL});
    Sample sample = put_load(bench, trial, &server);
    process_stop(&server);
    return sample;
}

static Sample follow_players(const Process *server, Process *players) {
    process_read_line(players);
    Clocks start = read_clocks(&server->pid, 1, players->pid);
    process_read_line(players);
    char *rest;
    Sample sample = sample_between(start, read_clocks(&server->pid, 1, players->pid),
                                   strtod(players->line, &rest));
    sample.figures[P50_MS] = strtod(rest, &rest);
    sample.figures[P99_MS] = strtod(rest, &rest);
    sample.figures[MEMORY_KIB] = process_memory_kib(server->pid);
    return sample;
}

Sample trial_run_boardgame(const Bench *bench, const Trial *trial) {
    static const char SERVER[] = BOARDGAME_FOLDER "/server.js";
    static const char PLAYERS[] = BOARDGAME_FOLDER "/players.js";
    setenv("NODE_ENV", "production", 1); /* else it checks and logs more */
    char matches[24], seconds[24];
    snprintf(matches, sizeof matches, "%ld", trial->connections);
    snprintf(seconds, sizeof seconds, "%ld", bench->seconds);
    Process server = process_start_server((const char *[]){"node", SERVER, NULL});
    Process players = process_start(
        (const char *[]){"node", PLAYERS, server.address.url, matches, seconds, NULL});
    Sample sample = follow_players(&server, &players);
    process_stop(&players);
    process_stop(&server);
    return sample;
}

void trial_print(const Sample *sample) {
    const double *figures = sample->figures;
    printf(" %.0f | %.2f | %.2f | %.1f | %.1f | %.1f |\n", figures[PER_SECOND], figures[P50_MS],
           figures[P99_MS], figures[SERVER_CPU_US], figures[GENERATOR_CPU_US],
           figures[MEMORY_KIB] / 1024);
}
