#include "tests/cluster/site.h"

#include "tests/support/database.h"
#include "tests/support/hosts.h"

static void add_contest(const Server *server, Client teacher) {
    Reply *made = tournament_create(
        teacher, text("'format': 'ladder', 'ends_at': '%s', 'openings': [['e5']]", date_in(DAY_S)));
    Tournament ladder = {reply_text(made, "id"), teacher};
    const char *const steps[][2] = {{"roster", "'rows': ['Li'], 'public_names': true"},
                                    {"withdraw", "'player': 'Li', 'disqualify': true"},
                                    {"join", "'computer': 1"},
                                    {"join", "'computer': 2"},
                                    {"start", ""}};
    for (int i = 0; i < COUNT_OF(steps); i++)
        expect_status(tournament_act(ladder, teacher, steps[i][0], steps[i][1]), 200);
    await_value(server, text("/v1/tournaments/%s/standings", ladder.id), "items.0.played", "1");
    expect_status(tournament_act(ladder, teacher, "cancel", ""), 200);
}

/* Nobody moves, so one of the two is left resting. */
static void add_absentee(const Server *server) {
    Tournament ladder = tournament_start(
        server, 2,
        text("'format': 'ladder', 'ends_at': '%s', 'first_move_ms': 100", date_in(DAY_S)));
    Events waits[] = {entrant_attend(server, 1), entrant_attend(server, 2)};
    tournament_await(ladder, "resting.#", "1");
    expect_status(tournament_act(ladder, ladder.organiser, "pause", ""), 200);
    for (int i = 0; i < COUNT_OF(waits); i++)
        request_cancel(waits[i].reply);
}

/* A Swiss of those who have drawn in a group. */
static void add_stage(const Server *server) {
    Tournament group = tournament_start(server, 2, "'organisers': ['p3']");
    tournament_draw(group, 1);
    tournament_await_end(group);
    Reply *made = tournament_create(
        group.organiser, text("'format': 'swiss', 'rounds': 2, 'from': '%s:1'", group.id));
    Tournament stage = {reply_text(made, "id"), group.organiser};
    expect_status(tournament_act(stage, entrant(server, 1), "bye", "'round': 1"), 200);
}

/* A host that holds a trial, and could not build a program. It is gone again in ten seconds. */
static void add_host(const Server *server) {
    Tournament cup =
        tournament_open(server, 2, text(HOSTED ", 'submissions_close_at': '%s'", date_in(DAY_S)));
    host_make_ready(cup, 2);
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    Host host = host_start(cup.organiser, "");
    const char *game = reply_text(host_await_tasks(host, 1), "items.0.id");
    expect_status(
        host_report_game(host, game, "'ply': 0, 'failure': {'cause': 'not_built', 'side': 'x'}"),
        204);
    const char *failed = reply_text(host_hand_in(cup, 1, "# failed"), "id");
    host_await_tasks(host, 1);
    expect_status(host_report_trial(host, failed, "'status': 'failed', 'log': 'Non, désolé.'"),
                  204);
    host_hand_in(cup, 1, "# waiting");
    host_await_tasks(host, 1);
}

/* Where push is on, the player's turn leaves a notice that waits for its clock to run low. */
static void add_subscription(const Server *server, Client opponent) {
    Reply *key = get(opponent, "/v1/push");
    if (key->status != 200)
        return;
    Client player = sign_up(server, "subscriber");
    match_start(player, opponent, ULTIMATE ", 'clock': {'per_move_ms': 86400000}");
    expect_status(
        request(player, "PUT", "/v1/me/push",
                text("endpoint=http://%s/nowhere&keys.p256dh=%s&keys.auth=%s", server->address,
                     reply_text(key, "public_key"), "AAAAAAAAAAAAAAAAAAAAAA")),
        204);
}

static void moderate(const Server *server, const char *name) {
    Client judge = sign_up(server, "judge");
    run_sql(server->db, "UPDATE players SET moderator = 1 WHERE name = 'judge'");
    expect_json(post(judge, text("/v1/players/%s/annul", name), "note=Helped"), 200,
                "{'annulled': 1}");
    sign_up(server, "Rude");
    expect_status(request(judge, "PATCH", "/v1/players/Rude", "name=Kind&reason=Impoli"), 200);
    run_sql(server->db, "INSERT INTO site_texts VALUES ('about', 'Un club à Lyon')");
}

