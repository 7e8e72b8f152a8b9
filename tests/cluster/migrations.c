/* The two kinds of database have the same shape, and either upgrades with its data. */
#include "tests/cluster/site.h"

#include <glob.h>

static void free_glob(void *found) {
    globfree(found);
}

static const glob_t *migrations_of(const char *kind) {
    glob_t *found = scope_alloc(sizeof *found);
    require(glob(text(SOURCE_DIR "/db/migrations/%s/*.sql", kind), 0, NULL, found) == 0,
            "no migrations for %s", kind);
    scope_defer(free_glob, found);
    return found;
}

static const char *new_site(const char *db) {
    server_stop(server_start((ServerOptions){.db = db}));
    return db;
}

PROCESS_TEST(migrations, both_kinds_have_the_same_tables_columns_and_indexes) {
    const char *file = new_site(scratch_path("site.db")), *url = new_site(postgres_new_site());
    cr_assert_eq(migrations_of("sqlite")->gl_pathc, migrations_of("postgresql")->gl_pathc);
    cr_assert_str_eq(tables_of(file), tables_of(url));
    for (char *rest = text("%s", tables_of(file)); rest;) {
        const char *table = strsep(&rest, "\n");
        cr_assert_str_eq(columns_of(file, table), columns_of(url, table));
        cr_assert_str_eq(
            ask_sql(file, text("SELECT type FROM pragma_table_info('%s')", table)),
            ask_sql(url, text("SELECT CASE data_type WHEN 'bigint' THEN 'INTEGER' WHEN 'text' THEN"
                              " 'TEXT' WHEN 'double precision' THEN 'REAL'"
                              " WHEN 'bytea' THEN 'BLOB' END"
                              " FROM information_schema.columns WHERE table_name = '%s'"
                              " AND table_schema = current_schema() ORDER BY ordinal_position",
                              table)));
    }
    cr_assert_str_eq(
        ask_sql(file,
                "SELECT name FROM sqlite_schema WHERE type = 'index' AND sql <> '' ORDER BY 1"),
        ask_sql(url, "SELECT indexname FROM pg_indexes WHERE schemaname = current_schema()"
                     " AND indexname NOT LIKE '%key' ORDER BY 1"));
}

/* What a release of the first format would have stored of the same play. It had no computer. */
static void fill_first_format(const char *old, const char *present) {
    const char *tables[] = {"players", "tokens", "matches", "seats", "scores", "rivalries"};
    for (int i = 0; i < COUNT_OF(tables); i++) {
        const char *columns = columns_of(old, tables[i]);
        const char *select = text("SELECT '(' || quote(%s) || ')' FROM %s %s",
                                  text_replace(columns, ",", ") || ',' || quote("), tables[i],
                                  i == 0 ? "WHERE computer_level = 0" : "");
        run_sql(old, text("INSERT INTO %s (%s) VALUES %s", tables[i], columns,
                          text_replace(ask_sql(present, select), "\n", ",")));
    }
}

/* An upgrade adds up the teams' results, and `verify` checks the sums. */
static void finish_team_matches(const Server *server, Match pair) {
    Client others[] = {pair.o, sign_up(server, "cy"), sign_up(server, "di")};
    for (int round = 0; round < 3; round++) {
        const char *id = reply_text(match_create(pair.x, ULTIMATE ", 'team_size': 2"), "id");
        for (int i = 0; i < COUNT_OF(others); i++)
            expect_status(match_act(others[i], id, "join"), 200);
        for (int i = 0; round == 2 && i < COUNT_OF(others); i++)
            post(others[i], match_path(id, "draw"), "{'action': 'offer'}");
        if (round < 2)
            match_act(others[round], id, "resign");
        expect_json(get(pair.x, "/v1/matches/%s", id), 200, "{'status': 'finished'}");
    }
}

/* Puts data in at format 1, runs the SQL up to each of the first nine formats, and lets the server
 * do the rest. */
