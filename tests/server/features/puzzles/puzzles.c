/* Puzzles through the API. tests/rules/puzzle_test.c checks what they claim. */
#include <sys/resource.h>
#include <time.h>

#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"

static Reply *next(const Server *server, const char *query) {
    return expect_status(get(anonymous(server), "/v1/puzzles/next?%s", query), 200);
}

static Reply *daily(const Server *server) {
    return expect_status(get(anonymous(server), "/v1/puzzles/daily?game=ultimate"), 200);
}

/* `moves` are separated by spaces. */
static Reply *attempt(const Server *server, const Reply *puzzle, const char *moves) {
    return post(anonymous(server), text("/v1/puzzles/%s/attempts", reply_text(puzzle, "id")),
                "{'moves': ['%s']}", text_replace(moves, " ", "', '"));
}

static Reply *solution_of(const Server *server, const Reply *puzzle) {
    return expect_status(
        get(anonymous(server), "/v1/puzzles/%s/solution", reply_text(puzzle, "id")), 200);
}

/* The position after the puzzle's moves, and so many of the solution's. */
static Reply *replay(const Server *server, const Reply *puzzle, const Reply *solution, int plies) {
    char *moves = text("%s", reply_dump(puzzle, "moves"));
    *strchr(moves, ']') = '\0';
    for (int ply = 0; ply < plies; ply++)
        moves = text("%s,'%s'", moves, reply_text(solution, text("moves.%d", ply)));
    return expect_status(
        post(anonymous(server), text("/v1/games/%s/replay", reply_text(puzzle, "game")),
             "{'options': %s, 'moves': %s]}", reply_dump(puzzle, "options"), moves),
        200);
}

static void await_work(const Server *server) {
    while (ask_number(server->db, "SELECT count(*) FROM work"))
        sleep_ms(10);
}

static void solve(const Server *server, const Reply *puzzle) {
    Reply *solution = solution_of(server, puzzle), *start = replay(server, puzzle, solution, 0);
    int plies = reply_number(puzzle, "plies");
    expect_json(solution, 200, "{'moves.#': %d}", plies);
    expect_json(replay(server, puzzle, solution, plies), 200, "{'result.winner': '%s'}",
                reply_text(start, "turn"));
    const char *own = reply_text(solution, "moves.0");
    for (int i = 0; i < reply_number(start, "legal_moves.#"); i++) {
        const char *move = reply_text(start, text("legal_moves.%d", i));
        if (strcmp(move, own) != 0)
            expect_json(attempt(server, puzzle, move), 200, "{'status': 'wrong', 'reply': null}");
    }
    for (int ply = 1; ply < plies; ply += 2) {
        expect_json(attempt(server, puzzle, own), 200, "{'status': 'continue', 'reply': '%s'}",
                    reply_text(solution, text("moves.%d", ply)));
        own = text("%s %s", own, reply_text(solution, text("moves.%d", ply + 1)));
    }
    expect_json(attempt(server, puzzle, own), 200, "{'status': 'solved', 'reply': null}");
}

/* So that no day ends unless the test says so. */
static Server *server_at_noon(void) {
    Server *server = server_start_in_shifted_time();
    time_pass(server, DAY_S + 12 * HOUR_S - time(NULL) % DAY_S);
    return server;
}

SERVER_TEST(puzzles, a_new_site_makes_none_until_asked_and_then_has_them_for_both_games) {
    match_play(match_of_ada_and_bob(server), "e5");
    cr_assert_eq(ask_number(server->db, "SELECT count(*) FROM work WHERE kind = 26"), 0);
    cr_assert_eq(ask_number(server->db, "SELECT count(*) FROM puzzles"), 0);
    const char *games[] = {"ultimate", "tempest"};
    for (int i = 0; i < COUNT_OF(games); i++) {
        Reply *puzzle = next(server, text("game=%s", games[i]));
        expect_json(puzzle, 200, "{'game': '%s', 'plies': 3}", games[i]);
        cr_expect_null(reply_find(puzzle, "day"));
        expect_same(get(anonymous(server), "/v1/puzzles/%s", reply_text(puzzle, "id")), puzzle, "");
        solve(server, puzzle);
    }
    await_work(server);
    cr_expect_eq(ask_number(server->db, "SELECT count(*) FROM puzzles"), 4, "one ahead, no more");
    server_verify(server);
}

