/* How long a class list of the largest size takes, and how long a move waits behind it. */
#include <stdio.h>
#include <sys/param.h>

#include "server/features/class_lists/class_list.h"
#include "tests/bench/speed/ask.h"
#include "tests/bench/speed/bench.h"
#include "tests/bench/speed/crowd.h"
#include "tests/bench/speed/databases.h"
#include "tests/bench/speed/report.h"

enum { TABLES = 2, ROUNDS = 5, QUIET_MS = 300, ANSWER_TARGET_MS = 1000, MOVE_TARGET_MS = 50 };

/* The steps of one round follow one another, with one class. */
static const struct {
    const char *name, *route;
    bool is_new_event;
} STEPS[] = {
    {"New pupils, as guests", "roster", true},
    {"The same in a second event", "roster", true},
    {"Sent again, for further slips with QR codes", "roster?qr=true"},
    {"Graded", "grades"},
    {"New pupils, with public names and QR codes",
     "roster?new_accounts=true&public_names=true&qr=true", true},
};
enum { STEP_COUNT = sizeof STEPS / sizeof *STEPS };

typedef struct {
    double answer_ms[ROUNDS], move_ms[ROUNDS];
} Figures;

/* Each round has other people, so the teacher comes to know thousands. */
static Buffer write_class(int round) {
    static const char *const NAMES[] = {"Léa",    "Noah", "Zoé",     "Amir",
                                        "Łukasz", "Mei",  "Olivier", "Ingrid"};
    Buffer list = {0};
    buffer_text(&list, "Student ID,First name,Last name,Email,Group\n");
    for (int i = 0; i < CLASS_LIST_MAX_ROWS; i++) {
        int number = round * CLASS_LIST_MAX_ROWS + i;
        buffer_format(&list, "%07d,%s,Dupr%c%c%c,s%d@example.org,A\n", number, NAMES[i % 8],
                      'a' + number % 26, 'a' + number / 26 % 26, 'a' + number / 676, number);
    }
    return list;
}

static double slowest_move_since(Crowd *crowd, Meter *meter) {
    links_run_for(MOVE_TARGET_MS); /* for the moves that are still under way */
    crowd->meter = NULL;
    return meter->longest_ms;
}

static void run_round(Crowd *crowd, Link *link, const Text *teacher, int round, Figures *figures) {
    Buffer list = write_class(round);
    Text event = {0};
    for (int step = 0; step < STEP_COUNT; step++) {
        if (STEPS[step].is_new_event)
            event = peek_text(ask(link, teacher->text,
                                  "name=Class&game=ultimate&format=knockout&clock.per_move_ms=1000",
                                  "/v1/tournaments"),
                              "id");
        Meter meter = {0};
        crowd->meter = &meter;
        double start_ms = meter_now_ms();
        ask(link, teacher->text, list.data, "/v1/tournaments/%s/%s", event.text, STEPS[step].route);
        figures[step].answer_ms[round] = meter_now_ms() - start_ms;
        figures[step].move_ms[round] = slowest_move_since(crowd, &meter);
    }
    Meter quiet = {0};
    crowd->meter = &quiet;
    links_run_for(QUIET_MS);
    figures[STEP_COUNT].move_ms[round] = slowest_move_since(crowd, &quiet);
    buffer_free(&list);
}

static double worst_of(const double values[ROUNDS]) {
    double worst = 0;
    for (int i = 0; i < ROUNDS; i++)
        worst = MAX(worst, values[i]);
    return worst;
}

static void report(const char *site, Figures *figures) {
    double quiet_ms = meter_median(figures[STEP_COUNT].move_ms, ROUNDS), answer_ms = 0, move_ms = 0;
    report_table("A list of 1,024 | Answer ms | At worst | Slowest move ms | At worst | "
                 "Times that without a list");
    for (int step = 0; step < STEP_COUNT; step++) {
        Figures *each = &figures[step];
        double usual_ms = meter_median(each->move_ms, ROUNDS);
        printf("| %s | %.0f | %.0f | %.0f | %.0f | %.1f |\n", STEPS[step].name,
               meter_median(each->answer_ms, ROUNDS), worst_of(each->answer_ms), usual_ms,
               worst_of(each->move_ms), usual_ms / quiet_ms);
        answer_ms = MAX(answer_ms, worst_of(each->answer_ms));
        move_ms = MAX(move_ms, worst_of(each->move_ms));
    }
    report_targets(site);
    report_at_most("Slowest answer", answer_ms, ANSWER_TARGET_MS, "ms");
    report_at_most("Slowest move", move_ms, MOVE_TARGET_MS, "ms");
    report_figure("Slowest move without a list", worst_of(figures[STEP_COUNT].move_ms), "ms");
}

/* The limits are off for the sake of the two tables, which play as fast as they can. */
static void measure(const Bench *bench, const char *site, Path database) {
    Process server = databases_serve(bench, &database);
    Link link;
    link_open(&link, &server.address);
    Text teacher = ask_new_player(&link);
    Crowd *crowd = crowd_start(&(CrowdPlan){LOAD_MOVES, bench->game, TABLES, &server.address, 1});
    Figures figures[STEP_COUNT + 1] = {0};
    for (int round = 0; round < ROUNDS; round++)
        run_round(crowd, &link, &teacher, round, figures);
    crowd_stop(crowd);
    link_close(&link);
    process_stop(&server);
    report(site, figures);
}

void bench_largest_class(const Bench *bench) {
    measure(bench, "The largest class, on SQLite", databases_scratch(bench, 0));
    if (bench->postgresql)
        measure(bench, "The largest class, on PostgreSQL", databases_new_schema(bench));
}
