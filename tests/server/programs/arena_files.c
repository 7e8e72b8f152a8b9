/* The arena's --resume, --positions and --site. */
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "tests/server/programs/bot_fixture.h"
#include "tests/support/tables.h"

#define CRASHING ("json:" SCRIPTED " json crashing")

static Reply *lines_of(const char *path) {
    return ndjson_records(file_read(path).data);
}

static Reply *results_of(Process *arena) {
    return ndjson_records(expect_exit(arena, 0)->out);
}

static void expect_content(const char *path, const char *content) {
    require(!strcmp(file_read(path).data, content), "%s has changed", path);
}

/* Keeps so many whole lines, and so many bytes of the next. */
static void cut(const char *path, int lines, int bytes) {
    const char *start = file_read(path).data, *end = start;
    while (lines--)
        end = strchr(end, '\n') + 1;
    cr_assert_eq(truncate(path, end - start + bytes), 0);
}

static void expect_same_games(const char *path, const char *other_path) {
    Reply *games = lines_of(path), *others = lines_of(other_path);
    expect_same(games, others, "items.#");
    const char *const members[] = {"seq", "players", "options", "moves", "result", "values", "run"};
    for (int game = 0; game < reply_number(games, "items.#"); game++)
        for (int i = 0; i < COUNT_OF(members); i++)
            expect_same(games, others, text("items.%d.%s", game, members[i]));
}

static void expect_same_totals(Reply *results, Reply *others) {
    const char *const whole[] = {"games", "distinct_games", "sprt", "losses"},
                      *const each[] = {"score",  "margin", "elo",      "wins",
                                       "losses", "draws",  "forfeits", "moves"};
    for (int i = 0; i < COUNT_OF(whole); i++)
        expect_same(results, others, text("items.0.%s", whole[i]));
    for (int player = 0; player < reply_number(results, "items.0.players.#"); player++)
        for (int i = 0; i < COUNT_OF(each); i++)
            expect_same(results, others, text("items.0.players.%d.%s", player, each[i]));
}

/* Each run keeps its positions beside its games. */
#define arena_into(out, ...)                                                                       \
    results_of(morpion("arena", "--out", out, "--positions", text("%s.positions", out), "--site",  \
                       "site.example", "--json", __VA_ARGS__))

PROCESS_TEST(arena_files, a_resumed_run_is_the_uninterrupted_one_wherever_it_was_cut) {
#define ROUND_ROBIN                                                                                \
    "--game", "tempest", "--options", "max_plies=20", "--games", "4", "--seed", "7", "nodes:60",   \
        "level:2", CRASHING
    const char *whole = scratch_path("whole"), *out = scratch_path("out");
    Reply *wanted = arena_into(whole, ROUND_ROBIN);
    const char *positions = file_read(text("%s.positions", whole)).data;
    expect_same_totals(wanted, arena_into(out, "--resume", ROUND_ROBIN));
    const int cuts[][2] = {{12, 0}, {9, 100}, {8, -1}, {6, 3}, {0, 20}};
    for (int i = 0; i < COUNT_OF(cuts); i++) {
        cut(out, cuts[i][0], cuts[i][1]);
        cut(text("%s.positions", out), 50, 10);
        expect_same_totals(wanted, arena_into(out, "--resume", "--jobs", "2", ROUND_ROBIN));
        expect_same_games(whole, out);
        expect_content(text("%s.positions", out), positions);
    }
}

PROCESS_TEST(arena_files, more_games_extend_a_run_until_its_test_is_decided) {
#define SPRT "--sprt", "0,100", "level:3", "random"
    const char *whole = scratch_path("whole"), *out = scratch_path("out");
    Reply *wanted = expect_json(arena_into(whole, SPRT), 200, "{'items.0.sprt': 'H1'}"),
          *begun = arena_into(out, "--games", "4", SPRT);
    const char *first_four = file_read(out).data;
    Reply *resumed = arena_into(out, "--resume", SPRT);
    expect_same_totals(wanted, expect_same(resumed, wanted, "items.0.llr"));
    expect_same_games(whole, out);
    const char *all = file_read(out).data;
    cr_assert_eq(strncmp(all, first_four, strlen(first_four)), 0);

    file_write(out, text("%s{\"seq\":", all));
    expect_same_totals(wanted, arena_into(out, "--resume", SPRT));
    expect_same_totals(begun, arena_into(out, "--resume", "--games", "4", SPRT));
    expect_content(out, all);
}

