/* `morpion bot` with programs of each manner, and which matches it takes on. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "tests/server/programs/bot_fixture.h"
#include "tests/support/hosts.h"
#include "tests/support/tables.h"
#include "tests/support/tournaments.h"

/* As one of its players sees it, with any note. */
static Reply *await_status(Client player, const char *id, const char *status) {
    await_value(player.server, text("/v1/matches/%s", id), "status", text("'%s'", status));
    return get(player, "/v1/matches/%s", id);
}

static const char *stop(Process *bot) {
    kill(bot->pid, SIGINT);
    return expect_exit(bot, 0)->err;
}

static const char *invite(Client from, const char *settings) {
    return reply_text(
        expect_status(match_create(from, text("'opponent': 'robot', %s", settings)), 201), "id");
}

typedef struct {
    const char *manner, *result, *report;
} Case;

static const Case CASES[] = {
    {"good"},
    {"chatty"},
    {"slow", "'result.reason': 'timeout'", "ms too late: with "},
    {"crashing",
     "'result.cause': 'crash', 'result.detail': 'The program crashed: it exited with status 7'",
     "exited with status 7; resigning"},
    {"illegal", "'result.cause': 'illegal_move', 'result.reason': 'resignation'",
     "which is illegal: "},
    {"hanging", "'result.cause': 'no_answer'", "did not answer in time; resigning"},
};

static void try_manners(Server *server, const char *protocol, const char *game) {
    Client ada = sign_up(server, "ada");
    Process *opponent = bot_start(ada, "--protocol", protocol, "--", (SCRIPTED), protocol, "good"),
            *bots[COUNT_OF(CASES)];
    const char *ids[COUNT_OF(CASES)];
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const char *manner = CASES[i].manner;
        Client owner = sign_up(server, manner);
        bots[i] =
            bot_start(owner, "--protocol", protocol, "--untimed-turn-s",
                      strcmp(manner, "hanging") ? "60" : "2", "--", (SCRIPTED), protocol, manner);
        const char *clock =
            strcmp(manner, "slow") ? "null" : "{'per_move_ms': 1400, 'first_move_extra_ms': 60000}";
        ids[i] = reply_text(match_create(ada, text("%s, 'opponent': '%s', 'side': 'o', 'clock': %s",
                                                   game, manner, clock)),
                            "id");
    }
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        process_await_line(bots[i], text("match %s: ended", ids[i]));
        Reply *end = await_status(ada, ids[i], "finished");
        const char *log = stop(bots[i]);
        if (CASES[i].report) {
            expect_json(end, 200, "{%s, 'result.winner': 'o'}", CASES[i].result);
            expect_part(log, CASES[i].report);
        } else {
            require(reply_number(end, "ply") >= 10 && !reply_find(end, "result.cause"), "%s",
                    reply_describe(end));
        }
    }
    stop(opponent);
    server_verify(server);
}

SERVER_TEST(bot_programs, each_manner_of_codingame_program_gets_its_result) {
    try_manners(server, "codingame", "'game': 'ultimate'");
}

SERVER_TEST(bot_programs, each_manner_of_json_program_gets_its_result) {
    try_manners(server, "json", "'game': 'tempest', 'options': {'max_plies': 30}");
}

SERVER_TEST(bot_programs, a_json_program_reads_the_match_with_its_moves) {
    Table table = table_new(server);
    const char *log = scratch_path("turns.ndjson"), *seen = scratch_path("seen");
    table.bot = bot_start(table.robot, "--protocol", "json", "--log", log, "--", "sh", "-c",
                          text("tee %s | " STARTER, seen));
    const char *id = table_invite(
        &table, "'side': 'x', 'opening': ['e5', 'd4', 'a1'], 'clock': {'initial_ms': 600000}");
    table_play_until(&table, id, 6);
    table_stop_bot(&table, SIGTERM);
    expect_json(ndjson_records(file_read(seen).data), 200,
                "{'items.#': 2, 'items.0.id': '%s', 'items.0.you': 'o', 'items.0.moves': ['e5', "
                "'d4', 'a1'], 'items.0.state.next_board': 0,"
                " 'items.1.moves.#': 5, 'items.1.clock.initial_ms': 600000}",
                id);
    Reply *turns = expect_json(ndjson_records(file_read(log).data), 200,
                               "{'items.0.match': '%s', 'items.0.ply': 3, 'items.0.played': true, "
                               "'items.0.late_ms': null}",
                               id);
    cr_assert(reply_real(turns, "items.0.think_ms") > 0 &&
              reply_real(turns, "items.0.transport_ms") > 0);
}

