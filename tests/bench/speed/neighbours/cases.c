/* What bystanders feel of the worst that ordinary users can do within the default limits. */
#include <signal.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/bench/speed/databases.h"
#include "tests/bench/speed/fatal.h"
#include "tests/bench/speed/neighbours/bystanders.h"
#include "tests/bench/speed/report.h"

enum {
    MAX_NEIGHBOURS = 10,
    DURATION_MS = 15000,
    WATCHERS = 19000,
    OTHER_CONNECTIONS = 3000, /* of all the other neighbours, and the server's spare descriptors */
    TARGET_P99_MS = 50,
    TARGET_SLOWEST_MS = 250,
    TARGET_MIB = 512,
    TARGET_COMPUTER_MS = 3000,
};

typedef struct {
    const char *name;
    enum { ON_SQLITE, ON_FILLED_SQLITE, ON_LARGE_SQLITE, ON_POSTGRESQL } database;
    Neighbour neighbours[MAX_NEIGHBOURS + 1];
} Case;

#define EVERYBODY                                                                                  \
    {                                                                                              \
        neighbour_withdrawals, neighbour_tabs, neighbour_non_readers, neighbour_level_8,           \
            neighbour_abandoned_games, neighbour_pest, neighbour_computer_swisses,                 \
            neighbour_exports, neighbour_guest_lists, neighbour_watchers                           \
    }

static const Case CASES[] = {
    {"1. Withdrawals from a round robin", ON_SQLITE, {neighbour_withdrawals}},
    {"2. Tabs of a Swiss", ON_SQLITE, {neighbour_tabs}},
    {"3. Standings that are not read", ON_SQLITE, {neighbour_non_readers}},
    {"4. Matches against level 8", ON_SQLITE, {neighbour_level_8}},
    {"5. Abandoned games, on PostgreSQL", ON_POSTGRESQL, {neighbour_abandoned_games}},
    {"6. Invitations, matches and computers' Swisses",
     ON_SQLITE,
     {neighbour_pest, neighbour_computer_swisses}},
    {"7. Exports, guest lists and watchers",
     ON_FILLED_SQLITE,
     {neighbour_exports, neighbour_guest_lists, neighbour_watchers}},
    {"8. A full ladder", ON_SQLITE, {neighbour_ladder}},
    {"9. All together", ON_FILLED_SQLITE, EVERYBODY},
    {"10. All together, on PostgreSQL", ON_POSTGRESQL, EVERYBODY},
    {"11. Renames of a very busy player", ON_LARGE_SQLITE, {neighbour_renames}},
    {"12. Programs of 4 MiB", ON_SQLITE, {neighbour_programs}},
    {"13. Programs of 4 MiB, on PostgreSQL", ON_POSTGRESQL, {neighbour_programs}},
    {"14. Puzzles being made and tried", ON_SQLITE, {neighbour_puzzles}},
    {"15. Very busy players' wins are annulled", ON_LARGE_SQLITE, {neighbour_annulments}},
    {"16. Very busy players are removed, during exports",
     ON_LARGE_SQLITE,
     {neighbour_removals, neighbour_exports}},
};

static long watchers_that_fit(const Case *trial) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    long others = trial->neighbours[MAX_NEIGHBOURS - 1] ? OTHER_CONNECTIONS : 1000;
    return (long)MIN(limit.rlim_cur - (rlim_t)others, WATCHERS);
}

static pid_t start_neighbour(Neighbour neighbour, Scene *scene) {
    pid_t pid = process_fork();
    if (pid > 0)
        return pid;
    /* They stand for other machines, and so give way to the server and the bystanders. */
    setpriority(PRIO_PROCESS, 0, 5);
    links_forget();
    neighbour(scene);
    _exit(EXIT_FAILURE);
}

static void require_alive(const pid_t *pids, int count) {
    for (int i = 0; i < count; i++)
        if (waitpid(pids[i], NULL, WNOHANG) != 0)
            fatal("a neighbour has stopped");
}

/* The time for which the host of a virtual machine has kept its cores from it, in all. */
static double stolen_ms(void) {
    char line[256] = "", *at = line + strlen("cpu");
    FILE *times = fopen("/proc/stat", "re");
    double ticks = 0;
    if (times && fgets(line, sizeof line, times))
        for (int column = 0; column < 8; column++)
            ticks = strtod(at, &at);
    if (times)
        fclose(times);
    return 1000 * ticks / (double)sysconf(_SC_CLK_TCK);
}