static void upgrade_from_each_format(const char *kind) {
    Server *present = server_start((ServerOptions){.db = scratch_path("site.db")});
    Match live = match_of_ada_and_bob(present);
    match_play(live, "e5");
    match_run_script(live.x, live.o, &tempest_won_by_o_at_limit);
    finish_team_matches(present, live);
    const char *history = get(live.x, "/v1/export")->body.data;
    server_stop(present);

    const glob_t *steps = migrations_of(kind);
    for (size_t format = 1; format <= steps->gl_pathc; format++) {
        const char *old = first_format_database(kind);
        fill_first_format(old, present->db);
        for (size_t step = 1; step < format; step++)
            run_sql(old, file_read(steps->gl_pathv[step]).data);
        stamp_format(old, (int)format);
        expect_refusal(morpion("verify", "--db", old), "older format");
        Server *server = server_start((ServerOptions){.db = old});
        Match match = match_via(server, live);
        cr_assert_str_eq(get(match.x, "/v1/export")->body.data, history);
        match_play(match, "d4");
        expect_status(match_create(match.x, ULTIMATE ", 'computer': 1"), 201);
        expect_status(tournament_create(match.o, ""), 201);
        server_verify(server);
    }
}

PROCESS_TEST(migrations, sqlite_upgrades_from_each_format_with_its_data) {
    upgrade_from_each_format("sqlite");
}

PROCESS_TEST(migrations, postgresql_upgrades_from_each_format_with_its_data) {
    upgrade_from_each_format("postgresql");
}

static const char *released_site(const char *name) {
    const char *db = scratch_path(name);
    expect_exit(
        process_start(WORDS("cp", SOURCE_DIR "/tests/released/be16dd0/site.sqlite", db), NULL), 0);
    return db;
}

/* The release of format 9 worked out the ratings' pasts in slices, after its migration. */
PROCESS_TEST(migrations, ratings_that_were_left_half_worked_out_are_finished) {
    const char *whole = new_site(released_site("whole.db")), *half = released_site("half.db");
    const glob_t *steps = migrations_of("sqlite");
    for (size_t step = (size_t)ask_number(half, "PRAGMA user_version"); step < steps->gl_pathc;
         step++)
        run_sql(half, file_read(steps->gl_pathv[step]).data);
    long done = ask_number(whole, "SELECT min(seq) FROM rating_points");
    cr_assert_gt(ask_number(whole, "SELECT max(seq) FROM rating_points"), done);
    run_sql(half,
            text("ATTACH '%s' AS whole; PRAGMA user_version = 9;"
                 "UPDATE work SET stage = %ld WHERE kind = 8;"
                 "INSERT INTO rating_points SELECT * FROM whole.rating_points WHERE seq = %ld;"
                 "UPDATE matches SET (rating_rule, x_rating_change, o_rating_change) ="
                 " (SELECT rating_rule, x_rating_change, o_rating_change FROM whole.matches w"
                 " WHERE w.pk = matches.pk) WHERE seq = %ld",
                 whole, done, done, done));
    cr_assert_eq(ask_number(half, "SELECT stage FROM work WHERE kind = 8"), done);

    expect_exit(morpion("verify", "--db", new_site(half)), 0);
    cr_assert_eq(ask_number(half, "SELECT count(*) FROM work WHERE kind = 8"), 0);
    cr_assert_eq(ask_number(half, "SELECT count(*) FROM ratings WHERE rated_at = 0"), 0);
    const char *points = text("SELECT * FROM rating_points WHERE seq <= %ld",
                              ask_number(released_site("old.db"), "SELECT max(seq) FROM matches"));
    cr_assert_str_eq(ask_sql(half, points), ask_sql(whole, points));
}

PROCESS_TEST(migrations, each_number_after_the_ninth_has_one_file) {
    const glob_t *once = migrations_of(".");
    for (size_t i = 0; i < once->gl_pathc; i++)
        require(strstr(once->gl_pathv[i], text("/./%03zu_", 10 + i)), "%s should be number %zu",
                once->gl_pathv[i], 10 + i);
}
