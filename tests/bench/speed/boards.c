/* What the streams of a tournament's boards cost, against as many that watch one of its matches. */
#include <stdio.h>
#include <stdlib.h>

#include "common/memory.h"
#include "tests/bench/speed/ask.h"
#include "tests/bench/speed/bench.h"
#include "tests/bench/speed/databases.h"
#include "tests/bench/speed/meter.h"
#include "tests/bench/speed/report.h"

enum { STREAMS = 1000, ENTRANTS = 24, DURATION_S = 10 /* so that each is pinged */ };

typedef struct {
    Process server;
    Link link;
    Text id, match, tokens[ENTRANTS];
    int players[2]; /* of that match: the numbers of x and o */
    Text move;      /* that is legal there */
    int ply;
    Random random;
} Cup;

static void start_cup(Cup *cup) {
    Link *link = &cup->link;
    link_open(link, &cup->server.address);
    Text organiser = ask_new_player(link);
    cup->id = peek_text(ask(link, organiser.text,
                            "name=Cup&game=ultimate&format=swiss&rounds=3&"
                            "clock.per_move_ms=3600000&first_move_ms=3600000",
                            "/v1/tournaments"),
                        "id");
    for (int i = 0; i < ENTRANTS; i++) {
        cup->tokens[i] = ask_new_player(link);
        ask(link, cup->tokens[i].text, "{}", "/v1/tournaments/%s/join", cup->id.text);
    }
    ask(link, organiser.text, "{}", "/v1/tournaments/%s/start", cup->id.text);
    cup->match = peek_text(ask(link, NULL, NULL, "/v1/matches?tournament=%s", cup->id.text), "id");
    for (int i = 0; i < ENTRANTS; i++) {
        const char *match = ask(link, cup->tokens[i].text, NULL, "/v1/matches/%s", cup->match.text);
        Text side = peek_text(match, "you");
        if (*side.text)
            cup->players[*side.text == 'o'] = i;
        cup->move = peek_any_move(match, &cup->random);
    }
}

static void make_move(Cup *cup) {
    char body[PEEK_PATH_SIZE];
    snprintf(body, sizeof body, "move=%s", cup->move.text);
    const Text *token = &cup->tokens[cup->players[cup->ply++ % 2]];
    cup->move = peek_any_move(
        ask(&cup->link, token->text, body, "/v1/matches/%s/moves", cup->match.text), &cup->random);
}

static void forget_events(Link *link) {
    link->answer.body.size = 0;
}

static bool has_begun(const void *link) {
    return ((const Link *)link)->answer.status;
}

/* As a share of one core. */
static double measure(Cup *cup, bool has_moves) {
    double before_ms = process_cpu_ms(cup->server.pid), start_ms = meter_now_ms();
    for (int i = 0; i < DURATION_S; i++, links_run_for(1000))
        if (has_moves)
            make_move(cup);
    return (process_cpu_ms(cup->server.pid) - before_ms) / (meter_now_ms() - start_ms);
}

/* Returns the cost when nobody moves. */
static double watch(Cup *cup, const char *name, const char *path) {
    Link *links = memory_new(STREAMS * sizeof *links);
    for (int i = 0; i < STREAMS; i++) {
        link_open_from(&links[i], &cup->server.address, 1 + (unsigned)i / 250);
        links[i].on_data = forget_events;
        link_send(&links[i], path, NULL, NULL);
        links_run_until(has_begun, &links[i]);
    }
    double idle = measure(cup, false);
    printf("| %s | %.3f | %.3f |\n", name, idle, measure(cup, true));
    for (int i = 0; i < STREAMS; i++)
        link_close(&links[i]);
    free(links);
    return idle;
}

void bench_boards(const Bench *bench) {
    Path database = databases_scratch(bench, 0);
    Cup cup = {databases_serve(bench, &database)};
    start_cup(&cup);
    char path[PEEK_PATH_SIZE];
    report_table("1,000 streams | Cores when nobody moves | Cores at a move a second");
    snprintf(path, sizeof path, "/v1/matches/%s/events", cup.match.text);
    double match_idle = watch(&cup, "Of one match", path);
    snprintf(path, sizeof path, "/v1/tournaments/%s/events?boards=12", cup.id.text);
    double boards_idle = watch(&cup, "Of a tournament, with 12 boards", path);
    report_targets("Idle streams");
    report_at_most("A tournament's, to a match's", boards_idle / match_idle, 2, "×");
    link_close(&cup.link);
    process_stop(&cup.server);
}
