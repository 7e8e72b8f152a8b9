/* What moderators and the admin may do to players, the log of it, and the site's texts. */
#include "tests/support/harness.h"
#include "tests/support/staff.h"
#include "tests/support/tournaments.h"

static Reply *change(Client by, const char *name, const char *members) {
    return request(by, "PATCH", text("/v1/players/%s", name), quoted("{%s}", members));
}

static Reply *recover(Client by, const char *name) {
    return post(by, text("/v1/players/%s/tokens", name), "reason=She+rang");
}

static void expect_admin_only(Reply *reply) {
    expect_json(reply, 403, "{'code': 'forbidden', 'rule': 'admin_only'}");
}

STAFFED_TEST(moderators, suspend_with_a_reason_which_the_player_and_the_log_are_told) {
    Client admin = the_admin(server), mia = new_moderator(server, "mia");
    Client pest = sign_up(server, "pest");
    expect_status(request(admin, "PATCH", "/v1/site", "contact=help@example.org"), 200);
    for (int repeat = 0; repeat < 2; repeat++)
        expect_json(change(mia, "pest", "'suspended': true, 'reason': '<b>Rude</b>'"), 200,
                    "{'suspended': true, 'suspension_reason': '<b>Rude</b>'}");
    Reply *refused = expect_json(
        get(pest, "/v1/me"), 403,
        "{'code': 'suspended', 'reason': '<b>Rude</b>', 'contact': 'help@example.org'}");
    expect_mention(refused, "detail", "help@example.org");
    cr_assert_null(strstr(refused->body.data, "mia"));
    cr_assert_null(strstr(get(anonymous(server), "/v1/players/pest")->body.data, "Rude"));
    expect_json(get(mia, "/v1/players?suspended=true"), 200,
                "{'items.#': 1, 'items.0.name': 'pest'}");
    const char *longest = text_repeat("😀", 200);
    expect_status(change(mia, "pest", text("'reason': '%s'", longest)), 200);
    expect_json(get(pest, "/v1/me"), 403, "{'reason': '%s'}", longest);
    expect_invalid(change(mia, "pest", "'suspended': false, 'reason': 'two\\nlines'"), "reason");
    expect_json(change(mia, "pest", "'suspended': false"), 200, "{'suspension_reason': null}");
    expect_status(get(pest, "/v1/me"), 200);

    expect_status(request(mia, "PATCH", "/v1/me", "name=Mia+B"), 200);
    Reply *page = expect_json(get(mia, "/v1/moderation/log?player=pest&limit=2"), 200,
                              "{'items.#': 2, 'items.0.action': 'lift_suspension',"
                              " 'items.0.by': 'Mia B', 'items.0.reason': null}");
    expect_json(
        get(mia, "/v1/moderation/log?player=pest&cursor=%s", reply_text(page, "next_cursor")), 200,
        "{'items.#': 1, 'items.0.action': 'suspend', 'items.0.player': 'pest',"
        " 'items.0.reason': '<b>Rude</b>', 'next_cursor': null}");
    expect_json(get(admin, "/v1/moderation/log"), 200,
                "{'items.#': 5, 'items.3.action': 'edit_site', 'items.3.detail': 'contact',"
                " 'items.4.action': 'add_moderator', 'items.4.by': null}");
    server_verify(server);
}

STAFFED_TEST(moderators, cannot_act_on_the_admin_on_each_other_or_once_dismissed) {
    Client admin = the_admin(server), mia = new_moderator(server, "mia");
    Client ada = sign_up(server, "ada");
    new_moderator(server, "max");
    expect_problem(change(ada, "mia", "'suspended': true"), 403, "forbidden");
    expect_problem(get(ada, "/v1/moderation/log"), 403, "forbidden");
    expect_problem(get(anonymous(server), "/v1/moderation/log"), 401, "unauthorized");
    expect_problem(get(ada, "/v1/players?moderator=true"), 403, "forbidden");
    cr_assert_null(reply_find(get(ada, "/v1/players/mia"), "moderator"));
    expect_json(get(mia, "/v1/players?moderator=true"), 200, "{'items.#': 2}");
    for (int i = 0; i < 2; i++) {
        const char *name = i ? "max" : "mia";
        expect_admin_only(change(mia, name, "'suspended': true"));
        expect_admin_only(change(mia, name, "'name': 'other'"));
        expect_admin_only(recover(mia, name));
    }
    expect_admin_only(change(mia, "ada", "'moderator': true"));
    expect_admin_only(change(mia, "ada", "'may_enrol': true"));
    expect_problem(request(mia, "DELETE", "/v1/players/ada", NULL), 403, "forbidden");
    expect_problem(request(mia, "PATCH", "/v1/site", "notice=Hello"), 403, "forbidden");

    expect_json(change(admin, "ada", "'suspended': true"), 200, "{'suspended_by_admin': true}");
    expect_admin_only(change(mia, "ada", "'suspended': false"));
    expect_admin_only(change(mia, "ada", "'suspended': true, 'reason': 'Mine now'"));
    expect_json(get(admin, "/v1/moderation/log"), 200, "{'items.#': 3}");

    expect_json(change(admin, "mia", "'moderator': false"), 200, "{'moderator': false}");
    expect_problem(get(mia, "/v1/moderation/log"), 403, "forbidden");
    expect_json(get(mia, "/v1/me"), 200, "{'moderator': false}");
}

