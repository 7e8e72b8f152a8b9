/* The speed benchmark; docs/performance.md gives its method. A missed target is no failure. */
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/bench/speed/databases.h"

static void make_room_for_watchers(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}

static void describe_machine(void) {
    double load = 0;
    getloadavg(&load, 1);
    printf("%ld cores, with a load average of %.1f before the run\n", sysconf(_SC_NPROCESSORS_ONLN),
           load);
}

static void verify(const Bench *bench) {
    Path database = databases_filled(bench, bench->matches);
    process_run((const char *[]){bench->morpion, "verify", "--db", database.text, NULL});
}

static void run_parts(const Bench *bench) {
    static const struct {
        unsigned parts;
        void (*run)(const Bench *bench);
    } STEPS[] = {
        {PART_FLAGS - 1, bench_ratios},
        {PART_FLAGS, bench_flags},
        {PART_SWISS, bench_swiss},
        {PART_EXPORT, bench_export},
        {PART_LISTS, bench_lists},
        {PART_NEIGHBOURS, bench_neighbours},
        {PART_ARENA, bench_arena},
        {PART_LADDER, bench_ladder},
        {PART_LAB, bench_lab},
        {PART_ROSTERS, bench_largest_class},
        {PART_ROSTERS, bench_rosters},
        {PART_BOARDS, bench_boards},
        {PART_ORGANISERS, bench_organisers},
        {PART_PAGE, bench_page},
        {PART_PULL, bench_pull},
        {PART_HOSTING, bench_hosting},
        {PART_VERIFY, verify},
    };
    databases_open(bench);
    for (size_t i = 0; i < sizeof STEPS / sizeof *STEPS; i++)
        if (STEPS[i].parts & bench->parts)
            STEPS[i].run(bench);
    databases_close(bench);
}

int main(int count, char **arguments) {
    Bench bench = bench_read_arguments(count, arguments);
    setvbuf(stdout, NULL, _IOLBF, 0);
    make_room_for_watchers();
    describe_machine();
    if (bench.server_count)
        bench_soak(&bench);
    else
        run_parts(&bench);
    return EXIT_SUCCESS;
}