static void print_row(const Case *trial, const Scene *scene, const Ordeal *ordeal, double mib,
                      double stolen_share) {
    double p99_ms = meter_quantile_ms(&ordeal->waits, 0.99), computer_ms = scene->computer_ms;
    bool met = !ordeal->lost_count && p99_ms < TARGET_P99_MS &&
               ordeal->waits.longest_ms < TARGET_SLOWEST_MS && mib < TARGET_MIB &&
               computer_ms < TARGET_COMPUTER_MS;
    printf("| %s | %d | %.1f | %.1f | %.1f | %.0f |", trial->name, ordeal->lost_count,
           meter_quantile_ms(&ordeal->waits, 0.5), p99_ms, ordeal->waits.longest_ms, mib);
    if (computer_ms > 0)
        printf(" %.0f", computer_ms);
    printf(" | %.0f%% | %s |\n", 100 * stolen_share, met ? "met" : "**missed**");
}

static Path database_of(const Bench *bench, const Case *trial) {
    if (trial->database == ON_POSTGRESQL)
        return databases_new_schema(bench);
    if (trial->database == ON_LARGE_SQLITE)
        return databases_scratch(bench, bench->matches);
    return databases_scratch(bench, trial->database == ON_SQLITE ? 0 : bench->matches / 10);
}

static void run_case(const Bench *bench, const Case *trial) {
    Path database = database_of(bench, trial);
    Process server = process_start_server(
        (const char *[]){bench->morpion, "serve", "--db", database.text, "--listen", "127.0.0.1:0",
                         "--admin-token", SCENE_ADMIN_TOKEN, NULL});
    Scene *scene =
        mmap(NULL, sizeof *scene, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (scene == MAP_FAILED)
        fatal_errno("mmap");
    *scene = (Scene){server.address, .watchers = watchers_that_fit(trial)};
    Guest *bystanders = scene_new_guests(scene, 2 * BYSTANDER_GAMES);
    scene->bystander = bystanders->name;
    pid_t pids[MAX_NEIGHBOURS];
    int count = 0;
    for (; trial->neighbours[count]; count++)
        for (pids[count] = start_neighbour(trial->neighbours[count], scene);
             scene->ready_count <= count; usleep(10000))
            require_alive(pids, count + 1);
    double stolen_before_ms = stolen_ms();
    scene->has_begun = true;
    Ordeal ordeal = bystanders_play(scene, bystanders, DURATION_MS);
    double stolen_share =
        (stolen_ms() - stolen_before_ms) / DURATION_MS / (double)sysconf(_SC_NPROCESSORS_ONLN);
    /* The peak includes the end of the watchers' streams, which a slow machine reaches later. */
    for (require_alive(pids, count); scene->open_streams; usleep(10000))
        require_alive(pids, count);
    print_row(trial, scene, &ordeal, process_peak_memory_kib(server.pid) / 1024, stolen_share);
    for (int i = 0; i < count; i++) {
        kill(pids[i], SIGKILL);
        waitpid(pids[i], NULL, 0);
    }
    process_stop(&server);
    munmap(scene, sizeof *scene);
    free(bystanders);
}

void bench_neighbours(const Bench *bench) {
    enum { CASE_COUNT = sizeof CASES / sizeof *CASES };
    databases_filled(bench, bench->matches / 10); /* any filling comes before the table */
    if (!bench->only_case || CASES[bench->only_case - 1].database == ON_LARGE_SQLITE)
        databases_filled(bench, bench->matches);
    printf("\nTargets: no game lost, p99 under %d ms, slowest under %d ms, under %d MiB, and the "
           "computer within %d ms. Watchers: %ld alone, %ld together.\n",
           TARGET_P99_MS, TARGET_SLOWEST_MS, TARGET_MIB, TARGET_COMPUTER_MS,
           watchers_that_fit(&CASES[0]), watchers_that_fit(&(Case){.neighbours = EVERYBODY}));
    report_table("Neighbours | Games lost | p50 ms | p99 ms | Slowest ms | Peak MiB | Computer ms "
                 "| Stolen | Verdict");
    for (int i = 0; i < CASE_COUNT; i++) {
        if (bench->only_case && bench->only_case != i + 1)
            continue;
        if (CASES[i].database == ON_POSTGRESQL && !bench->postgresql)
            printf("| %s | | | | | | | | not run: it needs --postgresql |\n", CASES[i].name);
        else
            run_case(bench, &CASES[i]);
    }
}
