/* What the commands make of the PostgreSQL that they are given. */
#include "tests/cluster/cluster.h"

static Process *serve(const char *url) {
    return morpion("serve", "--listen", "127.0.0.1:0", "--no-rate-limit", "--db", url);
}

static void expect_refused_untouched(const char *url, const char *reason) {
    const char *dump = "SELECT schema_to_xml(current_schema(), true, false, '')";
    const char *before = ask_sql(url, dump), *file = scratch_path("site.db");
    server_stop(server_start((ServerOptions){.db = file}));
    expect_refusal(serve(url), reason);
    expect_refusal(morpion("verify", "--db", url), reason);
    expect_refusal(morpion("copy", "--db", file, "--to", url), reason);
    expect_refusal(morpion("copy", "--db", url, "--to", file), reason);
    require(strcmp(ask_sql(url, dump), before) == 0, "the database has been changed");
}

PROCESS_TEST(starting, several_servers_at_once_make_one_site_of_an_empty_database) {
    enum { SERVERS = 5 };
    const char *url = postgres_new_site();
    Process *processes[SERVERS];
    for (int i = 0; i < SERVERS; i++)
        processes[i] = serve(url);
    Client ada = sign_up(server_adopt(processes[0], url), "ada");
    for (int i = 1; i < SERVERS; i++)
        expect_json(get(via(server_adopt(processes[i], url), ada), "/v1/me"), 200,
                    "{'name': 'ada'}");
    expect_exit(morpion("verify", "--db", url), 0);
}

PROCESS_TEST(starting, a_newer_format_is_refused_untouched) {
    Server *server = server_start((ServerOptions){.db = postgres_new_site()});
    sign_up(server, "ada");
    server_stop(server);
    run_sql(server->db, "INSERT INTO morpion_format VALUES (9999)");
    expect_refused_untouched(server->db, "newer");
}

PROCESS_TEST(starting, another_programs_database_is_refused_untouched) {
    const char *url = postgres_new_site();
    run_sql(url, "CREATE TABLE recipes (name TEXT); INSERT INTO recipes VALUES ('soup')");
    expect_refused_untouched(url, "not a Morpion database");
}

PROCESS_TEST(starting, a_database_that_cannot_hold_every_name_is_refused) {
    const char *site = postgres_new_site(), *name = ask_sql(site, "SELECT current_schema()");
    run_sql(site, text("CREATE DATABASE %s TEMPLATE template0 ENCODING 'LATIN1'", name));
    expect_refusal(serve(text("%.*s/%s", (int)(strrchr(site, '/') - site), site, name)), "UTF8");
}

PROCESS_TEST(starting, verify_does_not_create_a_site) {
    const char *url = postgres_new_site();
    expect_refusal(morpion("verify", "--db", url), "not a Morpion database");
    cr_assert_eq(
        ask_number(url, "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema()"), 0);
}

PROCESS_TEST(starting, a_role_that_only_owns_its_schema_is_enough) {
    const char *url = postgres_new_site(), *name = ask_sql(url, "SELECT current_schema()");
    run_sql(url, text("CREATE ROLE %s LOGIN PASSWORD 'p@ss/word'; ALTER SCHEMA %s OWNER TO %s",
                      name, name, name));
    Server *server = server_start(
        (ServerOptions){.db = text("postgres://%s:p%%40ss%%2Fword%s", name, strchr(url, '@'))});
    match_play(match_of_ada_and_bob(server), "e5");
    server_verify(server);
}

CLUSTER_TEST(starting, a_running_server_stands_down_once_a_newer_one_has_upgraded) {
    Match match = match_of_ada_and_bob(cluster.a);
    postgres_unlock(postgres_lock(cluster.url), "INSERT INTO morpion_format VALUES (9999)");
    expect_problem(match_move(match.x, match.id, "e5", 0), 503, "storage_unavailable");
    expect_status(get(anonymous(cluster.a), "/healthz"), 503);
    cr_assert_str_eq(ask_sql(cluster.url, "SELECT version FROM matches"), "2");
}

PROCESS_TEST(starting, no_message_shows_a_password) {
    const char *site = postgres_new_site(), *place = strchr(site, '@') + 1;
    const char *address = text("%.*s", (int)strcspn(place, "/"), place);
    /* However libpq splits one of these, the host is this test's PostgreSQL or a bad port. */
    const char *urls[] = {
        text("postgresql://morpion:hunter2@%s", place),
        text("postgresql://morpion@%s&password=hunter2", place),
        text("postgresql://morpion:hunter2%%zz@%s", place),
        text("postgresql://morpion:hunter2@%s&colour=red", place),
        text("postgresql://morpion:x@%s/hunter2@%s", address, place),
        text("postgresql://127.0.0.1:hunter2/x@%s", place),
        "postgresql://127.0.0.1?password=x@127.0.0.1:hunter2",
        text("postgresq://morpion:hunter2@%s", place),
    };
    const char *file = scratch_path("site.db");
    server_stop(server_start((ServerOptions){.db = file}));
    for (int i = 0; i < COUNT_OF(urls); i++) {
        Process *runs[] = {serve(urls[i]),
                           morpion("verify", "--db", urls[i]),
                           morpion("verify", text("--bd=%s", urls[i])),
                           morpion("copy", urls[i]),
                           morpion(urls[i]),
                           morpion("backup", "--db", file, "--to", urls[i]),
                           morpion("backup", "--db", urls[i], "--to", scratch_path("backup.db")),
                           morpion("copy", "--db", urls[i], "--to", scratch_path("copy.db"))};
        for (int run = 0; run < COUNT_OF(runs); run++) {
            Process *done = process_wait(runs[run]);
            require(done->status > 0 && *done->err && !strstr(done->err, "hunter2") &&
                        !strstr(done->out, "hunter2"),
                    "`%s` ended with %d:\n%s%s", done->command, done->status, done->out, done->err);
        }
    }
}
