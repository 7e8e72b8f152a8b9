/* A player writes a word of its own in every place that takes text, and is removed. Then the bytes
 * of the database are searched, while its server runs. */
#include "tests/cluster/cluster.h"
#include "tests/support/database.h"
#include "tests/support/erased.h"
#include "tests/support/hosts.h"

#define ADMIN_TOKEN "an-admin-token-for-tests"

/* What a removal does to each column of text or bytes. A new one must be added to one of these. If
 * people write in it, have the player below do so, and say so in docs/personal-data.md. */
static const char ERASED[] =
    " players.name players.folded_name players.plain_name players.password_hash outlines.outline"
    " former_names.name tokens.hash tokens.maker tokens.code_hash tokens.slip_of"
    " recovery_codes.hash recovery_codes.maker"
    " receipts.request_key receipts.fingerprint receipts.resource"
    " matches.annulment_note sweeps.note matches.note matches.correction_note tournaments.name "
    "acts.reason acts.detail"
    " webhooks.id webhooks.url webhooks.secret webhooks.failure webhooks.token messages.body"
    " subscriptions.token subscriptions.endpoint subscriptions.public_key subscriptions.auth_secret"
    " hosts.id hosts.name hosts.languages hosts.tournaments"
    " programs.filename program_parts.bytes program_files.sha256 program_logs.packed"
    " reports.reported_name reports.words reports.closing_reason ";
static const char ERASED_WITH_THE_LAST_ORGANISER[] = " rosters.label rosters.external_id ";
static const char KEPT[] = /* digests, a language, and the admin's own words */
    " retired_names.digest programs.sha256 matches.x_program matches.o_program programs.language"
    " site_texts.content ";
static const char WRITTEN_BY_THE_SERVER[] =
    " site.id site.home site_texts.name vocabulary.term players.id matches.id matches.game"
    " matches.options matches.asked_options matches.pool matches.reason matches.rematch"
    " matches.moves matches.timings matches.leavers seats.game scores.game rivalries.game"
    " refunds.game ratings.game rating_points.game rating_bands.game reviews.verdicts "
    "tournaments.id"
    " tournaments.game tournaments.options tournaments.new_guests openings.moves messages.id"
    " messages.subject programs.id push_keys.site push_keys.public_key push_keys.private_key"
    " puzzles.game puzzles.id puzzles.options puzzles.moves puzzles.lines acts.action acts.match_id"
    " acts.tournament_id acts.report_id reports.id left_behind.id ";

PROCESS_TEST(erasure, each_column_of_text_says_what_a_removal_does_to_it) {
    Server *server = server_start((ServerOptions){.db = scratch_path("site.db")});
    const char *declared =
        text("%s%s%s%s", ERASED, ERASED_WITH_THE_LAST_ORGANISER, KEPT, WRITTEN_BY_THE_SERVER);
    const char *undeclared = ask_sql(
        server->db,
        text("SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c"
             " WHERE t.type = 'table' AND c.type NOT IN ('INTEGER', 'REAL')"
             " AND instr('%s', ' ' || t.name || '.' || c.name || ' ') = 0",
             declared));
    require(!*undeclared, "say in this test what a removal does to:\n%s", undeclared);
}

static const char *const WORDS_OF_THEIRS[] = {
    "Firstname", "FIRSTNAME", "Secondname", "Lästname",    "lästname",     "lastname", "xAbort",
    "xDetail",   "xRuling",   "xTitle",     "xOldTitle",   "xSharedTitle", "xLabel",   "xPupilId",
    "xHookPath", "xHostName", "xFilename",  "xSourceCode", "xReport",      NULL};

typedef struct {
    Client admin, leaver, other;
} People;

static void change(Client client, const char *path, const char *members) {
    expect_status(request(client, "PATCH", path, quoted("{%s}", members)), 200);
}

static Tournament open_as(Client organiser, const char *settings) {
    return (Tournament){
        reply_text(expect_status(tournament_create(organiser, settings), 201), "id"), organiser};
}

/* Nothing is at that address, so the messages go on waiting. */
static void add_webhook(Client owner, const char *path) {
    expect_status(post(owner, "/v1/webhooks", "url=http://%s/%s", owner.server->address, path),
                  201);
}

static void write_in_matches(People people) {
    Match match = match_start(people.leaver, people.other, ULTIMATE);
    expect_status(post(people.leaver, match_path(match.id, "abort"), "note=xAbort"), 200);
    match = match_start(people.leaver, people.other, ULTIMATE);
    expect_status(post(people.leaver, match_path(match.id, "resign"), "cause=crash&detail=xDetail"),
                  200);
    expect_status(post(people.admin, match_path(match.id, "annul"), "note=Firstname had help"),
                  200);
    match = match_start(people.leaver, people.other, ULTIMATE);
    expect_status(post(people.other, match_path(match.id, "abort"), "note=Bye, FIRSTNAME"), 200);
}