PROCESS_TEST(puzzles, the_days_is_the_same_all_day_even_if_a_restore_loses_it) {
    Server *server = server_at_noon();
    Reply *today = daily(server);
    expect_mention(expect_status(post(anonymous(server), "/v1/players", "name=ada"), 201),
                   "created_at", text("%sT12:", reply_text(today, "day")));
    solve(server, today);
    server_kill(server);
    run_sql(server->db, "DELETE FROM puzzles");
    run_sql(server->db, "DELETE FROM work");
    server_restart(server);
    expect_same(daily(server), today, "");
    time_pass(server, 11 * HOUR_S);
    expect_same(daily(server), today, "");
    await_work(server);
    const char *made_ahead =
        ask_sql(server->db, "SELECT id FROM puzzles ORDER BY place DESC LIMIT 1");
    time_pass(server, HOUR_S);
    Reply *tomorrow = expect_json(daily(server), 200, "{'id': '%s'}", made_ahead);
    cr_expect_str_gt(reply_text(tomorrow, "day"), reply_text(today, "day"));
    cr_expect_str_neq(reply_dump(tomorrow, "moves"), reply_dump(today, "moves"));
    expect_same(get(anonymous(server), "/v1/puzzles/%s", reply_text(today, "id")), today, "");
}

SERVER_TEST(puzzles, a_run_goes_along_its_shelf_and_round_it_when_it_is_full) {
    const char *ids[4] = {"unknown"};
    for (int i = 1; i < COUNT_OF(ids); i++) {
        ids[i] = reply_text(next(server, text("game=tempest&after=%s", ids[i - 1])), "id");
        for (int earlier = 0; earlier < i; earlier++)
            cr_assert_str_neq(ids[i], ids[earlier]);
        await_work(server);
    }
    expect_json(next(server, text("game=tempest&plies=4&after=%s", ids[1])), 200, "{'id': '%s'}",
                ids[2]);
    run_sql(server->db, text("UPDATE puzzles SET place = 499 WHERE id = '%s'", ids[3]));
    expect_json(next(server, text("game=tempest&after=%s", ids[3])), 200, "{'id': '%s'}", ids[1]);
    run_sql(server->db, text("UPDATE puzzles SET place = 498 WHERE id = '%s'", ids[2]));
    expect_json(next(server, text("game=tempest&after=%s", ids[2])), 200, "{'id': '%s'}", ids[3]);
    await_work(server);
    cr_expect_eq(ask_number(server->db, "SELECT max(place) FROM puzzles"), 499);
}

SERVER_TEST(puzzles, the_nearest_length_stands_in_until_lost_work_is_done_again) {
    sign_up(server, "ada"); /* by its first write, a server has taken back the leases of its past */
    /* As if another server had the first of 9 plies in hand. */
    run_sql(server->db, "INSERT INTO work (kind, subject, stage, leases, due_ms)"
                        " VALUES (26, 900, 0, 1, 9000000000000000)");
    expect_json(next(server, "game=ultimate&plies=50"), 200, "{'plies': 3}");
    server_kill(server);
    run_sql(server->db, "UPDATE work SET due_ms = 0");
    server_restart(server);
    await_work(server);
    cr_assert_eq(ask_number(server->db, "SELECT count(*) FROM puzzles WHERE plies = 9"), 1);
    solve(server, expect_json(next(server, "game=ultimate&plies=50"), 200, "{'plies': 9}"));
}

