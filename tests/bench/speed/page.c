/* A first visit to the page. It takes a browser, so a script measures it. */
#include "tests/bench/speed/bench.h"
#include "tests/bench/speed/process.h"

void bench_page(const Bench *bench) {
    static const char SCRIPT[] = SOURCE_DIR "/tests/bench/page/first_visit.mjs";
    char rounds[24];
    snprintf(rounds, sizeof rounds, "%ld", bench->rounds);
    /* Without a baseline, the command ends one word sooner. */
    process_run((const char *[]){"node", SCRIPT, rounds, bench->morpion, bench->baseline, NULL});
}
