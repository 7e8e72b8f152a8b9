/* Going back to a backup, in each way that people make one. */
#include <stdlib.h>

#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/tables.h"

typedef struct {
    void (*make)(Server *server, const char *backup); /* it leaves the server running */
    void (*restore)(Server *server, const char *backup);
} Way;

static void run(const char *script, const char *db, const char *backup) {
    expect_exit(process_start(WORDS("bash", "-ec", script, "restores", db, backup), NULL), 0);
}

static void by_backup(Server *server, const char *backup) {
    expect_exit(morpion("backup", "--db", server->db, "--to", backup), 0);
}

static void by_morpion_copy(Server *server, const char *backup) {
    expect_exit(morpion("copy", "--db", server->db, "--to", backup), 0);
}

static void while_stopped(Server *server, const char *backup) {
    server_stop(server);
    run("cp -a \"$1\" \"$2\"; cp -a \"$1-mark\" \"$2-mark\"", server->db, backup);
    server_restart(server);
}

static void with_its_log(Server *server, const char *backup) {
    run("cp \"$1\" \"$2\"; cp \"$1-wal\" \"$2-wal\"", server->db, backup);
}

static void over_the_file(Server *server, const char *backup) {
    server_stop(server);
    run("for end in '' -mark -wal; do [ ! -e \"$2$end\" ] || cp -a \"$2$end\" \"$1$end\"; done",
        server->db, backup);
}

static void after_a_crash(Server *server, const char *backup) {
    server_kill(server);
    run("rm \"$1-wal\" \"$1-shm\"; cp \"$2\" \"$1\"", server->db, backup);
}

#define SCHEMA "schema=$(psql -XAtc 'SELECT current_schema()' \"$1\"); "

static void by_pg_dump(Server *server, const char *backup) {
    run(SCHEMA "pg_dump --clean --schema \"$schema\" --file \"$2\" \"$1\"", server->db, backup);
}

static void by_psql(Server *server, const char *backup) {
    server_stop(server);
    run("psql -Xq --set ON_ERROR_STOP=1 --file \"$2\" \"$1\"", server->db, backup);
}

static void finish(Match players, int count) {
    for (int i = 0; i < count; i++)
        expect_status(match_act(players.o,
                                match_start(players.x, players.o, "'game': 'ultimate'").id,
                                "resign"),
                      200);
}

static Reply *records(Client client, const char *query) {
    return ndjson_records(expect_status(get(client, "/v1/export?%s", query), 200)->body.data);
}

static long last_of(const Reply *all, const char *field) {
    return (long)reply_real(all, text("items.%d.%s", reply_number(all, "items.#") - 1, field));
}

static const char *cursor_now(Client client) {
    return reply_text(get(client, "/v1/me/sync"), "next_cursor");
}

static long header_number(Client client, const char *name) {
    return strtol(reply_header(get(client, "/v1/export?changed_after=0"), name), NULL, 10);
}

