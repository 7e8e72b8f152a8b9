/* `morpion pull` of the large database, against curl's download of the same export. */
#include <unistd.h>

#include "tests/bench/speed/ask.h"
#include "tests/bench/speed/databases.h"
#include "tests/bench/speed/fatal.h"
#include "tests/bench/speed/meter.h"
#include "tests/bench/speed/report.h"

enum { TARGET_MIB = 64, KIND_COUNT = 2 };

#define HOLDS "it holds "

static const struct {
    const char *name, *file;
} KINDS[KIND_COUNT] = {{"NDJSON", "pulled.ndjson"}, {"SQLite", "pulled.db"}};

static double time_curl_ms(const Bench *bench, const Process *server) {
    Path file = databases_scratch_file(bench, "curl.ndjson"), url;
    snprintf(url.text, sizeof url.text, "%s/v1/export?changed_after=0", server->address.url);
    double start_ms = meter_now_ms();
    process_run((const char *[]){"curl", "-fsS", "--compressed", "--noproxy", "*", "-o", file.text,
                                 url.text, NULL});
    double taken_ms = meter_now_ms() - start_ms;
    unlink(file.text);
    return taken_ms;
}

static void finish_a_match(const Process *server) {
    Link link;
    link_open(&link, &server->address);
    Text x = ask_new_player(&link), o = ask_new_player(&link);
    Text match = ask_new_match(&link, &x, "game=ultimate");
    ask_join(&link, &o, &match);
    ask(&link, o.text, "{}", "/v1/matches/%s/resign", match.text);
    link_close(&link);
}

/* A row for each kind of file. Each pull's last line must have `expected` in it. */
static void measure_pulls(const Bench *bench, const Process *server, const char *occasion,
                          const char *expected, double curl_ms) {
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        Path file = databases_scratch_file(bench, KINDS[kind].file);
        double start_ms = meter_now_ms();
        Process pull = process_start((const char *[]){
            bench->morpion, "pull", "--server", server->address.url, "--to", file.text, NULL});
        const char *summary = process_read_line(&pull);
        double mib = process_finish_kib(&pull) / 1024, taken_ms = meter_now_ms() - start_ms;
        const char *held = strstr(summary, HOLDS);
        if (!strstr(summary, expected) || !held ||
            strtol(held + strlen(HOLDS), NULL, 10) < bench->matches)
            fatal("pull says %s", summary);
        printf("| %s, %s | %.1f | %.2f | %.0f | %s |\n", KINDS[kind].name, occasion,
               taken_ms / 1000, taken_ms / curl_ms, mib, mib < TARGET_MIB ? "met" : "**missed**");
    }
}

void bench_pull(const Bench *bench) {
    Path database = databases_scratch(bench, bench->matches);
    Path backup = databases_scratch_file(bench, "backup.db");
    process_run((const char *[]){bench->morpion, "backup", "--db", database.text, "--to",
                                 backup.text, NULL});
    Process server = databases_serve(bench, &database);
    finish_a_match(&server); /* a copy that is no newer than the backup would simply go on */
    double curl_ms = time_curl_ms(bench, &server);
    printf("\nPulling %ld matches. Target: under %d MiB.\n", bench->matches, TARGET_MIB);
    report_table("Pull | Seconds | To curl | Peak MiB | Verdict");
    printf("| curl | %.1f | | | |\n", curl_ms / 1000);
    measure_pulls(bench, &server, "the first", "0 changed, 0 undone", curl_ms);
    measure_pulls(bench, &server, "nothing new", ": 0 new, 0 changed, 0 undone", curl_ms);
    process_stop(&server);
    server = databases_serve(bench, &backup);
    measure_pulls(bench, &server, "after a restore", ": 0 new, 0 changed, 1 undone", curl_ms);
    process_stop(&server);
}