STAFFED_TEST(moderators, recover_ordinary_players_and_no_teacher) {
    Client admin = the_admin(server), mia = new_moderator(server, "mia");
    Client ada = sign_up(server, "ada"), teacher = sign_up(server, "teacher");
    Reply *token = expect_json(recover(mia, "ada"), 201, "{'name': 'ada', 'tournament': null}");
    expect_status(get(ada, "/v1/me"), 401);
    expect_status(get(with_token(ada, reply_text(token, "token")), "/v1/me"), 200);
    expect_json(get(mia, "/v1/moderation/log"), 200,
                "{'items.0.action': 'recover', 'items.0.reason': 'She rang'}");
    expect_status(change(admin, "ada", "'may_enrol': true"), 200);
    expect_admin_only(recover(mia, "ada"));

    Tournament cup = {reply_text(tournament_create(teacher, ""), "id"), teacher};
    expect_status(tournament_act(cup, teacher, "roster", "'rows': ['Li'], 'public_names': true"),
                  200);
    expect_admin_only(recover(mia, "teacher"));
    expect_status(recover(admin, "teacher"), 201);
    expect_json(change(admin, "Li", "'moderator': true"), 403, "{'rule': 'pupil'}");

    expect_status(post(admin, "/v1/players", "name=eve"), 201);
    expect_status(request(admin, "DELETE", "/v1/players/eve", "reason=Asked"), 204);
    expect_json(get(mia, "/v1/moderation/log"), 200,
                "{'items.0.action': 'remove', 'items.0.reason': 'Asked',"
                " 'items.1.action': 'register'}");
}

STAFFED_TEST(moderators, take_a_name_out_of_use) {
    Client mia = new_moderator(server, "mia"), pest = sign_up(server, "Rude One");
    Client bob = sign_up(server, "bob");
    Match match = match_start(pest, bob, "'game': 'ultimate'");
    expect_problem(change(mia, "Rude%20One", "'name': 'Bob', 'suspended': true"), 409,
                   "name_taken");
    expect_json(change(mia, "Rude%20One", "'name': 'Kind One', 'reason': 'Insulting'"), 200,
                "{'name': 'Kind One', 'suspended': false}");
    expect_json(match_show(match), 200, "{'players.x': ['Kind One']}");
    expect_json(get(pest, "/v1/me"), 200, "{'renamed.reason': 'Insulting'}");
    expect_json(get(mia, "/v1/moderation/log"), 200,
                "{'items.0.action': 'rename', 'items.0.player': 'Kind One',"
                " 'items.0.detail': 'Rude One'}");
    const char *retired = "{'code': 'name_taken', 'rule': 'retired_name'}";
    expect_json(request(pest, "PATCH", "/v1/me", "name=Rude+One"), 409, "%s", retired);
    expect_json(post(anonymous(server), "/v1/players", "name=RUDE+ONE"), 409, "%s", retired);
    expect_json(post(anonymous(server), "/v1/players", "name=Rudе+One"), 409, "%s", retired);
    expect_json(change(mia, "bob", "'name': 'Rude One'"), 409, "%s", retired);

    /* A mistake can be undone, and a new spelling takes nothing away. */
    expect_status(change(mia, "Kind%20One", "'name': 'Rude One'"), 200);
    expect_status(change(mia, "bob", "'name': 'Bob'"), 200);
    expect_status(request(bob, "PATCH", "/v1/me", "name=BOB"), 200);
    expect_status(request(pest, "PATCH", "/v1/me", "name=rude+one"), 200);
    expect_json(request(bob, "PATCH", "/v1/me", "name=Morpion+Moderator"), 422,
                "{'field': 'name', 'rule': 'reserved_name'}");
    server_verify(server);
}

PROCESS_TEST(site_texts, are_for_anybody_to_read_even_on_a_site_for_members) {
    Server *server =
        server_start((ServerOptions){.flags = {"--admin-token", ADMIN_TOKEN, "--members-only"}});
    Client admin = the_admin(server), stranger = anonymous(server);
    Reply *blank = expect_json(get(stranger, "/v1/site"), 200,
                               "{'members_only': true, 'name': null, 'privacy': null}");
    Client returning =
        with_header(stranger, text("If-None-Match: %s", reply_header(blank, "ETag")));
    expect_status(get(returning, "/v1/site"), 304);
    expect_status(request(stranger, "PATCH", "/v1/site", "name=Mine"), 401);
    expect_status(request(admin, "PATCH", "/v1/site",
                          "name=<Club>&notice=Soon&about=One%0D%0A%0D%0ATwo%0DThree"),
                  200);
    expect_invalid(request(admin, "PATCH", "/v1/site", "name=Other&notice=a%0Ab"), "notice");
    expect_invalid(request(admin, "PATCH", "/v1/site", "about=a%1Bb"), "about");
    expect_invalid(request(admin, "PATCH", "/v1/site", text("privacy=%s", text_repeat("é", 20001))),
                   "privacy");
    const char *longest = text_repeat("😀", 20000);
    expect_status(request(admin, "PATCH", "/v1/site", text("notice=&privacy=%s", longest)), 200);
    expect_json(get(returning, "/v1/site"), 200,
                "{'name': '<Club>', 'about': 'One\\n\\nTwo\\nThree', 'notice': null,"
                " 'privacy': '%s'}",
                longest);
}