PROCESS_TEST(arena_files, a_file_of_another_run_is_refused_and_left_alone) {
    const char *out = scratch_path("out"), *positions = text("%s.positions", out);
    arena_into(out, "--games", "4", "level:1", "random");
    const char *games = file_read(out).data, *earlier = file_read(positions).data;
    const char *const cases[][4] = {
        {"--seed=2", "level:1", games, "another --seed: it has 1, and this run has 2"},
        {"--seed=1", "level:2", games, "other players"},
        {"--game=tempest", "level:1", games, "another --game"},
        {"--options=tiebreak=most_boards", "level:1", games, "other --options"},
        {"--clock=per_move_ms=900", "level:1", games, "another --clock"},
        {"--opening=2", "level:1", games, "another opening"},
        {"--cpu-time", "level:1", games, "another --cpu-time"},
        {"--seed=1", "level:1", strchr(games, '\n') + 1, "line 1 is not game 1"},
        {"--seed=1", "level:1", text("%snotes\n", games), "line 5 is not a game"},
        {"--seed=1", "level:1", "{\"notes\": ", "line 1 is not a game"},
        {"--seed=1", "level:1", "{\"seq\": 1}\n", "has no \"run\""},
        {"--seed=1", "level:1", text_replace(games, "\"],\"result\"", "\",\"e5\"],\"result\""),
         "is damaged"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        file_write(out, cases[i][2]);
        Process *arena = morpion("arena", "--resume", "--out", out, "--positions", positions,
                                 cases[i][0], cases[i][1], "random");
        expect_part(expect_exit(arena, 1)->err, cases[i][3]);
        expect_content(out, cases[i][2]);
        expect_content(positions, earlier);
    }
    expect_part(expect_exit(morpion("arena", "--resume", "random", "random"), 2)->err, "--out");
    expect_exit(morpion("arena", "--out", out, "--positions", out, "random", "random"), 2);
}

PROCESS_TEST(arena_files, a_resumed_run_takes_no_forfeits_from_a_program_that_is_gone) {
    const char *out = scratch_path("out"), *program = scratch_path("program"),
               *player = text("json:. %s", program);
    file_write(program, "exec " SCRIPTED " json crashing");
    arena_into(out, "--games", "2", player, "random");
    const char *games = file_read(out).data;
    file_write(program, "exit 1");
    expect_part(expect_exit(morpion("arena", "--resume", "--out", out, player, "random"), 1)->err,
                "has not made a move");
    expect_content(out, games);

    file_write(text("%s/pids", scratch_directory()), "");
    file_write(program, "echo $$ >>pids; exec sleep 100");
    Process *first = morpion("arena", "--resume", "--out", out, player, "random");
    program_pid(0);
    expect_part(expect_exit(morpion("arena", "--resume", "--out", out, player, "random"), 1)->err,
                "another arena is writing");
    kill(first->pid, SIGINT);
    expect_part(expect_exit(first, 130)->out, "over 2 games");
    expect_content(out, games);
}

SERVER_TEST(arena_files, a_position_is_the_one_before_its_move_and_takes_the_movers_view) {
    const char *out = scratch_path("out");
    arena_into(out, "--games", "2", "--opening", "1", "nodes:2000", "random");
    Reply *games = lines_of(out), *positions = lines_of(text("%s.positions", out));
    expect_json(games, 200, "{'items.0.result.winner': 'x', 'items.1.result.winner': 'o'}");
    int row = 0;
    for (int game = 0; game < 2; game++) {
        const char *moves = "";
        for (int ply = 0; ply < reply_number(games, text("items.%d.moves.#", game)); ply++, row++) {
            const char *move = reply_text(games, text("items.%d.moves.%d", game, ply));
            bool is_winners = ply % 2 == game;
            Reply *replayed =
                post(anonymous(server), "/v1/games/ultimate/replay", "{'moves': [%s]}", moves);
            expect_json(positions, 200,
                        "{'items.%d': {'id': '%d', 'ply': %d, 'game': 'ultimate', 'options': %s, "
                        "'state': %s, 'turn': %s, 'legal_moves': %s, 'player': %s, 'move': '%s', "
                        "'value': %s, 'result': %d, 'reason': 'line'}}",
                        row, game + 1, ply, reply_dump(replayed, "options"),
                        reply_dump(replayed, "state"), reply_dump(replayed, "turn"),
                        reply_dump(replayed, "legal_moves"),
                        !ply         ? "null"
                        : is_winners ? "'nodes:2000'"
                                     : "'random'",
                        move, reply_dump(games, text("items.%d.values.%d", game, ply)), is_winners);
            moves = text("%s%s'%s'", moves, ply ? "," : "", move);
        }
        expect_json(positions, 200, "{'items.%d.value': 1}", row - 1);
    }
    expect_json(positions, 200, "{'items.#': %d}", row);
}

static const char *joined(const Reply *reply, const char *list) {
    const char *items = text_replace(reply_dump(reply, list), "\"", "");
    return text("%.*s", (int)strlen(items) - 2, items + 1);
}

PROCESS_TEST(arena_files, a_link_holds_a_loss_of_the_first_program_with_its_options) {
#define VARIANT "--game", "tempest", "--options", "max_plies=30 effects.veil=blank"
    const char *out = scratch_path("out");
    Reply *results = arena_into(out, VARIANT, "--games", "2", "random", CRASHING),
          *games = lines_of(out);
    const char *link = text("/#/board/tempest?tiles=%s&max_plies=30&effects.veil=blank&moves=%s",
                            joined(games, "items.1.options.tiles"), joined(games, "items.1.moves"));
    expect_json(results, 200,
                "{'items.0.losses.#': 2, 'items.0.losses.1': {'game': 2, 'player': '%s', "
                "'side': 'x', 'link': 'http://site.example%s'}}",
                CRASHING, link);
    Process *plain = morpion("arena", "--resume", "--out", out, "--site", "https://site.example/",
                             VARIANT, "--games", "2", "random", CRASHING);
    expect_part(expect_exit(plain, 0)->out, text("game 2, as x: https://site.example%s\n", link));
    Process *many =
        morpion("arena", "--site", "site.example", "--games", "60", "random", "level:2");
    expect_part(expect_exit(many, 0)->out, " more, which --json lists too\n");
}
