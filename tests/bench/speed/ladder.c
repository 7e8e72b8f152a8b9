/* Whether a ladder's answers grow dearer as it ages. */
#include <stdio.h>
#include <stdlib.h>

#include "common/memory.h"
#include "tests/bench/speed/ask.h"
#include "tests/bench/speed/bench.h"
#include "tests/bench/speed/databases.h"
#include "tests/bench/speed/ladder_player.h"
#include "tests/bench/speed/meter.h"
#include "tests/bench/speed/report.h"

enum { ENTRANTS = 128, YOUNG = 2000, OLD = 100000, READS = 101 };

static const char *const PARTS[] = {"", "/standings", "/rounds"};
enum { PART_COUNT = sizeof PARTS / sizeof *PARTS };

typedef struct {
    Link link, links[ENTRANTS];
    LadderPlayer players[ENTRANTS];
    Text organiser, id;
    long games;
} Ladder;

static void act(Ladder *ladder, const char *action) {
    ask(&ladder->link, ladder->organiser.text, "{}", "/v1/tournaments/%s/%s", ladder->id.text,
        action);
}

static void open_ladder(Ladder *ladder, const Address *address) {
    char settings[PEEK_PATH_SIZE];
    snprintf(settings, sizeof settings, "name=Ladder&game=ultimate&clock.per_move_ms=60000&%s",
             ladder_settings());
    link_open(&ladder->link, address);
    ladder->organiser = ask_new_player(&ladder->link);
    ladder->id =
        peek_text(ask(&ladder->link, ladder->organiser.text, settings, "/v1/tournaments"), "id");
    for (int i = 0; i < ENTRANTS; i++) {
        LadderPlayer *player = &ladder->players[i];
        *player = (LadderPlayer){&ladder->links[i], ask_new_player(&ladder->link), &ladder->games};
        ask(&ladder->link, player->token.text, "{}", "/v1/tournaments/%s/join", ladder->id.text);
        link_open(player->link, address);
        ladder_player_start(player);
    }
    act(ladder, "start");
}

/* A change before each read keeps the server from answering with what it has made before. */
static double time_read(Ladder *ladder, const char *part) {
    char path[PEEK_PATH_SIZE];
    snprintf(path, sizeof path, "/v1/tournaments/%s", ladder->id.text);
    double durations_ms[READS];
    for (int i = 0; i < READS; i++) {
        link_send_as(&ladder->link, "PATCH", path, ladder->organiser.text,
                     i % 2 ? "name=Odd" : "name=Even");
        link_await(&ladder->link);
        double start_ms = meter_now_ms();
        ask(&ladder->link, NULL, NULL, "%s%s", path, part);
        durations_ms[i] = meter_now_ms() - start_ms;
    }
    return meter_median(durations_ms, READS);
}

static void measure_at(Ladder *ladder, long games, double *durations_ms) {
    long games_before = ladder->games;
    double start_ms = meter_now_ms();
    act(ladder, "resume");
    /* On a slow machine it would be idle for longer than the server allows. */
    link_close(&ladder->link);
    while (ladder->games < games)
        links_run_for(10);
    link_open(&ladder->link, ladder->link.address);
    printf("| %ld | %.0f |", games,
           1000 * (double)(ladder->games - games_before) / (meter_now_ms() - start_ms));
    act(ladder, "pause");
    links_run_for(500);
    for (int i = 0; i < PART_COUNT; i++) {
        durations_ms[i] = time_read(ladder, PARTS[i]);
        printf(" %.2f |", durations_ms[i]);
    }
    puts("");
}

void bench_ladder(const Bench *bench) {
    Path database = databases_scratch(bench, 0);
    Process server = databases_serve(bench, &database);
    Ladder *ladder = memory_new(sizeof *ladder);
    open_ladder(ladder, &server.address);
    double young_ms[PART_COUNT], old_ms[PART_COUNT];
    report_table(
        "Games in a ladder of 128 | Games a second | Tournament ms | Standings ms | Rounds ms");
    measure_at(ladder, YOUNG, young_ms);
    measure_at(ladder, OLD, old_ms);
    report_targets("The old ladder against the young one");
    report_at_most("Standings", old_ms[1] / young_ms[1], 1.5, "×");
    report_at_most("Rounds", old_ms[2] / young_ms[2], 1.5, "×");
    for (int i = 0; i < ENTRANTS; i++)
        link_close(&ladder->links[i]);
    link_close(&ladder->link);
    free(ladder);
    process_stop(&server);
}
