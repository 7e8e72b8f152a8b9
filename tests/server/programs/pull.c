/* What `morpion pull` puts in a copy. */
#include "tests/server/programs/pull_fixture.h"

#define ADMIN_TOKEN "the-admin-token"

static void correct(Tournament cup, Match match, const char *winner) {
    expect_status(post(cup.organiser, match_path(match.id, "correct"),
                       "{'winner': %s, 'note': '\\'id\\':\\'x\\',\\'change\\':1'}", winner),
                  200);
}

PULL_TEST(pull, follows_results_renames_and_removals) {
    expect_pulled(pull(server, file), "0 new, 0 changed, 0 undone; it holds 0 matches");
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob"), cy = sign_up(server, "cy");
    short_matches(ada, bob, 2);
    short_matches(bob, cy, 1);
    Process *first = expect_pulled(pull(server, file), "3 new, 0 changed, 0 undone; it holds 3");
    cr_assert_str_empty(first->err);
    expect_fresh(server, file, "");
    expect_pulled(pull(server, file), "0 new, 0 changed, 0 undone; it holds 3");
    short_matches(ada, cy, 1);
    rename_player(ada, "Zoé");
    expect_pulled(pull(server, file), "1 new, 2 changed, 0 undone; it holds 4");
    expect_fresh(server, file, "");
    expect_status(request(cy, "DELETE", "/v1/me", NULL), 204);
    expect_pulled(pull(server, file), "0 new, 2 changed, 0 undone; it holds 4");
    expect_fresh(server, file, "");
    cr_assert_null(strstr(copy_records(file), "\"cy\""));
}

PULL_TEST(pull, follows_a_correction) {
    Tournament cup = tournament_start(server, 2, "");
    Match match = tournament_win(cup, 1);
    expect_pulled(pull(server, file, "--tournament", cup.id), "1 new");
    correct(cup, match, "null");
    expect_pulled(pull(server, file, "--tournament", cup.id), "0 new, 1 changed");
    expect_fresh(server, file, "");
    expect_json(ndjson_records(copy_records(file)), 200, "{'items.0.final_winner': null}");
    if (is_sqlite_copy(file))
        cr_assert_str_eq(ask_sql(file,
                                 "SELECT final_winner IS NULL, winner IS NULL, outcome, round,"
                                 " correction_note FROM matches JOIN seats USING (seq)"
                                 " WHERE player = 'p1'"),
                         "1|0|drawn|1|\"id\":\"x\",\"change\":1");
}

PULL_TEST(pull, follows_an_annulment_into_a_copy_of_the_first_format) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Client judy = sign_up(server, "judy");
    run_sql(server->db, "UPDATE players SET moderator = 1 WHERE name = 'judy'");
    short_matches(ada, bob, 3);
    Reply *listed = get(ada, "/v1/matches");
    for (int i = 0; i < 2; i++) {
        const char *id = reply_text(listed, text("items.%d.id", i));
        expect_status(post(judy, match_path(id, "annul"), "note=Helped"), 200);
        expect_pulled(pull(server, file), i ? "0 new, 1 changed" : "3 new");
        if (i == 0 && is_sqlite_copy(file)) /* as an older program would have left it */
            run_sql(file, "ALTER TABLE matches DROP COLUMN annulled_at;"
                          "ALTER TABLE matches DROP COLUMN annulment_note;"
                          "UPDATE seats SET outcome = 'drawn' WHERE outcome = 'annulled';"
                          "PRAGMA user_version = 1");
    }
    expect_fresh(server, file, "");
    if (is_sqlite_copy(file))
        cr_assert_str_eq(ask_sql(file, "SELECT outcome, count(*), count(annulled_at),"
                                       " count(annulment_note), count(final_winner)"
                                       " FROM matches JOIN seats USING (seq) GROUP BY 1"),
                         "annulled|4|4|4|0\nlost|1|0|0|1\nwon|1|0|0|1");
}