SERVER_TEST(puzzles, a_bad_request_is_told_what_is_wrong) {
    Client visitor = anonymous(server);
    expect_invalid(get(visitor, "/v1/puzzles/daily"), "game");
    expect_invalid(get(visitor, "/v1/puzzles/next?game=chess"), "game");
    expect_invalid(get(visitor, "/v1/puzzles/next?game=tempest&plies=1"), "plies");
    const char *unknown[] = {"missing", "%27", "%C3%A9", "%FF"};
    for (int i = 0; i < COUNT_OF(unknown); i++) {
        expect_problem(get(visitor, "/v1/puzzles/%s", unknown[i]), 404, "not_found");
        expect_problem(get(visitor, "/v1/puzzles/%s/solution", unknown[i]), 404, "not_found");
        expect_problem(
            post(visitor, text("/v1/puzzles/%s/attempts", unknown[i]), "{'moves': ['a1']}"), 404,
            "not_found");
    }
    Reply *puzzle = next(server, "game=tempest"), *solution = solution_of(server, puzzle);
    const char *first = reply_text(solution, "moves.0"), *last = reply_text(solution, "moves.2");
    Reply *start = replay(server, puzzle, solution, 0);
    const char *wrong = reply_text(start, "legal_moves.0");
    if (strcmp(wrong, first) == 0)
        wrong = reply_text(start, "legal_moves.1");
    Reply *illegal =
        expect_problem(attempt(server, puzzle, text("%s z9", first)), 422, "illegal_move");
    expect_json(expect_mention(illegal, "detail", "Your move 2"), 422, "{'rule': 'notation'}");
    expect_same(illegal, replay(server, puzzle, solution, 2), "legal_moves");
    expect_mention(expect_invalid(attempt(server, puzzle, text("%s %s", wrong, last)), "moves"),
                   "detail", "Move 1 is wrong");
    expect_mention(expect_invalid(attempt(server, puzzle, text("%s %s a1", first, last)), "moves"),
                   "detail", "Move 2 solves");
    expect_invalid(attempt(server, puzzle, "a1 a1 a1 a1 a1 a1"), "moves");
    const char *path = text("/v1/puzzles/%s/attempts", reply_text(puzzle, "id"));
    expect_invalid(post(visitor, path, "{'moves': []}"), "moves");
    expect_invalid(post(visitor, path, "{}"), "moves");
    char *shouted = text(" %s ", first);
    shouted[1] += 'A' - 'a';
    expect_json(post(visitor, path, "{'moves': ['%s']}", shouted), 200, "{'status': 'continue'}");
}

SERVER_TEST(puzzles, verify_finds_one_that_has_been_changed) {
    Reply *puzzle = next(server, "game=tempest");
    const char *id = reply_text(puzzle, "id");
    const char *lines = ask_sql(server->db, "SELECT lines FROM puzzles WHERE place = 0");
    const char *changes[] = {"lines = lines || ' ' || lines", "plies = 99", "lines = 'a1 a1 a1'"};
    for (int i = 0; i < COUNT_OF(changes); i++) {
        run_sql(server->db,
                text("UPDATE puzzles SET plies = 3, lines = '%s' WHERE id = '%s'", lines, id));
        expect_named(tamper_and_verify(
                         server, text("UPDATE puzzles SET %s WHERE id = '%s'", changes[i], id)),
                     id);
    }
    server_restart(server);
    expect_problem(attempt(server, puzzle, "a1"), 500, "internal");
}

SERVER_TEST(puzzles, those_that_are_there_are_given_though_no_more_can_be_stored) {
    only_on_sqlite("it fills the disk under the file");
    const char *first = reply_text(next(server, "game=tempest"), "id");
    await_work(server);
    struct rlimit limit;
    cr_assert_eq(getrlimit(RLIMIT_FSIZE, &limit), 0);
    cr_assert_eq(
        prlimit(server->process->pid, RLIMIT_FSIZE, &(struct rlimit){0, limit.rlim_max}, NULL), 0);
    solve(server, next(server, text("game=tempest&after=%s", first)));
    expect_problem(get(anonymous(server), "/v1/puzzles/daily?game=tempest"), 503,
                   "storage_unavailable");
    server_kill(server);
}

PROCESS_TEST(puzzles, a_site_for_members_makes_none_for_a_stranger) {
    Server *server = server_start((ServerOptions){.flags = {"--members-only"}});
    expect_problem(get(anonymous(server), "/v1/puzzles/daily?game=ultimate"), 401, "unauthorized");
    cr_expect_eq(ask_number(server->db, "SELECT count(*) FROM work"), 0);
}
