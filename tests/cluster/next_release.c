/* A release that adds a game or an option changes no table, yet this one must keep off its data. */
#include "tests/cluster/site.h"

static const struct {
    const char *novelty, *settings, *named;
} RELEASES[] = {
    {"game", "'game': 'novel'", "the game novel"},
    {"option", ULTIMATE ", 'options': {'novel': 3}", "the option ultimate.novel from 0 to 9"},
    {"choice", ULTIMATE ", 'options': {'tiebreak': 'novel'}", "ultimate.tiebreak=novel"},
    {"range", "'game': 'tempest', 'options': {'max_plies': 9}", "tempest.max_plies from 9"},
};

static Server *serve_next(const char *db, const char *novelty) {
    return server_adopt(
        process_start(WORDS(NEXT_RELEASE, "serve", "--listen", "127.0.0.1:0", "--db", db),
                      WORDS(text("NOVELTY=%s", novelty))),
        db);
}

static Bytes contents_of(const char *db) {
    if (!strstr(db, "://"))
        return file_read(db);
    const char *dump = ask_sql(db, "SELECT schema_to_xml(current_schema(), true, false, '')");
    return (Bytes){dump, strlen(dump)};
}

static void expect_refused_untouched(const char *db, const char *named) {
    Bytes before = contents_of(db);
    expect_refusal(morpion("serve", "--listen", "127.0.0.1:0", "--db", db), named);
    expect_refusal(morpion("verify", "--db", db), named);
    expect_refusal(morpion("backup", "--db", db, "--to", scratch_path("backup.db")), "newer");
    expect_refusal(morpion("copy", "--db", db, "--to", scratch_path("copy.db")), "newer");
    Bytes after = contents_of(db);
    require(after.size == before.size && memcmp(after.data, before.data, after.size) == 0,
            "%s has been changed", db);
}

PROCESS_TEST(next_release, its_database_is_refused_untouched) {
    for (int i = 0; i < 2 * COUNT_OF(RELEASES); i++) {
        const char *db = i % 2 ? postgres_new_site() : scratch_path("site.db");
        Server *present = server_start((ServerOptions){.db = db});
        Match old = match_of_ada_and_bob(present);
        server_stop(present);

        Server *next = serve_next(db, RELEASES[i / 2].novelty);
        old = match_via(next, old);
        match_play(old, "e5");
        match_start(old.x, old.o, RELEASES[i / 2].settings);
        server_stop(next);
        expect_refused_untouched(db, RELEASES[i / 2].named);
    }
}

PROCESS_TEST(next_release, so_is_one_that_its_crash_left_in_the_log) {
    Server *next = serve_next(scratch_path("site.db"), "game");
    match_start(sign_up(next, "ada"), sign_up(next, "bob"), "'game': 'novel'");
    server_kill(next);
    expect_refused_untouched(next->db, "the game novel");
}

PROCESS_TEST(next_release, looking_at_a_database_leaves_it_to_this_one) {
    Server *server = server_start((ServerOptions){.db = scratch_path("site.db")});
    server_stop(server);
    expect_exit(process_start(WORDS(NEXT_RELEASE, "verify", "--db", server->db), NULL), 0);
    server_restart(server);
}

CLUSTER_TEST(next_release, running_servers_stand_down_when_it_starts) {
    Match old = match_of_ada_and_bob(cluster.a);
    expect_status(get(anonymous(cluster.b), "/v1/export"), 200);
    Server *next = serve_next(cluster.url, "game");
    Match match = match_start(via(next, old.x), via(next, old.o),
                              "'game': 'novel', 'clock': {'per_move_ms': 1000}");
    expect_problem(match_move(old.x, old.id, "e5", 0), 503, "storage_unavailable");
    /* For a moment, its last write still stands as proof of its health. */
    for (long start_ms = now_ms(); get(anonymous(cluster.b), "/healthz")->status == 200;
         sleep_ms(20))
        require(now_ms() - start_ms < PATIENCE_MS, "/healthz does not notice");
    const char *paths[] = {"/v1/export", "/v1/matches", "/healthz", match_path(match.id, "moves")};
    for (int i = 0; i < COUNT_OF(paths); i++)
        expect_problem(get(anonymous(cluster.b), "%s", paths[i]), 503, "storage_unavailable");
    postgres_await(cluster.url, "SELECT reason FROM matches WHERE game = 'novel'", "timeout");
}
