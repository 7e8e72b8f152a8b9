/* Whoever is suspended, removed or signed out has nothing on offer, and hears nothing more. */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/tournaments.h"
#include "tests/support/waiting.h"

#define ADMIN_TOKEN "the-admin-token"
#define ULTIMATE "'game': 'ultimate'"
#define TEAMS ULTIMATE ", 'team_size': 2"
#define CUT_OFF_TEST(name)                                                                         \
    SCOPED_TEST(cut_off, name, Server *server,                                                     \
                server_start((ServerOptions){.flags = {"--admin-token", ADMIN_TOKEN}}))

static Client admin_of(Client player) {
    return with_token(player, ADMIN_TOKEN);
}

static void set_suspended(Client player, const char *value) {
    expect_status(request(admin_of(player), "PATCH", text("/v1/players/%s", player.name),
                          text("suspended=%s", value)),
                  200);
}

static void suspend(Client player) {
    set_suspended(player, "true");
}

static void remove_account(Client player) {
    expect_status(request(player, "DELETE", "/v1/me", NULL), 204);
}

static void sign_out(Client player) {
    expect_status(request(player, "DELETE", "/v1/tokens/current", NULL), 204);
}

static Client further_token(Client player, const char *scope) {
    return with_token(player, reply_text(post(player, "/v1/tokens", "scope=%s", scope), "token"));
}

static void set_password(Client player) {
    expect_status(request(player, "PATCH", "/v1/me", "password=long-enough-words"), 200);
}

static const char *create(Client creator, const char *settings) {
    return reply_text(expect_status(match_create(creator, settings), 201), "id");
}

static Reply *show(Client client, const char *id) {
    return get(client, "/v1/matches/%s", id);
}

typedef struct {
    Client ada, bob;
    const char *own[5]; /* waiting matches that ada has made */
    const char *seek, *invitation_to_her, *her_team_seat, *her_team_invitation;
    Match with_her_draw_offer;
} Offers;

static Offers make_offers(const Server *server) {
    Match begun = match_of_ada_and_bob(server);
    Client ada = begun.x, bob = begun.o;
    match_play(begun, "e5 d4");
    expect_status(post(ada, match_path(begun.id, "draw"), "action=offer"), 200);
    Match over = match_start(ada, bob, ULTIMATE);
    expect_status(match_act(ada, over.id, "resign"), 200);
    Offers offers = {ada, bob, .with_her_draw_offer = begun};
    offers.own[0] = offers.seek = reply_text(post(ada, "/v1/matchmaking", "game=ultimate"), "id");
    offers.own[1] = create(ada, ULTIMATE);
    offers.own[2] = create(ada, ULTIMATE ", 'opponent': 'bob'");
    offers.own[3] = reply_text(expect_status(match_act(ada, over.id, "rematch"), 201), "id");
    offers.own[4] = create(ada, TEAMS);
    expect_status(match_act(bob, offers.own[4], "join"), 200);
    offers.invitation_to_her = create(bob, ULTIMATE ", 'opponent': 'ada'");
    offers.her_team_invitation = create(bob, TEAMS ", 'teammates': ['ada']");
    offers.her_team_seat = create(bob, TEAMS ", 'side': 'x'");
    expect_status(match_act(ada, offers.her_team_seat, "join"), 200);
    return offers;
}

static void expect_her_offers_gone(const Offers *offers) {
    Client bob = offers->bob;
    for (int i = 0; i < COUNT_OF(offers->own); i++)
        expect_json(show(bob, offers->own[i]), 200, "{'aborted.reason': 'player_left'}");
    expect_json(show(bob, offers->her_team_seat), 200,
                "{'status': 'waiting', 'players': {'x': ['bob'], 'o': []}}");
    expect_json(match_show(offers->with_her_draw_offer), 200, "{'draw_offer': null}");
}

static void expect_all_gone_after(Server *server, void (*cut_off)(Client)) {
    Offers offers = make_offers(server);
    cut_off(offers.ada);
    expect_her_offers_gone(&offers);
    expect_json(show(offers.bob, offers.invitation_to_her), 200,
                "{'aborted.reason': 'player_left'}");
    expect_json(show(offers.bob, offers.her_team_invitation), 200,
                "{'status': 'waiting', 'invited': []}");
    match_act(offers.bob, offers.with_her_draw_offer.id, "resign"); /* unless she has */
    expect_json(match_act(offers.bob, offers.with_her_draw_offer.id, "rematch"), 403,
                "{'code': 'forbidden'}");
}