static void write_as_an_organiser(People people) {
    const Server *server = people.leaver.server;
    Tournament own = open_as(people.leaver, "'organisers': ['other']");
    for (int number = 1; number <= 2; number++)
        expect_status(tournament_act(own, entrant(server, number), "join", ""), 200);
    expect_status(tournament_act(own, people.leaver, "start", ""), 200);
    change(people.leaver, text("/v1/tournaments/%s", own.id), "'name': 'xTitle'");
    Match game = tournament_win(own, 1);
    tournament_await_end(own);
    expect_status(
        post(people.leaver, match_path(game.id, "correct"), "{'winner': null, 'note': 'xRuling'}"),
        200);

    Tournament renamed =
        open_as(with_header(people.leaver, "Idempotency-Key: once"), "'name': 'xOldTitle'");
    change(people.admin, text("/v1/tournaments/%s", renamed.id), "'name': 'Cup'");

    Tournament class = open_as(people.leaver, HOSTED);
    expect_status(tournament_act(class, people.leaver, "roster",
                                 "'rows': [{'name': 'xLabel', 'id': 'xPupilId'}]"),
                  200);
    expect_status(
        post(people.leaver, "/v1/hosts", "{'name': 'xHostName', 'jobs': 1, 'languages': ['c']}"),
        201);

    Tournament shared = open_as(people.other, "'organisers': ['Lästname']");
    change(people.leaver, text("/v1/tournaments/%s", shared.id), "'name': 'xSharedTitle'");
    shared = open_as(people.other, "'organisers': ['Lästname']");
    change(people.leaver, text("/v1/tournaments/%s", shared.id), "'name': 'xOldTitle'");
    change(people.admin, text("/v1/tournaments/%s", shared.id), "'name': 'Cup'");
}

static void hand_in_a_program(People people) {
    Tournament cup = open_as(people.other, HOSTED ", 'name': 'Beat Lästname!'");
    expect_status(tournament_act(cup, people.leaver, "join", ""), 200);
    Reply *program = request(people.leaver, "POST",
                             text("/v1/tournaments/%s/programs?filename=xFilename.py", cup.id),
                             text_repeat("# xSourceCode\n", 20000));
    Host host = host_start(people.other, "");
    host_await_tasks(host, 1);
    expect_status(host_report_trial(host, reply_text(program, "id"),
                                    "'status': 'failed', 'log': 'It has printed this.'"),
                  204);
}

static void report_and_be_reported(People people) {
    expect_status(post(people.leaver, "/v1/reports", "player=other&reason=abuse&text=xReport"),
                  201);
    Reply *report =
        post(people.other, "/v1/reports", "player=Secondname&reason=name&text=Look at Secondname");
    expect_status(post(people.admin, text("/v1/reports/%s/close", reply_text(report, "id")),
                       "reason=Secondname will do"),
                  200);
}

static void write_everywhere(People people) {
    add_webhook(people.other, "nowhere");
    add_webhook(people.admin, "nowhere");
    add_webhook(people.leaver, "xHookPath");
    write_in_matches(people);
    open_as(people.other, "'name': 'For Firstname', 'invited': ['Firstname', 'other']");
    change(people.admin, "/v1/players/Firstname",
           "'name': 'Secondname', 'reason': 'Firstname is her real name'");
    expect_status(match_create(people.other, ULTIMATE ", 'opponent': 'Secondname'"), 201);
    report_and_be_reported(people);
    change(people.leaver, "/v1/me", "'name': 'Lästname'");
    write_as_an_organiser(people);
    hand_in_a_program(people);
    change(people.admin, "/v1/players/other", "'name': 'Other', 'reason': 'As Lästname has asked'");
    /* The removal ends this one, and so writes messages that name them. */
    match_play(match_start(people.leaver, people.other, ULTIMATE), "e5 d4");
}

static void remove_and_search(const char *db) {
    Server *server = server_start((ServerOptions){
        db, .flags = {"--webhook-allow", "127.0.0.1", "--admin-token", ADMIN_TOKEN}});
    People people = {with_token(anonymous(server), ADMIN_TOKEN), sign_up(server, "Firstname"),
                     sign_up(server, "other")};
    write_everywhere(people);
    /* SQLite's log still has all that a rename has replaced, but a dump has only the present. */
    expect_stored(db, WORDS_OF_THEIRS);
    const char *unreadable = "SELECT count(*) FROM program_logs WHERE length(packed) > 0"
                             " UNION ALL SELECT count(*) FROM receipts";
    cr_assert_str_eq(ask_sql(db, unreadable), "1\n1");

    expect_status(request(people.leaver, "DELETE", "/v1/me", NULL), 204);
    cr_assert_str_eq(ask_sql(db, unreadable), "0\n0");
    await_erased(db, WORDS_OF_THEIRS);
    expect_stored(db, WORDS("Bye, …", "… had help", "For …", "Beat …!", "… is her real name",
                            "As … has asked"));
    require(ask_number(db, "SELECT count(*) FROM messages WHERE body LIKE '%deleted-%'") > 10,
            "the messages of others are gone");
    server_verify(server);
}

PROCESS_TEST(erasure, nothing_that_a_removed_player_wrote_is_in_sqlites_files) {
    remove_and_search(scratch_path("site.db"));
}

PROCESS_TEST(erasure, nothing_that_a_removed_player_wrote_is_in_a_dump_of_postgresql) {
    remove_and_search(postgres_new_site());
}
