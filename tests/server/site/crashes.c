/* What was acknowledged is still there after the server has been stopped or killed. */
#include "tests/support/harness.h"

#include <stdlib.h>

enum { TABLES = 16, MOST_MATCHES = 400, MOST_PLIES = 81, MOST_MOVES_A_LIFE = 300 };

/* A match, and what its players have been told. */
typedef struct {
    Match match;
    Reply *latest;
    const char *moves[MOST_PLIES]; /* up to the ply of `latest`, then the one that is being sent */
    Reply *in_flight;
} Table;

typedef struct {
    Client ada, bob;
    unsigned seed;
    Table *playing[TABLES];
    Table all[MOST_MATCHES];
    int match_count;
} Load;

static int ply_of(const Table *table) {
    return reply_number(table->latest, "ply");
}

static Table *open_table(Load *load) {
    require(load->match_count < MOST_MATCHES, "too many matches");
    const char *settings = load->match_count % 2
                               ? "'game': 'ultimate'"
                               : "'game': 'tempest', 'options': {'max_plies': 30}";
    Table *table = &load->all[load->match_count++];
    table->match = match_start(load->ada, load->bob, settings);
    table->latest = match_show(table->match);
    return table;
}

static void send_move(Table *table) {
    int ply = ply_of(table);
    table->in_flight =
        request_begin(match_mover(table->match, ply), "POST", match_path(table->match.id, "moves"),
                      quoted("{'move': '%s', 'ply': %d}", table->moves[ply], ply));
}

static void accept_answer(Table *table) {
    table->latest = expect_json(table->in_flight, 200, "{'ply': %d}", ply_of(table) + 1);
    table->in_flight = NULL;
}

/* Keeps a move in flight in this slot. Returns whether one has been acknowledged. */
static bool keep_busy(Load *load, Table **slot) {
    bool answered = *slot && (*slot)->in_flight && (*slot)->in_flight->done;
    if (answered)
        accept_answer(*slot);
    if (!*slot || strcmp(reply_text((*slot)->latest, "status"), "active") != 0)
        *slot = open_table(load);
    Table *table = *slot;
    if (!table->in_flight) {
        table->moves[ply_of(table)] = random_legal_move(table->latest, &load->seed);
        send_move(table);
    }
    return answered;
}

static void play_for_a_while(Load *load) {
    for (int left = 1 + rand_r(&load->seed) % MOST_MOVES_A_LIFE; left > 0;) {
        for (int i = 0; i < TABLES; i++)
            left -= keep_busy(load, &load->playing[i]);
        requests_advance(1);
    }
}

/* An answer that left the server before its end is an acknowledgement too. */
static void collect_last_answers(Load *load) {
    for (int i = 0; i < TABLES; i++) {
        Table *table = load->playing[i];
        Reply *answer = request_await(table->in_flight);
        if (!answer->error && answer->status != 503)
            accept_answer(table);
    }
}

static void expect_nothing_lost(const Table *table) {
    Reply *list = get(table->match.x, "%s", match_path(table->match.id, "moves"));
    int stored = reply_number(list, "items.#");
    int acknowledged = ply_of(table);
    require(stored == acknowledged || (table->in_flight && stored == acknowledged + 1),
            "%d moves were acknowledged, but after the restart\n%s", acknowledged,
            reply_describe(list));
    for (int ply = 0; ply < stored; ply++)
        require(strcmp(reply_text(list, text("items.%d.move", ply)), table->moves[ply]) == 0,
                "ply %d was %s, but after the restart\n%s", ply, table->moves[ply],
                reply_describe(list));
}

static void check_and_retry(Load *load) {
    int finished = 0;
    for (Table *table = load->all; table < load->all + load->match_count; table++) {
        expect_nothing_lost(table);
        if (table->in_flight) {
            send_move(table);
            request_await(table->in_flight);
            accept_answer(table);
        }
        finished += strcmp(reply_text(table->latest, "status"), "finished") == 0;
    }
    Reply *ada = get(load->ada, "/v1/me");
    int played =
        reply_number(ada, "scores.ultimate.played") + reply_number(ada, "scores.tempest.played");
    require(played == finished, "%d matches are finished, but %d are scored", finished, played);
}

static void interrupt_under_load(Server *server, void (*interrupt)(Server *), int times) {
    Load *load = scope_alloc(sizeof *load);
    load->ada = sign_up(server, "ada");
    load->bob = sign_up(server, "bob");
    load->seed = 1;
    for (int life = 0; life < times; life++) {
        play_for_a_while(load);
        interrupt(server);
        collect_last_answers(load);
        /* Both `verify` and the server must cope with the files as a crash leaves them. */
        if (life % 2)
            server_verify(server);
        server_restart(server);
        check_and_retry(load);
    }
    server_verify(server);
}

SERVER_TEST(crashes, kill_9_under_load_loses_no_acknowledged_move) {
    interrupt_under_load(server, server_kill, 12);
}

SERVER_TEST(crashes, sigterm_under_load_exits_cleanly_and_loses_nothing) {
    interrupt_under_load(server, server_stop, 4);
}

SERVER_TEST(crashes, every_kind_of_match_reads_the_same_afterwards) {
    Match active = match_of_ada_and_bob(server);
    Client ada = active.x;
    match_play(active, "e5 d4");
    match_run_script(ada, active.o, &tempest_won_by_o_at_limit);
    expect_status(match_create(ada, "'game': 'tempest', 'opponent': 'bob'"), 201);
    expect_status(match_act(ada, match_start(ada, active.o, "'game': 'tempest'").id, "resign"),
                  200);
    expect_status(match_act(ada, match_start(ada, active.o, "'game': 'tempest'").id, "abort"), 200);
    const char *paths[] = {"/v1/matches", "/v1/me", text("/v1/matches/%s", active.id),
                           match_path(active.id, "moves")};
    Reply *before[COUNT_OF(paths)];
    for (int i = 0; i < COUNT_OF(paths); i++)
        before[i] = expect_status(get(ada, "%s", paths[i]), 200);

    server_kill(server);
    server_restart(server);
    for (int i = 0; i < COUNT_OF(paths); i++)
        expect_same(get(ada, "%s", paths[i]), before[i], "");
    match_play(active, "a1");
}