SERVER_TEST(pull, lays_out_teams_and_moves_in_tables) {
    Reply *created =
        match_create(entrant(server, 1), "'game': 'ultimate', 'side': 'x', "
                                         "'team_size': 2, 'clock': {'per_move_ms': 99000}");
    Match match = {reply_text(created, "id"), entrant(server, 1), entrant(server, 3)};
    for (int number = 2; number <= 4; number++)
        expect_status(post(entrant(server, number), match_path(match.id, "join"), "side=%s",
                           number == 2 ? "x" : "o"),
                      200);
    match_play(match, "e5 d4");
    Reply *ended = expect_status(match_act(match.x, match.id, "resign"), 200);
    const char *file = scratch_path("copy.sqlite3");
    expect_pulled(pull(server, file), "1 new");
    cr_assert_str_eq(ask_sql(file,
                             "SELECT id, game, x, o, final_winner, reason, plies, rated,"
                             " finished_at, json_extract(clock, '$.per_move_ms') FROM matches"),
                     text("%s|ultimate|p1+p2|p3+p4|o|resignation|2|0|%s|99000", match.id,
                          reply_text(ended, "finished_at")));
    cr_assert_str_eq(ask_sql(file, "SELECT player, side, place, outcome FROM seats ORDER BY 1"),
                     "p1|x|0|lost\np2|x|1|lost\np3|o|0|won\np4|o|1|won");
    cr_assert_str_eq(ask_sql(file, "SELECT player_id FROM seats WHERE player = 'p4'"),
                     reply_text(ended, "player_ids.o.1"));
    Reply *moves = get(match.x, "%s", match_path(match.id, "moves"));
    cr_assert_str_eq(ask_sql(file, "SELECT match_id, ply, side, move, think_ms FROM moves"),
                     text("%s|0|x|e5|%d\n%s|1|o|d4|%d", match.id,
                          reply_number(moves, "items.0.think_ms"), match.id,
                          reply_number(moves, "items.1.think_ms")));
}

PULL_TEST(pull, keeps_to_its_filters_however_they_are_spelt) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    short_matches(ada, bob, 2);
    match_run_script(ada, bob, &tempest_won_on_points);
    expect_pulled(pull(server, file, "--game", "tempest", "--rated", "false", "--since",
                       "2020-01-01", "--until", "2999-01-01"),
                  "1 new");
    expect_fresh(server, file, "&game=tempest");
    expect_pulled(pull(server, file, "--until", "2999-01-01T02:00+02:00", "--rated", "FALSE",
                       "--since", "2020-01-01T00:00:00Z", "--game", "Tempest"),
                  "0 new");
    expect_refused(server, file, "other filters (game=tempest&rated=false&since=2020-01-01");
}

PULL_TEST(pull, follows_a_person_and_not_a_name) {
    Client zoe = sign_up(server, "Zoé Roy"), bob = sign_up(server, "bob");
    const char *only_her = text("&player_id=%s", reply_text(get(zoe, "/v1/me"), "id"));
    short_matches(zoe, bob, 1);
    expect_pulled(pull(server, file, "--player", "zoé roy"), "1 new");
    rename_player(zoe, "zed");
    short_matches(sign_up(server, "Zoé Roy"), bob, 3);
    short_matches(zoe, bob, 1);
    Process *process = expect_pulled(pull(server, file, "--player", "zoé roy"), "1 new, 1 changed");
    cr_assert_not_null(strstr(process->err, "still follows the player who used to be called"));
    expect_failed(pull(server, file, "--player", "bob"), "other filters (player=Zoé Roy)");
    expect_pulled(pull(server, file, "--player", "zed"), "0 new, 0 changed");
    expect_status(request(zoe, "DELETE", "/v1/me", NULL), 204);
    expect_pulled(pull(server, file, "--player", "zed"), "0 new, 2 changed, 0 undone; it holds 2");
    expect_fresh(server, file, only_her);
    expect_invalid(get(bob, "/v1/export?player=bob%s", only_her), "player_id");
    cr_assert_str_empty(get(bob, "/v1/export?player_id=nobody")->body.data);
}

PULL_TEST(pull, sets_aside_what_a_restore_undid) {
    Tournament cup = tournament_start(server, 2, "");
    Match corrected = tournament_win(cup, 1);
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    short_matches(ada, bob, 2);
    Match replayed = match_start(ada, bob, "'game': 'ultimate'");
    const char *backup = back_up(server);
    expect_status(match_act(ada, replayed.id, "resign"), 200);
    Match lost = short_matches(ada, bob, 1);
    correct(cup, corrected, "null");
    expect_pulled(pull(server, file), "5 new");
    const char *before = copy_records(file);

    ada.server = bob.server = server = restore(server, backup);
    expect_status(match_act(bob, replayed.id, "resign"), 200);
    short_matches(ada, bob, 1);
    Process *process = expect_pulled(pull(server, file), "1 new, 2 changed, 3 undone; it holds 5");
    cr_assert_not_null(strstr(process->err, "set aside in"));
    expect_fresh(server, file, "");
    const char *undone = copy_undone(file);
    expect_json(ndjson_records(undone), 200, "{'items.#': 3}");
    cr_assert(strstr(undone, lost.id) && strstr(undone, replayed.id) &&
              strstr(undone, corrected.id));
    for (char *rest = text("%s", undone), *line; (line = strsep(&rest, "\n"));)
        cr_assert_not_null(strstr(before, line));
    expect_pulled(pull(server, file), "0 new, 0 changed, 0 undone");
    cr_assert_str_eq(copy_undone(file), undone);
}

