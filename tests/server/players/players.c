#include "tests/support/harness.h"

static Reply *register_name(const Server *server, const char *name) {
    return request(anonymous(server), "POST", "/v1/players", text("{\"name\": \"%s\"}", name));
}

SERVER_TEST(players, registering_gives_a_token_and_a_location) {
    Reply *created =
        expect_json(register_name(server, "Ada"), 201, "{'name': 'Ada', 'bot': false}");
    expect_header(created, "Location", "/v1/players/");
    Reply *shown = get(anonymous(server), "%s", reply_header(created, "Location"));
    expect_same(expect_status(shown, 200), created, "id");
    Reply *me = get(with_token(anonymous(server), reply_text(created, "token")), "/v1/me");
    expect_same(expect_json(me, 200, "{'name': 'Ada'}"), created, "id");
    expect_time(me, "created_at");
}

SERVER_TEST(players, a_profile_shows_no_secret) {
    Reply *created = post(anonymous(server), "/v1/players", "name=ada&password=correct+horse");
    Client ada = with_token(anonymous(server), reply_text(created, "token"));
    Reply *profiles[] = {get(ada, "/v1/me"), get(anonymous(server), "/v1/players/ada")};
    for (int i = 0; i < COUNT_OF(profiles); i++) {
        const char *body = expect_status(profiles[i], 200)->body.data;
        require(!strstr(body, ada.token) && !strstr(body, "horse") && !strstr(body, "argon2"),
                "a secret shows in %s", body);
    }
}

SERVER_TEST(players, a_bot_stays_marked) {
    expect_status(post(anonymous(server), "/v1/players", "{'name': 'hal', 'bot': true}"), 201);
    expect_json(get(anonymous(server), "/v1/players/hal"), 200, "{'bot': true}");
}

SERVER_TEST(players, guests_get_names_of_their_own) {
    Reply *first = expect_mention(post(anonymous(server), "/v1/players", "{}"), "name", "guest-");
    Reply *second = expect_mention(post(anonymous(server), "/v1/players", "{}"), "name", "guest-");
    expect_same(get(anonymous(server), "/v1/players/%s", reply_text(first, "name")), first, "id");
    expect_same(get(anonymous(server), "/v1/players/%s", reply_text(second, "name")), second, "id");
    cr_assert_str_neq(reply_text(first, "id"), reply_text(second, "id"));
}

SERVER_TEST(players, an_unknown_name_is_not_found) {
    expect_problem(get(anonymous(server), "/v1/players/nobody"), 404, "not_found");
}

SERVER_TEST(players, names_may_be_in_any_script) {
    const char *names[] = {"7",
                           "Zoé",
                           "Мария",
                           "李明",
                           "محمد",
                           "हिन्दी",
                           "a_b-c",
                           "J.R",
                           "Ann Lee",
                           "-2-3",
                           text_repeat("é", 32)};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Reply *created =
            expect_json(register_name(server, names[i]), 201, "{'name': '%s'}", names[i]);
        expect_same(get(anonymous(server), "%s", reply_header(created, "Location")), created, "id");
    }
    expect_json(register_name(server, "O'Neil"), 201, "{'name': 'O\\u0027Neil'}");
}

SERVER_TEST(players, outer_spaces_are_not_part_of_a_name) {
    expect_json(register_name(server, "  Ada  "), 201, "{'name': 'Ada'}");
}

SERVER_TEST(players, unfit_names_are_refused) {
    const char *names[] = {"---",
                           "..",
                           "a/b",
                           "<b>",
                           "a+b",
                           "a,b",
                           "a\\nb",
                           "a\\tb",
                           "a\\u200bb",
                           "a\\u202eb",
                           "a😀",
                           text_repeat("a", 33),
                           text_repeat("é", 33)};
    for (int i = 0; i < COUNT_OF(names); i++)
        expect_invalid(register_name(server, names[i]), "name");
    expect_invalid(post(anonymous(server), "/v1/players", "{'name': ['ada']}"), "name");
}

SERVER_TEST(players, a_nul_does_not_cut_a_name_short) {
    Reply *replies[] = {register_name(server, "ada\\u0000x"),
                        post(anonymous(server), "/v1/players", "name=ada%%00x")};
    for (int i = 0; i < COUNT_OF(replies); i++)
        require(replies[i]->status == 400 || replies[i]->status == 422, "%s",
                reply_describe(replies[i]));
    expect_problem(get(anonymous(server), "/v1/players/ada"), 404, "not_found");
}

SERVER_TEST(players, the_servers_prefixes_are_reserved) {
    const char *names[] = {"computer-1", "guest-7", "deleted-2", "Computer-X", " GUEST-a"};
    for (int i = 0; i < COUNT_OF(names); i++)
        expect_invalid(register_name(server, names[i]), "name");
    expect_status(register_name(server, "guesthouse"), 201);
}

SERVER_TEST(players, names_are_unique_after_normalising_and_case_folding) {
    const char *twins[][2] = {
        {"ada", "ADA"},     {"bob", " bob "},      {"Zo\\u00e9", "Zoe\\u0301"},
        {"Émile", "éMILE"}, {"Straße", "STRASSE"}, {"ΟΔΟΣ", "οδος"},
    };
    for (int i = 0; i < COUNT_OF(twins); i++) {
        expect_status(register_name(server, twins[i][0]), 201);
        expect_problem(register_name(server, twins[i][1]), 409, "name_taken");
    }
    expect_status(register_name(server, "Zoe"), 201);
}

SERVER_TEST(players, any_spelling_of_a_name_finds_the_player) {
    sign_up(server, "Zoé B");
    const char *spellings[] = {"Zo%C3%A9%20B", "ZO%C3%89%20b", "zoe%CC%81%20b"};
    for (int i = 0; i < COUNT_OF(spellings); i++)
        expect_json(get(anonymous(server), "/v1/players/%s", spellings[i]), 200,
                    "{'name': 'Zoé B'}");
}
