/* `morpion bot`, against the real server. */
#include "tests/server/programs/bot_fixture.h"
#include "tests/support/tournaments.h"

#include <signal.h>

#define ADA_STARTS "'side': 'x'"
#define ROBOT_STARTS "'side': 'o'"
/* Ada's e5 makes the program do this; any other opening gets an ordinary game. */
#define AFTER_E5(misdeed)                                                                          \
    "if [ \"$turn $last\" = '1 4 4' ]; then " misdeed "; else " FIRST_LEGAL "; fi"

static const char *provoke(const Table *table, const char *settings) {
    const char *id = table_invite(table, settings);
    table_await_ada(table, id);
    expect_status(match_move(table->ada, id, "e5", 0), 200);
    return id;
}

SERVER_TEST(bot_command, plays_a_whole_match_and_its_rematch) {
    Table table = table_with_bot(server, FIRST_LEGAL);
    const char *id = table_invite(&table, ADA_STARTS);
    process_await_line(table.bot, text("match %s: begun", id));
    Reply *end = table_play_out(&table, id);
    table_await_end(&table, id);
    require(kill(program_pid(0), 0) != 0, "the program outlives its match");
    const char *again = reply_text(match_act(table.ada, id, "rematch"), "id");
    table_play_out(&table, again);
    table_await_end(&table, again);
    const char *log = table_stop_bot(&table, SIGTERM);
    require(!strstr(log, "match"), "it complains:\n%s", log);
    /* Both sides play their first legal move, so the two games are the same. */
    bool x_won = !strcmp(reply_text(end, "result.winner"), "x");
    int plies = reply_number(end, "ply");
    cr_assert_str_eq(table.bot->out, text("match %s: begun as o against ada, at ply 0\n"
                                          "match %s: ended, %s (line), at ply %d\n"
                                          "match %s: begun as x against ada, at ply 0\n"
                                          "match %s: ended, %s (line), at ply %d\n",
                                          id, id, x_won ? "lost" : "won", plies, again, again,
                                          x_won ? "won" : "lost", plies));
    cr_assert_eq(programs_started(), 2);
}

SERVER_TEST(bot_command, speaks_rows_then_columns_and_ignores_the_rest_of_a_line) {
    Table table = table_with_bot(
        server,
        "if ((turn == 1)); then printf '1 5 gl hf %03000d\\n' 7; else printf '5 0\\r\\n'; fi");
    const char *id = table_invite(&table, ROBOT_STARTS);
    expect_json(table_await_ada(&table, id), 200, "{'last_move': 'f2'}");
    const char *opening = program_input(0);
    cr_assert_eq(strncmp(opening, "-1 -1\n81\n0 0\n0 1\n", 17), 0, "%s", opening);
    cr_assert_eq(strlen(opening), strlen("-1 -1\n81\n") + 81 * strlen("0 0\n"));
    expect_status(match_move(table.ada, id, "g5", 1), 200);
    expect_json(table_await_ada(&table, id), 200, "{'ply': 3, 'last_move': 'a6'}");
    cr_assert_str_eq(program_input(0) + strlen(opening),
                     "4 6\n9\n3 0\n3 1\n3 2\n4 0\n4 1\n4 2\n5 0\n5 1\n5 2\n");
    table_stop_bot(&table, SIGINT);
}

SERVER_TEST(bot_command, a_program_gets_no_token_descriptor_or_ignored_signal) {
    Table table = table_with_bot(
        server, "echo \"token=[$MORPION_TOKEN]\" >&2; ls /proc/$$/fd >&2; echo end >&2;"
                "(kill -PIPE $BASHPID); echo \"pipe=$?\" >&2;" FIRST_LEGAL);
    table_await_ada(&table, table_invite(&table, ROBOT_STARTS));
    expect_part(table_stop_bot(&table, SIGTERM), "token=[]\n0\n1\n2\nend\npipe=141\n");
}

