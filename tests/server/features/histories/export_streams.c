/* Exports that are far longer than any buffer on their way. */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/tables.h"
#include "tests/support/tournaments.h"

#include <sqlite3.h>
#include <sys/socket.h>
#include <unistd.h>

enum { STORED = 4000, PATIENCE_MS = 30000 };

/* Plays one match and copies it. Leaves the server stopped, with an active match to return. */
static Match store_many_matches(Server *server) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    match_run_script(ada, bob, &ultimate_won_by_x);
    Match active = match_start(ada, bob, "'game': 'ultimate'");
    server_stop(server);
    run_sql(server->db,
            text("CREATE TEMP TABLE copies AS WITH RECURSIVE numbers (n) AS"
                 "  (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < %d)"
                 "  SELECT n, matches.* FROM numbers, matches WHERE seq = 1;"
                 "UPDATE copies SET pk = n + 1, seq = n, id = 'copy' || (n - 1);"
                 "CREATE TEMP TABLE places AS SELECT n, seats.* FROM copies CROSS JOIN seats"
                 "  WHERE match_pk = 1;"
                 "UPDATE places SET match_pk = n + 1;"
                 "ALTER TABLE copies DROP COLUMN n; ALTER TABLE places DROP COLUMN n;"
                 "INSERT INTO matches SELECT * FROM copies; INSERT INTO seats SELECT * FROM places",
                 STORED));
    return active;
}

/* Returns the socket of an export that has begun, and of which nothing has been read. */
static int stalled_export(const Server *server) {
    int connection = raw_connect_narrow(server);
    raw_send(connection, "GET /v1/export HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n");
    char start[1024];
    require(recv(connection, start, sizeof start, MSG_PEEK | MSG_WAITALL) > 0, "no export began");
    return connection;
}

/* The log can start over only if no reader holds on to an older state of the database. */
static void expect_log_can_be_emptied(const Server *server) {
    if (on_postgresql()) {
        postgres_await(server->db,
                       "SELECT count(*) FROM pg_stat_activity WHERE pid <> pg_backend_pid()"
                       " AND application_name = current_schema() AND xact_start IS NOT NULL",
                       "0");
        return;
    }
    sqlite3 *db = NULL;
    require(sqlite3_open(server->db, &db) == SQLITE_OK, "cannot open %s", server->db);
    bool emptied = false;
    for (long start = now_ms(); !emptied && now_ms() - start < PATIENCE_MS; sleep_ms(5)) {
        int frames = -1, moved = 0;
        sqlite3_exec(db, "PRAGMA schema_version", NULL, NULL, NULL);
        int status =
            sqlite3_wal_checkpoint_v2(db, NULL, SQLITE_CHECKPOINT_PASSIVE, &frames, &moved);
        emptied = status == SQLITE_OK && moved == frames;
    }
    sqlite3_close(db);
    require(emptied, "a reader keeps the write-ahead log from being emptied");
}

SERVER_TEST(export_streams, give_each_match_once) {
    Client ada = store_many_matches(server).x;
    server_restart(server);
    Reply *lines = expect_status(get(ada, "/v1/export?player=ada"), 200);
    Reply *records = expect_json(ndjson_records(lines->body.data), 200, "{'items.#': %d}", STORED);
    for (int i = 0; i < STORED; i++)
        require(reply_number(records, text("items.%d.seq", i)) == i + 1, "record %d is wrong", i);
    Reply *csv = expect_status(get(ada, "/v1/export?format=csv&after_seq=3000"), 200);
    expect_json(csv_records(csv->body.data, ','), 200, "{'items.#': %d}", STORED - 3000);
    Reply *none = expect_status(get(ada, "/v1/export?game=tempest"), 200);
    expect_json(ndjson_records(none->body.data), 200, "{'items': []}");
}

PROCESS_TEST(export_streams, a_reader_that_stops_holds_up_neither_moves_nor_the_log) {
    /* With one thread, the export and the moves share it. */
    Server *server = server_start((ServerOptions){.flags = {"--threads", "1"}});
    Match active = store_many_matches(server);
    server_restart(server);
    int connection = stalled_export(server);
    match_play(active, "e5 d4 a1");
    expect_log_can_be_emptied(server);
    Received body = expect_status(raw_read_reply(connection), 200)->body;
    require(strstr(body.data, text("copy%d", STORED - 1)) &&
                strcmp(body.data + body.size - strlen("\r\n0\r\n\r\n"), "\r\n0\r\n\r\n") == 0,
            "the export did not go on to its end");
}

