/* Whose pupils a second teacher knows, and whose a stranger does not. */
#include "tests/server/features/rosters/class.h"

#define CLASS "Name,ID\nAda,41\nBob,42\n"
#define ADMIN "an-admin-token-for-tests"

static Tournament as(Client teacher, Tournament cup) {
    return (Tournament){cup.id, teacher};
}

static void expect_strangers(Tournament cup, const Reply *roster) {
    const char *name = reply_text(roster, "items.0.player");
    expect_json(send_list(cup, "dry_run=true", CLASS), 200, "{'items.0.known': false}");
    expect_problem(tournament_act(cup, cup.organiser, "join", text("'player': '%s'", name)), 403,
                   "forbidden");
    /* To put somebody on a roster, and send it again, gives no hold on them. */
    const char *list = text("Name,player_id\nEve,%s\n", reply_text(roster, "items.0.player_id"));
    for (int time = 0; time < 2; time++)
        expect_json(send_list(cup, "", list), 200,
                    "{'items.0.status': 'not_entered', 'items.0.token': null, "
                    "'items.0.external_id': null}");
    expect_json(get(cup.organiser, "/v1/tournaments/%s/roster", cup.id), 200,
                "{'items.0.may_get_slip': false}");
    expect_problem(tournament_act(cup, cup.organiser, "slips", text("'player': '%s'", name)), 403,
                   "forbidden");
}

SERVER_TEST(roster_sharing, a_co_organiser_knows_the_creators_pupils_there) {
    Client ann = sign_up(server, "ann"), ben = sign_up(server, "ben");
    Reply *first = send_list(event_of(ann, ""), "", CLASS);
    Tournament shared = event_of(ann, "'organisers': ['ben']");
    expect_strangers(event_of(ben, ""), first);
    Reply *second = expect_json(send_list(as(ben, shared), "", CLASS "Cy,43\n"), 200,
                                "{'items.1.status': 'entered', 'items.2.status': 'created'}");
    expect_one_account(second, 1, first, 1);
    expect_one_account(send_list(event_of(ann, ""), "", "Name,ID\nCy,43\n"), 0, second, 2);
    /* Having sent it a list, he knows that roster in his own events too, until he is taken off. */
    Tournament own = event_of(ben, "");
    const char *bob = "Name,ID\nBob,42\n";
    expect_one_account(send_list(own, "dry_run=true", bob), 0, first, 1);
    expect_status(tournament_change(shared, "'organisers': []"), 200);
    expect_json(send_list(own, "dry_run=true", bob), 200, "{'items.0.known': false}");
    expect_problem(send_list(as(ben, shared), "", CLASS), 403, "not_the_organiser");
}

SERVER_TEST(roster_sharing, one_who_is_taken_off_keeps_no_hold_on_the_class) {
    Client ann = sign_up(server, "ann"), ben = sign_up(server, "ben");
    Tournament shared = event_of(ann, "'organisers': ['ben']");
    /* To name her in turn is not her consent. */
    Tournament own = event_of(ben, "'organisers': ['ann']");
    const char *slip =
        text("'player': '%s'", reply_text(send_list(shared, "", CLASS), "items.0.player"));
    expect_status(send_list(own, text("from=%s", shared.id), ""), 200);
    expect_status(tournament_act(own, ben, "slips", slip), 201);
    expect_status(tournament_change(shared, "'organisers': []"), 200);
    expect_json(tournament_act(own, ben, "slips", slip), 403, "{'rule': 'not_your_pupil'}");
    expect_json(send_list(own, "", CLASS), 200, "{'items.0.token': null}");
    expect_json(send_list(event_of(ben, ""), "", CLASS), 200, "{'items.0.status': 'not_entered'}");
    expect_status(tournament_change(shared, "'organisers': ['ben']"), 200);
    expect_status(tournament_act(own, ben, "slips", slip), 201);
}