SERVER_TEST(bot_command, plays_several_matches_while_one_program_hangs) {
    Table table = table_with_bot(server, AFTER_E5("sleep 100"));
    const char *stuck = provoke(&table, ADA_STARTS);
    const char *ids[4];
    for (int i = 0; i < COUNT_OF(ids); i++)
        ids[i] = table_invite(&table, i % 2 ? ADA_STARTS : ROBOT_STARTS);
    for (int i = 0; i < COUNT_OF(ids); i++)
        table_play_until(&table, ids[i], 6);
    for (int i = 0; i < COUNT_OF(ids); i++)
        table_play_out(&table, ids[i]);
    cr_assert_eq(programs_started(), 1 + COUNT_OF(ids));
    table_stop_bot(&table, SIGTERM);
    expect_json(get(table.ada, "/v1/matches/%s", stuck), 200, "{'status': 'active', 'ply': 1}");
}

SERVER_TEST(bot_command, declines_other_games_and_leaves_those_under_way_alone) {
    Table table = table_new(server);
    Match running = match_start(table.robot, table.ada, "'game': 'tempest'");
    Reply *offered = match_create(table.ada, "'game': 'tempest', 'opponent': 'robot'");
    table_start_bot_at(&table, NULL, NULL, FIRST_LEGAL);
    table_play_out(&table, table_invite(&table, ADA_STARTS));
    const char *declined = text("/v1/matches/%s", reply_text(offered, "id"));
    await_value(server, declined, "status", "'aborted'");
    expect_json(get(table.ada, "%s", declined), 200,
                "{'aborted.note': 'This bot plays only ultimate.'}");
    expect_part(table_stop_bot(&table, SIGTERM),
                "it is tempest, which only --protocol json can play");
    expect_json(match_show(running), 200, "{'status': 'active', 'ply': 0}");
}

static void expect_resignation(const Server *server, const char *reply, const char *report) {
    Table table = table_with_bot(server, reply);
    const char *other = table_invite(&table, ADA_STARTS);
    table_play_until(&table, other, 2);
    const char *id = provoke(&table, ADA_STARTS);
    cr_assert_str_eq(table_await_end(&table, id), "lost (resignation), at ply 1");
    table_play_out(&table, other);
    expect_part(table_stop_bot(&table, SIGTERM), text("match %s: the program %s", id, report));
}

SERVER_TEST(bot_command, resigns_when_the_program_exits) {
    /* What it has started keeps its output open. */
    expect_resignation(server, AFTER_E5("sleep 100 & exit 3"), "crashed: it exited with status 3");
}

SERVER_TEST(bot_command, resigns_when_the_program_is_killed) {
    expect_resignation(server, AFTER_E5("kill -KILL $$"),
                       "crashed: it was killed by signal 9 (SIGKILL)");
}

SERVER_TEST(bot_command, resigns_after_an_illegal_move) {
    expect_resignation(server, AFTER_E5("echo 0 8"), "played 0 8 (i1), which is illegal");
}

SERVER_TEST(bot_command, resigns_after_an_unreadable_answer) {
    expect_resignation(server, AFTER_E5("echo 3 9"), "answered \"3 9\", which is not a row");
}

SERVER_TEST(bot_command, resigns_an_untimed_match_when_the_program_hangs) {
    Table table = table_new(server);
    table_start_bot_at(&table, NULL, "MORPION_UNTIMED_TURN_S=1", "sleep 100");
    const char *id = table_invite(&table, ROBOT_STARTS);
    cr_assert_str_eq(table_await_end(&table, id), "lost (resignation), at ply 0");
    expect_part(table_stop_bot(&table, SIGTERM), "did not answer in time; resigning");
}

SERVER_TEST(bot_command, reports_a_program_that_hangs_past_its_clock) {
    Table table = table_new(server);
    table_start_bot_at(&table, NULL, "MORPION_UNTIMED_TURN_S=1", "sleep 100");
    const char *id = table_invite(&table, ROBOT_STARTS ", 'clock': {'per_move_ms': 2500}");
    cr_assert_str_eq(table_await_end(&table, id), "lost (timeout), at ply 0");
    expect_part(table_stop_bot(&table, SIGTERM), "did not answer before its clock ran out");
}