SERVER_TEST(bot_programs, twenty_games_of_fixed_programs_have_ten_openings) {
    Tournament cup =
        tournament_open(server, 2, "'games_per_pairing': 20, 'opening_plies': 3, 'rated': true");
    Process *first = bot_start(entrant(server, 1), "--accept-from", "nobody", "--game", "tempest",
                               "--protocol", "json", "--", (SCRIPTED), "json", "good");
    Process *second =
        bot_start(entrant(server, 2), "--max-games", "1", "--", (SCRIPTED), "codingame", "good");
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    tournament_await_end(cup);
    Reply *games = expect_json(ndjson_records(get(cup.organiser, "/v1/export")->body.data), 200,
                               "{'items.#': 20}");
    json_t *openings = json_object();
    for (int i = 0; i < 20; i++) {
        json_object_set_new(openings, text("%.15s", reply_dump(games, text("items.%d.moves", i))),
                            json_true());
        cr_assert_geq(reply_number(games, text("items.%d.moves.#", i)), 17);
    }
    cr_assert_eq(json_object_size(openings), 10);
    json_decref(openings);
    stop(first);
    stop(second);
    server_verify(server);
}

SERVER_TEST(bot_programs, one_that_keeps_its_own_board_is_told_once) {
    Table table = table_with_bot(server, "echo 0 0");
    table_play_out(&table, table_invite(&table, "'side': 'o', 'opening': ['e5', 'd4']"));
    const char *again = table_invite(&table, "'side': 'o', 'opening': ['e5', 'd4']");
    expect_mention(await_status(table.ada, again, "aborted"), "aborted.note", "opening");
    const char *advice = strstr(table_stop_bot(&table, SIGTERM), "speak the json protocol");
    cr_assert(advice && !strstr(advice, "cannot follow"));
}

SERVER_TEST(bot_programs, it_declines_with_a_note_what_it_will_never_play) {
    Client robot = sign_up(server, "robot"), zoe = sign_up(server, "Zoé"),
           eve = sign_up(server, "eve");
    Process *bot = bot_start(robot, "--accept-from", "ada, ZOÉ", "--game", "ultimate",
                             "--min-turn-ms", "200", "--", (SCRIPTED), "codingame", "good");
    const char *const declined[][2] = {
        {invite(eve, "'game': 'ultimate'"), "named"},
        {invite(zoe, "'game': 'tempest'"), "only ultimate"},
        {invite(zoe, "'game': 'ultimate', 'clock': {'per_move_ms': 199}"), "200 ms"},
        {invite(zoe, "'game': 'ultimate', 'rated': true, 'clock': {'initial_ms': 7000}"),
         "about 175"},
    };
    for (int i = 0; i < COUNT_OF(declined); i++)
        expect_mention(expect_json(await_status(robot, declined[i][0], "aborted"), 200,
                                   "{'aborted.reason': 'declined'}"),
                       "aborted.note", declined[i][1]);
    await_status(anonymous(server),
                 invite(zoe, "'game': 'ultimate', 'side': 'x', 'clock': {'initial_ms': 600000}"),
                 "active");
    stop(bot);
}

PROCESS_TEST(bot_programs, a_flood_of_idle_invitations_starts_nothing_and_keeps_nobody_out) {
    Server *server = server_start((ServerOptions){.rate_limit = true});
    Table table = table_with_bot(server, FIRST_LEGAL);
    matches_create(sign_up(server, "eve"), 200,
                   "'game': 'ultimate', 'side': 'x', 'opponent': 'robot'");
    await_value(server, "/v1/matches?status=active&limit=200", "items.#", "100");
    await_status(anonymous(server),
                 table_invite(&table, "'clock': {'initial_ms': 100}, 'rated': true"), "aborted");
    table_play_out(&table, table_invite(&table, "'side': 'x'"));
    cr_assert_eq(programs_started(), 1);
    table_stop_bot(&table, SIGTERM);
}

