/* How long a designer waits for the lab's usual study. */
#include <jansson.h>

#include "tests/bench/speed/bench.h"
#include "tests/bench/speed/fatal.h"
#include "tests/bench/speed/meter.h"
#include "tests/bench/speed/process.h"
#include "tests/bench/speed/report.h"

void bench_lab(const Bench *bench) {
    double began_ms = meter_clock_ms(CLOCK_MONOTONIC);
    Process lab = process_start((const char *[]){
        "sh", "-c", "exec \"$@\" 2>/dev/null", "sh", bench->morpion, "lab", "--game", "tempest",
        "--blank-each", "--level", "5", "--games", "1000", "--json", NULL});
    json_t *results = json_loadf(lab.output, 0, NULL);
    double seconds = (meter_clock_ms(CLOCK_MONOTONIC) - began_ms) / 1000;
    if (json_array_size(json_object_get(results, "variants")) != 10)
        fatal("the lab did not finish its %d variants", 10);
    json_decref(results);
    process_stop(&lab);
    report_targets("The lab");
    report_at_most("Ten variants of 1,000 games at level 5", seconds, 60, "s");
}
