/* Who may invite a pupil. */
#include "tests/server/features/rosters/class.h"
#include "tests/server/features/webhooks/receiver.h"
#include "tests/support/database.h"

#define UNWELCOME "{'code': 'forbidden', 'rule': 'no_invitations'}"

static Reply *invite(Client by, const char *name) {
    return match_create(by, text("'game': 'ultimate', 'opponent': '%s'", name));
}

static Reply *enrol(Tournament cup, const char *list) {
    return expect_status(send_list(cup, "public_names=true", list), 200);
}

static void erase_list(Tournament cup) {
    expect_status(request(cup.organiser, "DELETE", text("/v1/tournaments/%s/roster", cup.id), NULL),
                  204);
}

SERVER_TEST(classmates, and_their_teachers_alone_may_invite_a_pupil) {
    Client teacher = sign_up(server, "teacher"), helper = sign_up(server, "helper");
    Client stranger = sign_up(server, "stranger"), listed = sign_up(server, "listed");
    Tournament cup = event_of(teacher, "'organisers': ['helper']");
    Reply *roster = enrol(cup, "name,player\nAda,\nBob,\nLee,listed");
    Tournament other = event_of(teacher, "");
    Client ada = student(cup, roster, 0), bob = student(cup, roster, 1);
    Client cy = student(other, enrol(other, "name\nCy"), 0);
    expect_json(get(ada, "/v1/me"), 200, "{'invitations_from': 'class'}");
    expect_json(get(listed, "/v1/me"), 200, "{'invitations_from': 'anybody'}");
    expect_status(tournament_act(cup, stranger, "join", ""), 200);
    expect_status(request(ada, "PUT", "/v1/me/follows/stranger", NULL), 204);
    expect_json(invite(cy, "Ada"), 403, UNWELCOME);
    Reply *refusal = expect_json(invite(stranger, "Ada"), 403, UNWELCOME);
    expect_status(tournament_act(cup, teacher, "cancel", ""), 200);
    const Client class[] = {teacher, helper, bob, listed};
    for (int i = 0; i < COUNT_OF(class); i++)
        expect_status(invite(class[i], "Ada"), 201);

    expect_status(request(ada, "PATCH", "/v1/me", "invitations_from=anybody"), 200);
    expect_status(invite(stranger, "Ada"), 201);
    expect_status(request(ada, "PATCH", "/v1/me", "invitations_from=class"), 200);
    expect_json(get(ada, "/v1/matches?invited=Ada"), 200, "{'items.#': 4}");

    const char *bobs = reply_text(invite(bob, "Ada"), "id");
    erase_list(cup);
    expect_json(invite(bob, "Ada"), 403, UNWELCOME);
    expect_json(invite(helper, "Ada"), 403, UNWELCOME);
    expect_status(match_act(ada, bobs, "join"), 409);
    expect_status(invite(teacher, "Ada"), 201);

    /* Nothing in the refusal says that she is a pupil. */
    expect_status(request(ada, "PATCH", "/v1/me", "invitations_from=nobody"), 200);
    expect_same(invite(stranger, "Ada"), refusal, "");
    expect_named(tamper_and_verify(server, "UPDATE co_organisers SET named_by = player"), cup.id);
}

SERVER_TEST(classmates, are_not_made_by_a_roster_of_ones_own) {
    Client teacher = sign_up(server, "teacher"), helper = sign_up(server, "helper");
    Client stranger = sign_up(server, "stranger");
    Tournament cup = event_of(teacher, "'organisers': ['helper']");
    Client ada = student(cup, enrol(cup, "name\nAda"), 0);

    /* Even if the teacher is named in it, and the pupil joins it. */
    Tournament trap = event_of(stranger, "'organisers': ['teacher'], 'invited': ['Ada']");
    Reply *roster = expect_json(enrol(trap, "name,player\nAda,Ada\nPuppet,\nMe,stranger"), 200,
                                "{'items.0.status': 'not_entered'}");
    expect_json(get(ada, "/v1/me/sync"), 200, "{'tournaments.#': 1, 'tournaments.0.id': '%s'}",
                cup.id);
    expect_status(tournament_act(trap, ada, "join", ""), 200);
    expect_json(invite(stranger, "Ada"), 403, UNWELCOME);
    expect_json(invite(student(trap, roster, 1), "Ada"), 403, UNWELCOME);

    /* A colleague's roster counts, but only while they are one. */
    Tournament club = event_of(helper, "");
    expect_status(send_list(club, text("from=%s", cup.id), "{}"), 200);
    Client dan = student(club, enrol(club, "name\nDan"), 0);
    expect_status(invite(dan, "Ada"), 201);
    expect_status(invite(ada, "Dan"), 201);
    expect_status(tournament_change(cup, "'organisers': []"), 200);
    expect_json(invite(dan, "Ada"), 403, UNWELCOME);
    expect_json(invite(helper, "Ada"), 403, UNWELCOME);

    /* So does that of an event to which the teacher has sent the list. */
    Client host = sign_up(server, "host");
    Tournament visit = {event_of(host, "'organisers': ['teacher']").id, teacher};
    expect_json(invite(host, "Ada"), 403, UNWELCOME);
    enrol(visit, "name\nAda");
    expect_status(invite(host, "Ada"), 201);
    expect_status(request(teacher, "PUT", "/v1/me/blocks/host", NULL), 204);
    expect_json(invite(host, "Ada"), 403, UNWELCOME);
}

PROCESS_TEST(classmates, are_the_choice_of_a_released_databases_pupils) {
    const char *db = scratch_path("site.db");
    expect_exit(
        process_start(WORDS("cp", SOURCE_DIR "/tests/released/d77675f/site.sqlite", db), NULL), 0);
    server_stop(server_start((ServerOptions){.db = db}));
    cr_expect_str_eq(ask_sql(db, "SELECT DISTINCT enrolled_by > 0, invitations_from FROM players"
                                 " ORDER BY 1"),
                     "0|0\n1|3");
}

WEBHOOK_TEST(classmates, get_no_slip_as_moderators_and_the_admin_is_logged) {
    Tournament cup = event_of(sign_up(server, "teacher"), "");
    Tournament as_admin = {cup.id, the_admin(server)};
    Reply *roster = enrol(as_admin, "name\nAda\nBob");
    const char *bob = text("'player': '%s'", reply_text(roster, "items.1.player_id"));
    expect_status(tournament_act(cup, as_admin.organiser, "slips", bob), 201);
    expect_status(tournament_act(cup, cup.organiser, "slips", bob), 201);
    run_sql(server->db, "UPDATE players SET moderator = 1 WHERE name = 'Ada'");
    expect_json(tournament_act(cup, cup.organiser, "slips", "'player': 'Ada'"), 403,
                "{'rule': 'admin_only'}");
    Reply *again = enrol(cup, "name\nAda\nBob");
    cr_expect(!json_is_string(reply_find(again, "items.0.token")));
    cr_expect(json_is_string(reply_find(again, "items.1.token")));
    erase_list(as_admin);
    erase_list(as_admin);
    expect_json(get(as_admin.organiser, "/v1/moderation/log"), 200,
                "{'items.#': 3, 'items.0.detail': 'erase_roster', 'items.1.detail': 'slip',"
                " 'items.1.player': 'Bob', 'items.2.action': 'run_tournament',"
                " 'items.2.detail': 'roster', 'items.2.tournament': '%s'}",
                cup.id);
}