Site site_fill(const Server *server) {
    Site site;
    Client ada = sign_up(server, "Zoé"), bob = sign_up(server, "bob");
    expect_status(request(bob, "PATCH", "/v1/me", "password=correct-horse"), 200);
    expect_status(post(sign_up(server, "Вера"), "/v1/me/recovery-code", "{}"), 201);
    expect_status(post(bob, "/v1/tokens", "scope=events"), 201);
    match_run_script(ada, bob, &tempest_won_by_o_at_limit);
    Match rated = match_start(ada, bob, ULTIMATE ", 'rated': true");
    match_play(rated, ultimate_won_by_x.moves);
    moderate(server, "Zo%C3%A9");
    for (int number = 1; number <= 3; number++)
        entrant(server, number);
    add_stage(server);
    site.cup = tournament_start(
        server, 3, "'rated': true, 'organisers': ['bob'], 'invited': ['p1', 'p2', 'p3']");
    expect_status(tournament_change(site.cup, "'name': 'Coupe'"), 200);
    tournament_favourites_win(site.cup, 1);
    tournament_await_round(site.cup, 2);
    Match reviewed = match_start(ada, bob, ULTIMATE);
    match_play(reviewed, "e5");
    match_act(bob, reviewed.id, "resign");
    match_await_review(ada, reviewed.id);
    Reply *invitation = match_create(ada, ULTIMATE ", 'opponent': 'bob'");
    expect_status(post(bob, match_path(reply_text(invitation, "id"), "abort"), "note=Later"), 200);
    expect_status(request(entrant(server, 2), "PATCH", "/v1/me", "name=P2"), 200);
    expect_status(post(ada, "/v1/reports", "player=bob&reason=abuse&text=Méchant"), 201);
    add_contest(server, ada);
    add_absentee(server);
    expect_status(request(ada, "PUT", "/v1/me/blocks/p3", NULL), 204);
    expect_status(request(ada, "PUT", "/v1/me/follows/bob", NULL), 204);
    /* Nothing is there, so its messages go on waiting. */
    post(bob, "/v1/webhooks", "url=http://%s/nowhere", server->address);
    expect_status(match_create(ada, ULTIMATE ", 'opponent': 'bob'"), 201);
    site.keyed =
        reply_text(match_create(with_header(ada, "Idempotency-Key: once"), ULTIMATE), "id");
    add_host(server);
    expect_status(get(ada, "/v1/puzzles/next?game=ultimate"), 200);
    site.timed = match_start(ada, bob, ULTIMATE ", 'clock': {'per_move_ms': 600000}");
    match_play(site.timed, "e5 d4");
    add_subscription(server, bob);
    return site;
}

const char *site_observe(const Server *server, Site site) {
    const char *paths[] = {"/v1/export",
                           "/v1/export?format=csv",
                           "/v1/leaderboard?game=ultimate",
                           "/v1/players/bob/ratings?game=ultimate",
                           "/v1/players/computer-1",
                           "/v1/players/p2/versus/p3?game=ultimate",
                           "/v1/tournaments",
                           text("/v1/tournaments/%s/standings", site.cup.id),
                           text("/v1/tournaments/%s/rounds", site.cup.id),
                           text("/v1/matches/%s", site.keyed),
                           match_path(site.timed.id, "moves")};
    const char *seen = "";
    for (int i = 0; i < COUNT_OF(paths); i++)
        seen = text("%s%s\n", seen,
                    expect_status(get(anonymous(server), "%s", paths[i]), 200)->body.data);
    return seen;
}

const char *tables_of(const char *db) {
    return ask_sql(db,
                   strstr(db, "://")
                       ? "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
                         " AND tablename NOT IN ('site', 'journal', 'morpion_format') ORDER BY 1"
                       : "SELECT name FROM sqlite_schema WHERE type = 'table'"
                         " AND name <> 'site' ORDER BY 1");
}

const char *columns_of(const char *db, const char *table) {
    const char *sql =
        strstr(db, "://")
            ? text("SELECT attname FROM pg_attribute WHERE attrelid = to_regclass('%s')"
                   " AND attnum > 0 AND NOT attisdropped ORDER BY attnum",
                   table)
            : text("SELECT name FROM pragma_table_info('%s')", table);
    return text_replace(ask_sql(db, sql), "\n", ",");
}
