/* What other players feel while the rounds of a large Swiss are paired and made. */
#include <jansson.h>

#include "tests/bench/speed/ask.h"
#include "tests/bench/speed/crowd.h"
#include "tests/bench/speed/databases.h"
#include "tests/bench/speed/fatal.h"
#include "tests/bench/speed/report.h"

enum { ENTRANTS = 1000, ROUNDS = 6, POLL_MS = 10, CALM_MS = 400, TARGET_MS = 2000 };

typedef struct {
    Link link;
    Text organiser, id;
    Random random;
    Meter calm, pairing, rounds;
} Swiss;

static void start(Swiss *swiss) {
    Link *link = &swiss->link;
    char settings[PEEK_PATH_SIZE];
    snprintf(settings, sizeof settings,
             "name=Open&game=ultimate&format=swiss&rounds=%d&clock.per_move_ms=3600000"
             "&first_move_ms=3600000",
             ROUNDS);
    swiss->organiser = ask_new_player(link);
    swiss->id = peek_text(ask(link, swiss->organiser.text, settings, "/v1/tournaments"), "id");
    for (int i = 0; i < ENTRANTS; i++) {
        Text entrant = ask_new_player(link);
        ask(link, entrant.text, "{}", "/v1/tournaments/%s/join", swiss->id.text);
    }
    ask(link, swiss->organiser.text, "{}", "/v1/tournaments/%s/start", swiss->id.text);
}

static void adjudicate(Swiss *swiss, const json_t *pairing) {
    static const char *const RESULTS[] = {"winner=x", "winner=o", "winner=x", "winner=o",
                                          "{\"winner\":null}"};
    const char *match = json_string_value(json_array_get(json_object_get(pairing, "matches"), 0));
    if (!match)
        fatal("a pairing has no match");
    ask(&swiss->link, swiss->organiser.text,
        RESULTS[random_below(&swiss->random, sizeof RESULTS / sizeof *RESULTS)],
        "/v1/matches/%s/adjudicate", match);
}

static bool has_active_match(Swiss *swiss) {
    return strstr(ask(&swiss->link, NULL, NULL, "/v1/matches?tournament=%s&status=active&limit=1",
                      swiss->id.text),
                  "\"id\"");
}

static void end_round_under_load(Swiss *swiss, const CrowdPlan *plan, const json_t *last_pairing) {
    Crowd *crowd = crowd_start(plan);
    crowd->meter = &swiss->calm;
    links_run_for(CALM_MS);
    crowd->meter = &swiss->pairing;
    double ended_ms = meter_now_ms();
    adjudicate(swiss, last_pairing);
    while (!has_active_match(swiss))
        links_run_for(POLL_MS);
    meter_add(&swiss->rounds, meter_now_ms() - ended_ms);
    crowd_stop(crowd); /* it still counts the moves that waited behind the new round */
}

static void end_round(Swiss *swiss, const CrowdPlan *plan, size_t round) {
    json_t *rounds = json_loads(
        ask(&swiss->link, NULL, NULL, "/v1/tournaments/%s/rounds", swiss->id.text), 0, NULL);
    json_t *pairings =
        json_object_get(json_array_get(json_object_get(rounds, "items"), round - 1), "pairings");
    for (size_t i = 1; i < json_array_size(pairings); i++)
        adjudicate(swiss, json_array_get(pairings, i));
    end_round_under_load(swiss, plan, json_array_get(pairings, 0));
    json_decref(rounds);
}

static void print_moves(const char *name, const Meter *meter) {
    printf("| %s | %.2f | %.2f | %.2f |\n", name, meter_quantile_ms(meter, 0.5),
           meter_quantile_ms(meter, 0.99), meter->longest_ms);
}

void bench_swiss(const Bench *bench) {
    Path database = databases_scratch(bench, 0);
    Process server = databases_serve(bench, &database);
    CrowdPlan plan = {LOAD_MOVES, bench->game, (int)bench->connections, &server.address, 1};
    Swiss swiss = {0};
    link_open(&swiss.link, &server.address);
    start(&swiss);
    for (size_t round = 1; round < ROUNDS; round++)
        end_round(&swiss, &plan, round);
    link_close(&swiss.link);
    process_stop(&server);
    report_targets("From a round's last result to the next round, 1000 entrants, under load");
    report_figure("Median", meter_quantile_ms(&swiss.rounds, 0.5), "ms");
    report_at_most("Slowest", swiss.rounds.longest_ms, TARGET_MS, "ms");
    report_table("Other players' moves | p50 ms | p99 ms | Slowest ms");
    print_moves("Just before", &swiss.calm);
    print_moves("Meanwhile", &swiss.pairing);
}