static void expect_no_invitation_reaches_ada(Client cy) {
    const char *const ways[] = {ULTIMATE ", 'opponent': 'ada'", TEAMS ", 'teammates': ['ada']",
                                TEAMS ", 'opponents': ['ada']"};
    for (int i = 0; i < COUNT_OF(ways); i++)
        expect_json(match_create(cy, ways[i]), 403, "{'rule': 'unavailable'}");
}

CUT_OFF_TEST(a_suspension_ends_every_offer) {
    expect_all_gone_after(server, suspend);
    Client cy = sign_up(server, "cy"), ada = {server, "ada"};
    expect_no_invitation_reaches_ada(cy);
    set_suspended(ada, "false");
    create(cy, ULTIMATE ", 'opponent': 'ada'");
    server_verify(server);
}

CUT_OFF_TEST(a_removal_ends_every_offer) {
    expect_all_gone_after(server, remove_account);
    server_verify(server);
}

CUT_OFF_TEST(so_does_the_last_sign_out_of_an_account_without_a_password) {
    expect_all_gone_after(server, sign_out);
    expect_no_invitation_reaches_ada(sign_up(server, "cy"));
    server_verify(server);
}

CUT_OFF_TEST(whoever_can_sign_in_again_loses_their_offers_but_can_be_invited) {
    Offers offers = make_offers(server);
    set_password(offers.ada);
    sign_out(offers.ada);
    expect_her_offers_gone(&offers);
    create(offers.bob, ULTIMATE ", 'opponent': 'ada'");
    Reply *back = post(anonymous(server), "/v1/tokens", "name=ada&password=long-enough-words");
    Client ada = with_token(offers.ada, reply_text(back, "token"));
    expect_json(match_act(ada, offers.invitation_to_her, "join"), 200, "{'status': 'active'}");
    expect_json(show(ada, offers.her_team_invitation), 200, "{'invited': ['ada']}");
}

CUT_OFF_TEST(offers_stand_while_a_full_token_is_left) {
    Offers offers = make_offers(server);
    Client laptop = further_token(offers.ada, "full");
    sign_out(offers.ada);
    expect_json(get(laptop, "/v1/matches?status=waiting"), 200, "{'items.#': 8}");
    expect_json(match_show(offers.with_her_draw_offer), 200, "{'draw_offer': 'x'}");
    sign_out(laptop);
    expect_her_offers_gone(&offers);
}

/* No work is stored, so this is how things stand until the work has got to them. */
CUT_OFF_TEST(no_offer_can_be_taken_up_before_the_work_is_done) {
    Offers offers = make_offers(server);
    Client bob = offers.bob, cy = sign_up(server, "cy");
    server_stop(server);
    run_sql(server->db, "UPDATE players SET suspended = 1 WHERE name = 'ada'");
    server_restart(server);
    expect_json(show(bob, offers.seek), 200, "{'status': 'waiting'}");
    expect_status(post(cy, "/v1/matchmaking", "game=ultimate"), 201);
    for (int i = 0; i < COUNT_OF(offers.own); i++)
        expect_problem(match_act(i == 4 ? cy : bob, offers.own[i], "join"), 409, "match_over");
    expect_json(match_act(cy, offers.her_team_seat, "join"), 200,
                "{'players': {'x': ['bob'], 'o': ['cy']}}");
    expect_problem(post(bob, match_path(offers.with_her_draw_offer.id, "draw"), "action=accept"),
                   409, "no_draw_offer");
    server_verify(server);
}

CUT_OFF_TEST(hundreds_of_offers_are_gone_by_the_answer) {
    Client ada = sign_up(server, "ada");
    matches_create(ada, 300, ULTIMATE);
    suspend(ada);
    expect_json(get(anonymous(server), "/v1/matches?status=waiting"), 200, "{'items': []}");
}

CUT_OFF_TEST(the_rest_of_a_team_may_still_offer_a_draw) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Client cy = sign_up(server, "cy"), dee = sign_up(server, "dee");
    const char *id = create(ada, TEAMS ", 'teammates': ['bob']"), *draw = match_path(id, "draw");
    match_act(bob, id, "join");
    match_act(cy, id, "join");
    match_act(dee, id, "join");
    expect_status(post(ada, draw, "action=offer"), 200);
    suspend(ada);
    expect_problem(post(cy, draw, "action=accept"), 409, "no_draw_offer");
    expect_status(post(bob, draw, "action=offer"), 200);
    expect_json(post(cy, draw, "action=accept"), 200, "{'result.reason': 'agreement'}");
}