SERVER_TEST(roster_sharing, pupils_that_a_co_organiser_brings_are_shared_until_he_steps_down) {
    Client ann = sign_up(server, "ann"), ben = sign_up(server, "ben");
    send_list(event_of(ben, ""), "", CLASS);
    Tournament shared = event_of(ann, "'organisers': ['ben']"), next = event_of(ann, "");
    expect_json(send_list(as(ben, shared), "", CLASS), 200, "{'items.0.status': 'entered'}");
    expect_json(send_list(next, "dry_run=true", CLASS), 200, "{'items.0.status': 'entered'}");
    expect_status(tournament_act(shared, ben, "step-down", ""), 200);
    expect_json(send_list(next, "", CLASS), 200, "{'items.0.status': 'not_entered'}");
}

SERVER_TEST(roster_sharing, naming_a_teacher_gives_nothing_of_theirs) {
    Client ann = sign_up(server, "ann"), pupil = sign_up(server, "pupil");
    Reply *first = send_list(event_of(ann, ""), "", CLASS);
    expect_strangers(event_of(pupil, "'organisers': ['ann']"), first);
}

SERVER_TEST(roster_sharing, nor_does_it_plant_accounts_in_their_class) {
    Client ann = sign_up(server, "ann"), pupil = sign_up(server, "pupil");
    Tournament planted = event_of(pupil, "'organisers': ['ann']");
    Reply *first = send_list(planted, "", CLASS);
    expect_json(send_list(event_of(ann, ""), "dry_run=true", "Name,ID\nAda,41\nEve,42\n"), 200,
                "{'items.0.known': false, 'items.1.known': false}");
    /* Unless she chooses that roster, or names its creator in turn. */
    expect_one_account(send_list(event_of(ann, "'organisers': ['pupil']"), "dry_run=true", CLASS),
                       0, first, 0);
    expect_json(send_list(event_of(ann, ""), text("from=%s", planted.id), ""), 200,
                "{'items.0.status': 'entered', 'items.0.external_id': '41'}");
}

PROCESS_TEST(roster_sharing, a_teacher_who_may_enrol_lends_that_to_co_organisers) {
    Server *server =
        server_start((ServerOptions){.flags = {"--admin-token", ADMIN, "--members-only"}});
    Client admin = with_token(anonymous(server), ADMIN), teachers[2];
    for (int i = 0; i < 2; i++)
        teachers[i] =
            with_token(admin, reply_text(post(admin, "/v1/players", "name=t%d", i), "token"));
    Tournament shared = event_of(teachers[0], "'organisers': ['t1']");
    expect_problem(send_list(as(teachers[1], shared), "", CLASS), 403, "forbidden");
    expect_status(request(admin, "PATCH", "/v1/players/t0", "may_enrol=true"), 200);
    expect_json(send_list(as(teachers[1], shared), "", CLASS), 200,
                "{'items.0.status': 'created'}");
    expect_problem(send_list(event_of(teachers[1], ""), "", CLASS), 403, "forbidden");
    expect_status(request(admin, "PATCH", "/v1/players/t0", "suspended=true"), 200);
    expect_problem(send_list(as(teachers[1], shared), "", CLASS), 403, "forbidden");
}

SERVER_TEST(roster_sharing, a_pupil_who_blocks_either_teacher_is_out_of_that_ones_reach) {
    Client ann = sign_up(server, "ann"), ben = sign_up(server, "ben");
    Tournament cup = event_of(ann, "'organisers': ['ben']"),
               final = event_of(ann, "'organisers': ['ben']");
    expect_status(
        request(student(cup, send_list(cup, "", CLASS), 0), "PUT", "/v1/me/blocks/ben", NULL), 204);
    expect_json(send_list(as(ben, cup), "", CLASS), 200, "{'items.0.token': null}");
    expect_json(send_list(as(ben, final), "", CLASS), 200,
                "{'items.0.status': 'not_entered', 'items.1.status': 'entered'}");
    expect_json(send_list(final, "", CLASS), 200, "{'items.0.status': 'entered'}");
}
