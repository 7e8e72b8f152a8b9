/* Requests that arrive together. Each race is run several times, since one run may not overlap. */
#include "tests/support/harness.h"

enum { ROUNDS = 10, RACERS = 12 };

static Reply *only_one_with(int status, Reply *const replies[], int count) {
    int matching = requests_count_status(replies, count, status);
    require(matching == 1, "%d of %d answers have status %d; the first is\n%s", matching, count,
            status, reply_describe(replies[0]));
    while ((*replies)->status != status)
        replies++;
    return *replies;
}

static void expect_one_winner(Reply *const replies[], int count, int status, const char *code) {
    const Reply *winner = only_one_with(status, replies, count);
    for (int i = 0; i < count; i++)
        if (replies[i] != winner)
            expect_problem(replies[i], 409, code);
}

static void race_first_moves(const Server *server, const char *more_fields, const char *code) {
    Client ada = sign_up(server, "ada");
    Client bob = sign_up(server, "bob");
    for (int round = 0; round < ROUNDS; round++) {
        Match match = match_start(ada, bob, "'game': 'ultimate'");
        Reply *replies[RACERS];
        for (int i = 0; i < RACERS; i++)
            replies[i] = request_begin(ada, "POST", match_path(match.id, "moves"),
                                       text("move=%c%d%s", 'a' + i % 9, 1 + i / 9, more_fields));
        expect_one_winner(replies, RACERS, 200, code);
        Reply *shown = expect_json(match_show(match), 200, "{'ply': 1}");
        expect_same(shown, only_one_with(200, replies, RACERS), "state");
    }
}

SERVER_TEST(races, twelve_moves_for_one_ply_give_one_200) {
    race_first_moves(server, "&ply=0", "stale_ply");
}

SERVER_TEST(races, twelve_moves_without_a_ply_give_one_200) {
    race_first_moves(server, "", "not_your_turn");
}

SERVER_TEST(races, twelve_copies_of_a_move_all_succeed_and_play_it_once) {
    Match match = match_of_ada_and_bob(server);
    int version = reply_number(match_show(match), "version");
    Reply *replies[RACERS];
    for (int i = 0; i < RACERS; i++)
        replies[i] = request_begin(match.x, "POST", match_path(match.id, "moves"), "move=e5&ply=0");
    for (int i = 0; i < RACERS; i++)
        expect_json(request_await(replies[i]), 200, "{'ply': 1, 'version': %d}", version + 1);
}

SERVER_TEST(races, two_joins_give_one_seat) {
    Client ada = sign_up(server, "ada");
    Client joiners[] = {sign_up(server, "bob"), sign_up(server, "eve")};
    for (int round = 0; round < ROUNDS; round++) {
        const char *id = reply_text(match_create(ada, "'game': 'ultimate', 'side': 'x'"), "id");
        Reply *replies[2];
        for (int i = 0; i < 2; i++)
            replies[i] = request_begin(joiners[i], "POST", match_path(id, "join"), NULL);
        expect_one_winner(replies, 2, 200, "match_full");
        expect_json(get(ada, "/v1/matches/%s", id), 200, "{'players.o': ['%s']}",
                    joiners[replies[0]->status == 200 ? 0 : 1].name);
    }
}

SERVER_TEST(races, two_resignations_give_one_result) {
    Client ada = sign_up(server, "ada");
    Client bob = sign_up(server, "bob");
    int ada_lost = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const char *path = match_path(match_start(ada, bob, "'game': 'tempest'").id, "resign");
        Reply *replies[] = {request_begin(ada, "POST", path, NULL),
                            request_begin(bob, "POST", path, NULL)};
        expect_one_winner(replies, 2, 200, "match_over");
        ada_lost += replies[0]->status == 200;
    }
    expect_json(get(ada, "/v1/me"), 200, "{'scores.tempest.played': %d, 'scores.tempest.lost': %d}",
                ROUNDS, ada_lost);
    server_verify(server);
}

SERVER_TEST(races, a_name_goes_to_one_player) {
    for (int round = 0; round < ROUNDS; round++) {
        Reply *replies[RACERS];
        for (int i = 0; i < RACERS; i++)
            replies[i] = request_begin(anonymous(server), "POST", "/v1/players",
                                       text("name=%s%d", i % 2 ? "ada" : "ADA", round));
        expect_one_winner(replies, RACERS, 201, "name_taken");
    }
}