SERVER_TEST(bot_command, keeps_its_program_through_server_restarts) {
    Table table = table_with_bot(server, FIRST_LEGAL);
    const char *id = table_invite(&table, ADA_STARTS);
    Reply *match = table_play_until(&table, id, 4);
    expect_status(match_move(table.ada, id, reply_text(match, "legal_moves.0"), 4), 200);
    server_kill(server);
    server_restart(server);
    table_play_until(&table, id, 10);
    server_restart(server);
    table_play_out(&table, id);
    cr_assert_eq(programs_started(), 1);
    table_stop_bot(&table, SIGTERM);
}

SERVER_TEST(bot_command, follows_a_match_that_a_restore_takes_back) {
    only_on_sqlite("PostgreSQL is backed up by its own tools");
    Table table = table_with_bot(server, FIRST_LEGAL);
    const char *id = table_invite(&table, ADA_STARTS), *backup = text("%s.old", server->db);
    table_play_until(&table, id, 2);
    expect_exit(morpion("backup", "--db", server->db, "--to", backup), 0);
    table_play_until(&table, id, 10);
    server_stop(server);
    server->db = server->options.db = backup;
    server_restart(server);
    expect_json(get(table.ada, "/v1/matches/%s", id), 200, "{'ply': 2}");
    table_play_out(&table, id);
    cr_assert_eq(programs_started(), 2);
    table_stop_bot(&table, SIGTERM);
}

SERVER_TEST(bot_command, notices_an_end_that_it_was_not_told_of) {
    Table table = table_with_bot(server, "sleep 100");
    const char *id = table_invite(&table, ROBOT_STARTS);
    program_pid(0);
    server_stop(server);
    Server *elsewhere = server_start((ServerOptions){.db = server->db});
    expect_status(match_act(with_token(anonymous(elsewhere), table.ada.token), id, "resign"), 200);
    server_stop(elsewhere);
    server_restart(server);
    cr_assert_str_eq(table_await_end(&table, id), "won (resignation), at ply 0");
    table_stop_bot(&table, SIGTERM);
}

SERVER_TEST(bot_command, retries_through_refusals_and_lost_answers) {
    Process *proxy =
        process_start(WORDS("python3", SOURCE_DIR "/tests/server/programs/flaky_proxy.py",
                            text("%d", server->port)),
                      NULL);
    Table table = table_new(server);
    table_start_bot_at(&table, process_await_line(proxy, "proxy on "), NULL, FIRST_LEGAL);
    table_play_out(&table, table_invite(&table, ROBOT_STARTS));
    cr_assert_eq(programs_started(), 1);
    expect_part(table_stop_bot(&table, SIGTERM), "(HTTP 429); trying again");
    expect_part(file_read(proxy->out_path).data, "lost\n");
}

SERVER_TEST(bot_command, replays_a_match_that_is_under_way) {
    Table table = table_new(server);
    Match match = match_start(table.robot, table.ada, "'game': 'ultimate'");
    match_play(match, "f7 h2 d4 b3");
    table_start_bot_at(&table, NULL, NULL, FIRST_LEGAL);
    table_play_out(&table, match.id);
    const char *start = "-1 -1\n1\n6 5\n"
                        "1 7\n1\n3 3\n"
                        "2 1\n8\n";
    cr_assert_eq(strncmp(program_input(0), start, strlen(start)), 0, "%s", program_input(0));
    const char *log = table_stop_bot(&table, SIGTERM);
    require(!strstr(log, "will not follow"), "%s", log);
    expect_part(table.bot->out, "begun as x against ada, at ply 4\n");
}

SERVER_TEST(bot_command, plays_on_with_a_program_that_will_not_follow_the_replay) {
    Table table = table_new(server);
    Match match = match_start(table.ada, table.robot, "'game': 'ultimate'");
    match_play(match, "f7 h2 d4");
    table_start_bot_at(&table, NULL, NULL, "echo 2 1");
    expect_json(table_await_ada(&table, match.id), 200, "{'last_move': 'b3'}");
    table_play_out(&table, match.id);
    expect_part(table_stop_bot(&table, SIGTERM),
                "will not follow the moves so far: offered only h2 at ply 1, it played b3");
}