SERVER_TEST(bot_programs, under_a_cap_nobody_holds_all_of_its_room) {
    Table table = table_new(server);
    Client eve = sign_up(server, "eve");
    matches_create(eve, 5, "'game': 'ultimate', 'side': 'x', 'opponent': 'robot'");
    table.bot = bot_start(table.robot, "--max-games", "3", "--abort-after-s", "0", "--", (SCRIPTED),
                          "codingame", "good");
    await_value(server, "/v1/matches?status=active", "items.#", "2");
    const char *first = table_invite(&table, "'side': 'x'"),
               *second = table_invite(&table, "'side': 'x'");
    table_play_until(&table, first, 6);
    expect_json(get(eve, "/v1/matches/%s", second), 200, "{'status': 'waiting'}");
    table_play_out(&table, first);
    table_play_out(&table, second);
    expect_json(get(eve, "/v1/matches?status=waiting"), 200, "{'items.#': 3}");
    table_stop_bot(&table, SIGTERM);
}

SERVER_TEST(bot_programs, it_aborts_when_the_other_side_never_moves) {
    Client robot = sign_up(server, "robot"), eve = sign_up(server, "eve");
    const char *const ids[] = {invite(eve, "'game': 'ultimate', 'side': 'x'"),
                               invite(eve, "'game': 'ultimate', 'side': 'o'")};
    Process *bot = bot_start(robot, "--max-games", "1", "--abort-after-s", "1", "--", (SCRIPTED),
                             "codingame", "good");
    for (int i = 0; i < COUNT_OF(ids); i++)
        expect_json(await_status(anonymous(server), ids[i], "aborted"), 200,
                    "{'aborted.by': 'robot', 'ply': %d}", i);
    stop(bot);
}

SERVER_TEST(bot_programs, it_seeks_again_after_each_game_and_withdraws_when_stopped) {
    Table table = table_new(server);
    table.bot =
        bot_start(table.robot, "--seek", "--rated", "--max-games", "1", "--clock",
                  "initial_ms=600000,first_move_extra_ms=7", "--", (SCRIPTED), "codingame", "good");
    await_value(server, "/v1/matches?status=waiting", "items.#", "1");
    Reply *found = post(table.ada, "/v1/matchmaking",
                        "{'game': 'ultimate', 'rated': true, 'clock': {'initial_ms': 600000, "
                        "'first_move_extra_ms': 7}}");
    table_play_out(&table, reply_text(expect_status(found, 200), "id"));
    await_value(server, "/v1/matches?status=waiting", "items.#", "1");
    table_play_out(&table, table_invite(&table, "'side': 'x'"));
    await_value(server, "/v1/matches?status=waiting", "items.#", "1");
    sleep_ms(100);
    table_stop_bot(&table, SIGTERM);
    expect_json(get(table.ada, "/v1/matches?status=waiting"), 200, "{'items.#': 0}");
}

SERVER_TEST(bot_programs, a_hosted_match_takes_no_room_and_starts_nothing) {
    Tournament cup = hosted_start(server, 2, "");
    const char *hosted =
        reply_text(host_await_tasks(host_start(cup.organiser, ""), 1), "items.0.id");
    Table table = table_new(server);
    table.bot =
        bot_start(entrant(server, 1), "--max-games", "1", "--", (SCRIPTED), "codingame", "good");
    table_play_out(
        &table, reply_text(match_create(table.ada, "'game': 'ultimate', 'opponent': 'p1'"), "id"));
    const char *log = stop(table.bot);
    require(!strstr(log, hosted) && !strstr(table.bot->out, hosted), "%s%s", log, table.bot->out);
}

PROCESS_TEST(bot_programs, a_bad_flag_is_named) {
    const char *const cases[][3] = {
        {"--protocol", "uci", "codingame or json"},
        {"--game", "tempest", "needs --protocol json"},
        {"--game", "tempets", "Did you mean \"tempest\"?"},
        {"--clock", "per_move_ms=500", "--seek"},
        {"--clock", "per_move=500", "Did you mean"},
        {"--max-games", "0", "--max-games"},
        {"--roster", "absent.csv", "--programs"},
        {"--log", "absent/log", "cannot write"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        expect_part(
            expect_exit(morpion("bot", "--token", "t", cases[i][0], cases[i][1], "--", "cat"), 2)
                ->err,
            cases[i][2]);
}
