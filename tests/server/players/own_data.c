/* GET /v1/me/export. tests/db/shares.c sees that no table is forgotten. */
#include "tests/server/features/webhooks/receiver.h"
#include "tests/support/database.h"
#include "tests/support/tournaments.h"

static void expect_absent(const Reply *export, const char *secret) {
    require(!strstr(export->body.data, secret), "the export has %s:\n%s", secret,
            export->body.data);
}

WEBHOOK_TEST(own_data, has_every_features_share_and_no_secret) {
    Client teacher = sign_up(server, "teacher"), bob = sign_up(server, "bob");
    Client rival = sign_up(server, "the-rival"), warden = sign_up(server, "the-warden");
    Client admin = the_admin(server);
    Tournament cup = {reply_text(tournament_create(teacher, ""), "id"), teacher};
    Reply *roster = expect_status(
        tournament_act(cup, teacher, "roster", "'rows': ['Ada Lovelace', 'Grace Hopper']"), 200);
    Client ada = with_token(bob, reply_text(roster, "items.0.token"));
    expect_status(
        request(ada, "PATCH", "/v1/me", "name=ada&password=correct-horse&invitations_from=anybody"),
        200);
    const char *code =
        reply_text(post(ada, "/v1/me/recovery-code", "current_password=correct-horse"), "code");
    const char *secret = reply_text(
        post(ada, "/v1/webhooks", "{'url': 'http://%s/hook', 'events': ['tournament.finished']}",
             server->address),
        "secret");

    Match rated = match_start(ada, bob, "'game': 'ultimate', 'rated': true");
    match_play(rated, ultimate_won_by_x.moves);
    Match given_up = match_start(ada, bob, "'game': 'ultimate'");
    match_play(given_up, "e5 d4");
    expect_status(post(ada, match_path(given_up.id, "resign"), "cause=crash&detail=Bedtime"), 200);
    expect_status(request(ada, "PUT", "/v1/me/follows/teacher", NULL), 204);
    expect_status(request(ada, "PUT", "/v1/me/blocks/bob", NULL), 204);
    expect_status(post(ada, "/v1/reports", "player=bob&reason=abuse&text=Rude"), 201);

    expect_status(request(rival, "PUT", "/v1/me/blocks/ada", NULL), 204);
    expect_status(request(admin, "PATCH", "/v1/players/the-warden", "moderator=true"), 200);
    const char *report =
        reply_text(post(rival, "/v1/reports", "player=ada&reason=name&text=Complaint"), "id");
    expect_status(post(warden, text("/v1/reports/%s/close", report), "reason=Upheld"), 200);
    expect_status(request(warden, "PATCH", "/v1/players/ada", "suspended=true&reason=Spam"), 200);

    Reply *export = expect_json(
        get(ada, "/v1/me/export"), 200,
        "{'account.name': 'ada', 'account.has_password': true, 'account.enrolled_by': 'teacher',"
        " 'tokens.0.origin': 'slip', 'scores.0.won': 1, 'opponents.0.player': 'bob',"
        " 'matches.#': 2, 'matches.0.moves': ['e5', 'd4'], 'matches.0.result.detail': 'Bedtime',"
        " 'ratings.#': 1, 'rating_history.0.match': '%s', 'tournaments_entered.0.tournament': '%s',"
        " 'rosters.#': 1, 'rosters.0.label': 'Ada Lovelace', 'blocks.0.player': 'bob',"
        " 'webhooks.0.events': ['tournament.finished'], 'reports.#': 1, 'reports.0.text': 'Rude',"
        " 'follows.0.player': 'teacher', 'former_names.#': 1, 'moderation.#': 1, "
        "'moderation.0.reason': 'Spam'}",
        rated.id, cup.id);
    expect_time(export, "recovery_code.created_at");
    expect_header(export, "Content-Disposition", "attachment");
    const char *const secrets[] = {ada.token,
                                   code,
                                   secret,
                                   "argon2",
                                   "the-rival",
                                   "the-warden",
                                   "Complaint",
                                   "Upheld",
                                   report,
                                   "Hopper",
                                   ask_sql(server->db, "SELECT maker FROM recovery_codes"),
                                   ask_sql(server->db, "SELECT hash FROM recovery_codes")};
    for (int i = 0; i < COUNT_OF(secrets); i++)
        expect_absent(export, secrets[i]);
    expect_absent(
        expect_json(get(teacher, "/v1/me/export"), 200,
                    "{'tournaments_organised.0.id': '%s', 'recovery_code': null, 'matches': []}",
                    cup.id),
        "Hopper");
}

/* Their list has a key of two parts, and runs over several batches and blocks. */
PROCESS_TEST(own_data, a_long_list_has_each_row_once_and_exports_have_a_limit) {
    enum { POINTS = 1920 };
    Server *server = server_start((ServerOptions){.rate_limit = true});
    Client ada = sign_up(server, "ada");
    run_sql(
        server->db,
        text("INSERT INTO rating_points WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1"
             " FROM n WHERE i + 1 < %d) SELECT pk, CASE WHEN i < 500 THEN 'tempest' ELSE "
             "'ultimate' END,"
             " CASE WHEN i < 500 THEN i + 5000 ELSE i END, i, 100, 0.06 FROM n, players WHERE name "
             "= 'ada'",
             POINTS));
    Reply *export = expect_json(get(ada, "/v1/me/export"), 200, "{'rating_history.#': %d}", POINTS);
    cr_expect_gt(export->body.size, 128 * 1024);
    for (int i = 0; i < POINTS; i++)
        require(reply_real(export, text("rating_history.%d.rating", i)) == i, "row %d is another",
                i);
    run_sql(server->db, "DELETE FROM rating_points");
    for (int i = 1; i < 10; i++)
        expect_status(get(ada, "/v1/me/export"), 200);
    expect_problem(get(ada, "/v1/me/export"), 429, "rate_limited");
}