static void go_back(Server *server, Way way) {
    const char *backup = scratch_path("backup");
    Match match = match_of_ada_and_bob(server);
    Client ada = match.x;
    finish(match, 2);
    Reply *kept = records(ada, "");
    const char *site = reply_header(get(ada, "/v1/export"), "Morpion-Site");
    way.make(server, backup);
    expect_status(match_move(ada, match.id, "e5", 0), 200);
    const char *after_a_move = cursor_now(ada);

    /* Twice, since the second must also avoid the numbers that followed the first. */
    for (int time = 0; time < 2; time++) {
        finish(match, 5);
        expect_status(request(match.o, "PATCH", "/v1/me", "name=robert"), 200);
        Reply *undone = records(ada, "changed_after=0");
        const char *cursor = cursor_now(ada);
        way.restore(server, backup);
        server_restart(server);
        server_await_log(server, "this database is a backup");
        expect_same(records(ada, ""), kept, "");
        expect_header(get(ada, "/v1/export"), "Morpion-Site", site);
        finish(match, 7);

        expect_json(records(ada, text("after_seq=%ld", last_of(undone, "seq"))), 200,
                    "{'items.#': 7}");
        expect_json(records(ada, "changed_after=2"), 200, "{'items.#': 7}");
        expect_problem(get(ada, "/v1/me/sync?cursor=%s", cursor), 409, "site_restored");
        expect_problem(get(ada, "/v1/me/sync?cursor=%s", after_a_move), 409, "site_restored");
        expect_status(get(ada, "/v1/me/sync?cursor=%s", cursor_now(ada)), 200);

        long change = last_of(undone, "change");
        Reply *again = expect_json(records(ada, text("changed_after=%ld", change)), 200,
                                   "{'items.#': 9, 'items.0.players.o': ['bob']}");
        cr_expect_geq(header_number(ada, "Morpion-Restored-After"), change);
        cr_expect_gt(reply_real(again, "items.0.change"),
                     header_number(ada, "Morpion-Restored-After"));
        expect_same(records(ada, "changed_after=0"), again, "");
        expect_json(records(ada, text("changed_after=%ld", last_of(again, "change"))), 200,
                    "{'items': []}");
    }
    server_stop(server);
    expect_named(
        tamper_and_verify(
            server, "UPDATE matches SET seq = seq + 1 WHERE seq = (SELECT max(seq) FROM matches)"),
        "results are missing: 1");
}

#define FILES_ONLY "it copies files"

SERVER_TEST(restores, of_the_usual_backup_give_no_number_twice_and_hide_nothing) {
    go_back(server, on_postgresql() ? (Way){by_pg_dump, by_psql} : (Way){by_backup, after_a_crash});
}

SERVER_TEST(restores, of_a_stopped_folder_are_noticed) {
    only_on_sqlite(FILES_ONLY);
    go_back(server, (Way){while_stopped, over_the_file});
}

SERVER_TEST(restores, of_a_served_file_with_its_log_are_noticed) {
    only_on_sqlite(FILES_ONLY);
    go_back(server, (Way){with_its_log, over_the_file});
}

SERVER_TEST(restores, of_what_morpion_copy_made_are_noticed) {
    only_on_sqlite(FILES_ONLY);
    go_back(server, (Way){by_morpion_copy, over_the_file});
}

SERVER_TEST(restores, leave_a_cursor_from_before_the_backup_working) {
    Way way = on_postgresql() ? (Way){by_pg_dump, by_psql} : (Way){by_backup, over_the_file};
    const char *backup = scratch_path("backup");
    Match match = match_of_ada_and_bob(server);
    const char *cursor = cursor_now(match.x);
    finish(match, 1);
    way.make(server, backup);
    finish(match, 2);
    way.restore(server, backup);
    server_restart(server);
    finish(match, 3);
    expect_json(get(match.x, "/v1/me/sync?cursor=%s", cursor), 200, "{'matches.#': 5}");
}

SERVER_TEST(restores, are_not_suspected_after_a_stop_or_a_crash) {
    Match match = match_of_ada_and_bob(server);
    for (int seq = 1; seq <= 4; seq++) {
        const char *cursor = cursor_now(match.x);
        if (seq % 2)
            server_kill(server);
        if (seq == 3)
            server_verify(server);
        server_restart(server);
        finish(match, 1);
        expect_status(get(match.x, "/v1/me/sync?cursor=%s", cursor), 200);
        cr_expect_eq(last_of(records(match.x, ""), "seq"), seq);
        cr_expect_eq(last_of(records(match.x, ""), "change"), seq);
    }
}

SERVER_TEST(restores, a_file_that_was_only_moved_loses_no_cursor) {
    only_on_sqlite(FILES_ONLY);
    Match match = match_of_ada_and_bob(server);
    finish(match, 2);
    const char *cursor = cursor_now(match.x), *moved = scratch_path("moved.db");
    server_stop(server);
    run("mv \"$1\" \"$2\"", server->db, moved);
    match.x.server = match.o.server = server_start((ServerOptions){moved});
    finish(match, 1);
    expect_json(get(match.x, "/v1/me/sync?cursor=%s", cursor), 200, "{'matches.#': 2}");
    expect_json(records(match.x, "changed_after=2"), 200, "{'items.#': 1}");
}