SERVER_TEST(export_streams, a_reader_may_hang_up_and_a_stop_cuts_the_others) {
    Match active = store_many_matches(server);
    server_restart(server);
    close(stalled_export(server));
    int connection = stalled_export(server);
    match_play(active, "e5");
    server_stop(server);
    require(!strstr(raw_read_reply(connection)->body.data, "\r\n0\r\n\r\n"),
            "half an export passes for a whole one");
}

SERVER_TEST(export_streams, a_damaged_match_cuts_the_stream) {
    Client ada = store_many_matches(server).x;
    run_sql(server->db, "UPDATE matches SET game = 'chess' WHERE seq = 3000");
    server_restart(server);
    const char *formats[] = {"ndjson", "csv"};
    for (int i = 0; i < COUNT_OF(formats); i++) {
        Reply *cut = get(ada, "/v1/export?format=%s", formats[i]);
        require(cut->status == 200 && cut->error, "it was not cut:\n%s", reply_describe(cut));
        expect_status(get(ada, "/v1/export?format=%s&after_seq=3000", formats[i]), 200);
    }
}

/* Each holds 256 KiB of a budget of 128 MiB. Their minute of silence cannot have passed. */
SERVER_TEST(export_streams, those_who_stop_reading_make_room_once_the_budget_is_tight) {
    enum { STALLED = 300, HALF_OF_BUDGET = 64 << 20 };
    store_many_matches(server);
    server_restart(server);
    long start_ms = now_ms();
    stalled_export(server);
    cr_assert_eq(server_metric(server, "morpion_unsent_bytes"), 256 << 10);
    for (int i = 1; i < STALLED; i++)
        stalled_export(server);
    for (; server_metric(server, "morpion_unsent_bytes") > HALF_OF_BUDGET; sleep_ms(20))
        require(now_ms() - start_ms < 55000, "nobody was cut off");
}

SERVER_TEST(export_streams, a_filter_that_few_pass_gives_them_all_in_order) {
    Match active = store_many_matches(server);
    server_restart(server);
    Client eve = sign_up(server, "eve");
    Match last = match_start(eve, active.o, "'game': 'tempest', 'rated': true");
    Tournament cup = tournament_start(server, 2, "'game': 'tempest'");
    Match first = match_run_script(eve, active.x, &tempest_won_by_o_at_limit),
          prize = tournament_win(cup, 1);
    const char *since = reply_text(match_show(first), "finished_at");
    match_act(eve, last.id, "resign");
    const char *cases[][2] = {
        {"player=eve", text("%s %s ", first.id, last.id)},
        {text("player=eve&after_seq=%d", STORED + 1), text("%s ", last.id)},
        {"player=eve&rated=false&after_seq=5", text("%s ", first.id)},
        {text("tournament=%s", cup.id), text("%s ", prize.id)},
        {"game=tempest", text("%s %s %s ", first.id, prize.id, last.id)},
        {"player=bob&rated=true", text("%s ", last.id)},
        {text("since=%s", since), text("%s %s %s ", first.id, prize.id, last.id)},
        {"player=nobody", ""},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Reply *records =
            ndjson_records(expect_status(get(eve, "/v1/export?%s", cases[i][0]), 200)->body.data);
        const char *ids = "";
        for (int item = 0; item < reply_number(records, "items.#"); item++)
            ids = text("%s%s ", ids, reply_text(records, text("items.%d.id", item)));
        cr_assert_str_eq(ids, cases[i][1], "%s gives %s", cases[i][0], ids);
    }
}

SERVER_TEST(export_streams, the_end_of_its_token_cuts_one_that_is_under_way) {
    Client ada = store_many_matches(server).x;
    server_restart(server);
    int connection = raw_connect_narrow(server);
    raw_send(connection, text("GET /v1/export HTTP/1.1\r\nHost: test\r\nConnection: close\r\n"
                              "Authorization: Bearer %s\r\n\r\n",
                              ada.token));
    char start[1024];
    require(recv(connection, start, sizeof start, MSG_PEEK | MSG_WAITALL) > 0, "no export began");
    expect_status(request(ada, "DELETE", "/v1/tokens/current", NULL), 204);
    const char *body = expect_status(raw_read_reply(connection), 200)->body.data;
    require(!strstr(body, "copy2000") && !strstr(body, "\r\n0\r\n\r\n"), "the export went on");
}
