/* Play against servers that are running already, with a row at intervals to show any drift. */
#include <stdio.h>

#include "tests/bench/speed/report.h"
#include "tests/bench/speed/trial.h"

enum { ROW_SECONDS = 10 };

void bench_soak(const Bench *bench) {
    Crowd *crowd =
        crowd_start(&(CrowdPlan){bench->pushes ? LOAD_PUSHES : LOAD_MOVES, bench->game,
                                 (int)bench->connections, bench->servers, bench->server_count});
    report_table("Seconds | " TRIAL_COLUMNS);
    for (long done = 0; done < bench->seconds;) {
        /* The last row takes the remainder, so that none is too short to mean anything. */
        long left = bench->seconds - done, seconds = left < 2 * ROW_SECONDS ? left : ROW_SECONDS;
        Sample sample = trial_measure(crowd, bench->pids, bench->pid_count, 1000 * (double)seconds);
        done += seconds;
        printf("| %ld |", done);
        trial_print(&sample);
    }
    crowd_stop(crowd);
}
