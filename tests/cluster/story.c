/* Three servers carry a tournament while they are killed and PostgreSQL crashes. */
#include "tests/cluster/cluster.h"

#include <signal.h>
#include <stdlib.h>

enum { ENTRANTS = 6, ROUNDS = 3, BOARDS = ENTRANTS / 2, MOST_PLIES = 81, MOVES_A_BLOW = 30 };

/* A match, and what its players have been told. */
typedef struct {
    Match match;
    Reply *latest, *in_flight;
    const char *moves[MOST_PLIES]; /* up to the ply of `latest`, then the one that is being sent */
} Board;

typedef struct {
    Postgres *postgres;
    Cluster cluster;
    unsigned seed;
    int acknowledged, retried, blows;
    Board boards[ROUNDS * BOARDS];
} Story;

static Server *any_server(Story *story) {
    return cluster_server(story->cluster, rand_r(&story->seed));
}

static void send_move(Story *story, Board *board) {
    int ply = reply_number(board->latest, "ply");
    if (!board->moves[ply])
        board->moves[ply] = random_legal_move(board->latest, &story->seed);
    board->in_flight = request_begin(via(any_server(story), match_mover(board->match, ply)), "POST",
                                     match_path(board->match.id, "moves"),
                                     text("move=%s&ply=%d", board->moves[ply], ply));
}

/* Keeps a move in flight, as a client behind a load balancer would. False once the match is over.
 */
static bool play_on(Story *story, Board *board) {
    Reply *answer = board->in_flight;
    if (answer && !answer->done)
        return true;
    board->in_flight = NULL;
    if (answer && (answer->error || answer->status == 503)) {
        story->retried++;
    } else if (answer) {
        board->latest =
            expect_json(answer, 200, "{'ply': %d}", reply_number(board->latest, "ply") + 1);
        story->acknowledged++;
    }
    if (strcmp(reply_text(board->latest, "status"), "active") != 0)
        return false;
    send_move(story, board);
    return true;
}

/* Play goes on for a little while something is down. */
static void strike(Story *story, Board *boards) {
    Server *victim = story->blows++ % 4 == 1 ? NULL : any_server(story);
    if (victim)
        server_kill(victim);
    else
        postgres_stop(story->postgres, SIGQUIT);
    for (int i = 0; i < 4 * BOARDS; i++) {
        Board *board = &boards[i % BOARDS];
        if (play_on(story, board))
            request_await(board->in_flight);
    }
    if (victim)
        server_restart(victim);
    else
        postgres_resume(story->postgres);
}

static void play_round(Story *story, Tournament cup, int round) {
    Board *boards = &story->boards[(size_t)(round - 1) * BOARDS];
    server_await_health(story->cluster.a);
    tournament_await_round(cup, round);
    for (int number = 1, count = 0; number <= ENTRANTS; number++) {
        Match match = tournament_match(cup, number);
        if (strcmp(match.x.name, text("p%d", number)) == 0)
            boards[count++] = (Board){match, match_show(match)};
    }
    for (bool playing = true; playing;) {
        playing = false;
        for (int i = 0; i < BOARDS; i++)
            playing |= play_on(story, &boards[i]);
        requests_advance(1);
        if (story->acknowledged > (story->blows + 1) * MOVES_A_BLOW)
            strike(story, boards);
    }
}

static void expect_as_acknowledged(const Server *server, const Board *board) {
    int plies = reply_number(board->latest, "ply");
    Reply *list = get(anonymous(server), "%s", match_path(board->match.id, "moves"));
    expect_json(list, 200, "{'items.#': %d}", plies);
    for (int ply = 0; ply < plies; ply++)
        expect_json(list, 200, "{'items.%d.move': '%s'}", ply, board->moves[ply]);
    expect_same(match_show(match_via(server, board->match)), board->latest, "result");
}

PROCESS_TEST(story, a_tournament_outlives_its_servers_and_its_database) {
    Story *story = scope_alloc(sizeof *story);
    story->postgres = postgres_start();
    /* With this a crash loses the last commits, unless the server insists on waiting for them. */
    run_sql(story->postgres->url, "ALTER ROLE morpion SET synchronous_commit = off");
    story->cluster = cluster_start(story->postgres->url);
    story->seed = 1;
    Tournament cup = tournament_start(
        story->cluster.a, ENTRANTS, text("'format': 'swiss', 'rounds': %d, 'rated': true", ROUNDS));
    for (int round = 1; round <= ROUNDS; round++)
        play_round(story, cup, round);
    require(story->blows >= 6 && story->retried > 0, "only %d blows fell", story->blows);

    for (int i = 0; i < 3; i++) {
        Server *server = cluster_server(story->cluster, i);
        server_await_health(server);
        for (int board = 0; board < COUNT_OF(story->boards); board++)
            expect_as_acknowledged(server, &story->boards[board]);
    }
    tournament_await_end(cup);
    expect_json(expect_no_repeats(cup), 200, "{'items.#': %d}", ROUNDS);
    expect_standings_add_up(cup);
    cr_assert_eq(ask_number(story->cluster.url, "SELECT count(*) FROM matches"),
                 COUNT_OF(story->boards));
    server_verify(story->cluster.a);
}