PULL_TEST(pull, keeps_what_each_of_two_restores_undid) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    const char *backups[] = {back_up(server), back_up(server)};
    for (int i = 0; i < COUNT_OF(backups); i++) {
        short_matches(ada, bob, 2);
        expect_pulled(pull(server, file), "2 new");
        ada.server = bob.server = server = restore(server, backups[i]);
        expect_pulled(pull(server, file), "0 new, 0 changed, 2 undone; it holds 0");
    }
    expect_json(ndjson_records(copy_undone(file)), 200, "{'items.#': 4}");
}

PULL_TEST(pull, notices_files_that_were_put_back_behind_the_site) {
    only_on_sqlite("it copies the database's file");
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    short_matches(ada, bob, 1);
    server_stop(server);
    on_file(server->db, "cp \"$1\" snapshot");
    server_restart(server);
    short_matches(ada, bob, 3);
    expect_pulled(pull(server, file), "4 new");
    server_stop(server);
    on_file(server->db, "cp snapshot \"$1\"");
    server_restart(server);
    short_matches(ada, bob, 1);
    expect_pulled(pull(server, file), "1 new, 0 changed, 3 undone; it holds 2");
    expect_fresh(server, file, "");
}

PROCESS_TEST(pull, takes_a_token_and_does_not_store_it) {
    Server *server =
        server_start((ServerOptions){.flags = {"--admin-token", ADMIN_TOKEN, "--members-only"}});
    Client admin = with_token(anonymous(server), ADMIN_TOKEN);
    const char *token = reply_text(post(admin, "/v1/players", "name=ada"), "token");
    for (const char *const *name = WORDS("copy.db", "copy.ndjson"); *name; name++) {
        const char *file = scratch_path(*name);
        expect_failed(pull(server, file), "give --token");
        expect_failed(pull(server, file, "--token", "wrong"), "HTTP 401");
        cr_assert_not(file_exists(file));
        expect_pulled(pull(server, file, "--token", token, "--player", "ada"), "0 new");
        on_file(file, text("! grep -qaF -e '%s' \"$1\"*", token));
    }
}

SERVER_TEST(pull, refuses_a_mistake_at_once_and_makes_no_file) {
    const char *file = scratch_path("copy.db");
    const char *mistakes[][2] = {{"--game", "chess"},     {"--rated", "maybe"},
                                 {"--since", "today"},    {"--format", "csv"},
                                 {"--tournament", "a&b"}, {"--token", "a b"},
                                 {"--patience-s", "0"},   {"--server", "ftp://127.0.0.1"}};
    for (int i = 0; i < COUNT_OF(mistakes); i++) {
        Process *process = expect_exit(pull(server, file, mistakes[i][0], mistakes[i][1]), 2);
        cr_assert_not_null(strstr(process->err, mistakes[i][0]), "%s", process->err);
    }
    expect_failed(pull(server, file, "--player", "nobody"), "no player \"nobody\"");
    expect_failed(pull(server, file, "--tournament", "nothing"), "no tournament");
    expect_failed(pull(server, scratch_path("copy.csv")), "NDJSON or SQLite");
    server_stop(server);
    expect_failed(pull(server, file), "cannot reach the server");
    cr_assert_not(file_exists(file));
}

SERVER_TEST(pull, shows_a_terminal_one_line_of_progress) {
    short_matches(sign_up(server, "ada"), sign_up(server, "bob"), 2);
    Process *terminal =
        process_start(WORDS("python3", "-c", "import pty, sys; pty.spawn(sys.argv[1:])",
                            morpion_binary, "pull", "--server", server->address, "--to", "copy"),
                      NULL);
    const char *shown = expect_pulled(terminal, "\r\033[Kcopy: 2 new")->out;
    cr_assert_not_null(strstr(shown, "\r\033[Kpulling: 1 records"), "%s", shown);
}