static void change_password_elsewhere(Client player) {
    set_password(further_token(player, "full"));
}

static void recover(Client player) {
    expect_status(post(admin_of(player), text("/v1/players/%s/tokens", player.name), "{}"), 201);
}

static void expect_silence_after(const Server *server, void (*cut_off)(Client), int status) {
    Match match = match_of_ada_and_bob(server);
    const char *cup = reply_text(tournament_create(match.x, ""), "id");
    Client eve = sign_up(server, "eve"), tab = further_token(eve, "events");
    const char *of_match = match_path(match.id, "events");
    Events streams[] = {
        events_open(eve, of_match),
        events_open(anonymous(server), text("%s?access_token=%s", of_match, tab.token)),
        events_open(eve, text("/v1/tournaments/%s/events", cup)),
    };
    for (int i = 0; i < COUNT_OF(streams); i++)
        events_next(&streams[i]);
    Events mine = events_open(tab, "/v1/me/events"), others = events_open(match.o, of_match);
    Reply *polls[] = {still_waiting(server, poll_begin(eve, match.id, 2)),
                      still_waiting(server, request_begin(eve, "GET", "/v1/me/turn", NULL))};
    cut_off(eve);
    for (int i = 0; i < COUNT_OF(streams); i++)
        events_expect_end(&streams[i]);
    events_expect_end(&mine);
    for (int i = 0; i < COUNT_OF(polls); i++)
        expect_status(request_await(polls[i]), status);
    match_play(match, "e5");
    request_await_text(others.reply, "\"ply\":1");
}

CUT_OFF_TEST(streams_and_polls_end_with_a_suspension) {
    expect_silence_after(server, suspend, 403);
}

CUT_OFF_TEST(streams_and_polls_end_with_a_removal) {
    expect_silence_after(server, remove_account, 401);
}

CUT_OFF_TEST(streams_and_polls_end_with_a_sign_out) {
    expect_silence_after(server, sign_out, 401);
}

CUT_OFF_TEST(streams_and_polls_end_with_a_new_password) {
    expect_silence_after(server, change_password_elsewhere, 401);
}

CUT_OFF_TEST(streams_and_polls_end_with_a_recovery) {
    expect_silence_after(server, recover, 401);
}

CUT_OFF_TEST(the_end_of_another_token_costs_a_poll_and_a_stream_nothing) {
    Match match = match_of_ada_and_bob(server);
    Events events = events_open(match.o, match_path(match.id, "events"));
    events_next_match(&events);
    Reply *poll = still_waiting(server, poll_begin(match.o, match.id, 2));
    sign_out(further_token(match.o, "full"));
    match_play(match, "e5");
    expect_json(request_await(poll), 200, "{'ply': 1}");
    expect_json(events_next_match(&events), 200, "{'ply': 1}");
}

/* The suspension and the end of her seek are, as a rule, one commit. */
CUT_OFF_TEST(a_stream_does_not_hear_the_commit_that_ends_it) {
    Client ada = sign_up(server, "ada");
    create(ada, ULTIMATE);
    Events events = events_open(ada, "/v1/me/events");
    events_next_match(&events);
    suspend(ada);
    events_expect_end(&events);
}

CUT_OFF_TEST(a_teams_offer_of_a_draw_ends_with_the_member_who_made_it) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob"), cy = sign_up(server, "cy"),
           di = sign_up(server, "di");
    const char *id = create(ada, TEAMS ", 'side': 'x', 'teammates': ['bob']");
    expect_status(match_act(bob, id, "join"), 200);
    expect_status(match_act(cy, id, "join"), 200);
    expect_status(match_act(di, id, "join"), 200);
    expect_status(post(bob, match_path(id, "draw"), "action=offer"), 200);
    server_restart(server);
    suspend(ada);
    expect_json(show(cy, id), 200, "{'draw_offer': 'x', 'draw_offered_by': 'bob'}");
    suspend(bob);
    expect_json(show(cy, id), 200,
                "{'draw_offer': null, 'draw_offered_by': null, 'resigned_by': null}");
    expect_json(match_act(di, id, "resign"), 200, "{'resigned_by': 'di'}");
}