static Match start_with_teammate(const Table *table, const char *order) {
    Client cy = sign_up(table->ada.server, "cy"), dee = sign_up(table->ada.server, "dee");
    Reply *created = match_create(cy, text("'game': 'ultimate', 'side': 'x', 'team_size': 2, "
                                           "'teammates': ['robot'], 'team_order': '%s'",
                                           order));
    Match match = {reply_text(created, "id"), cy, table->ada};
    expect_status(match_act(table->ada, match.id, "join"), 200);
    expect_status(match_act(dee, match.id, "join"), 200);
    process_await_line(table->bot, text("match %s: begun", match.id));
    return match;
}

SERVER_TEST(bot_command, tells_the_program_a_teammates_turn) {
    Table table = table_with_bot(server, FIRST_LEGAL);
    Match match = start_with_teammate(&table, "rotate");
    int version = reply_number(match_play(match, "f7 h2"), "version");
    expect_json(get(table.ada, "/v1/matches/%s?after=%d", match.id, version), 200,
                "{'ply': 3, 'last_move': 'd4'}");
    expect_part(program_input(0), "-1 -1\n1\n6 5\n1 7\n9\n");
    table_stop_bot(&table, SIGTERM);
}

SERVER_TEST(bot_command, starts_afresh_when_a_teammate_was_faster) {
    Table table = table_with_bot(
        server, "until [ -e go ] || ((SECONDS > 100)); do sleep 0.01; done; " FIRST_LEGAL);
    Match match = start_with_teammate(&table, "any");
    while (!strstr(program_input(0), "8 8\n"))
        sleep_ms(5);
    match_play(match, "f7 h2");
    file_write(text("%s/go", scratch_directory()), "");
    expect_json(table_await_ada(&table, match.id), 200, "{'ply': 3, 'last_move': 'd4'}");
    expect_part(program_input(1), "-1 -1\n1\n6 5\n1 7\n9\n");
    table_stop_bot(&table, SIGTERM);
}

SERVER_TEST(bot_command, stops_when_its_token_ends) {
    Table table = table_with_bot(server, FIRST_LEGAL);
    const char *id = table_invite(&table, ROBOT_STARTS);
    Reply *match = table_await_ada(&table, id);
    expect_status(request(table.robot, "DELETE", "/v1/tokens/current", NULL), 204);
    match_move(table.ada, id, reply_text(match, "legal_moves.0"), 1);
    expect_part(expect_exit(table.bot, 1)->err, "the server refuses the token");
    require(kill(program_pid(0), 0) != 0, "the program is left");
}

static void expect_refusal(const char *url, const char *token, const char *command, int status,
                           const char *part) {
    Process *bot = process_start(
        WORDS(morpion_binary, "bot", "--server", url, "--token", token, "--", command),
        WORDS("no_proxy=127.0.0.1"));
    expect_part(expect_exit(bot, status)->err, part);
}

SERVER_TEST(bot_command, refuses_a_bad_token_address_or_command_at_once) {
    const char *url = text("http://%s", server->address), *token = sign_up(server, "robot").token;
    expect_refusal(url, "wrong", "cat", 1, "the token is refused");
    expect_refusal(url, "two\nlines", "cat", 2, "--token");
    expect_refusal(url, token, NULL, 2, "needs -- COMMAND");
    expect_refusal(url, token, "./absent", 2, "cannot run \"./absent\"");
    expect_refusal(url, token, "morpion-absent", 2, "on PATH");
    expect_refusal(text("ftp://%s", server->address), token, "cat", 2, "http or https");
    expect_refusal(text("%s/elsewhere", url), token, "cat", 1, "HTTP 404");
    server_stop(server);
    expect_refusal(url, token, "cat", 1, "cannot use the server");
}
