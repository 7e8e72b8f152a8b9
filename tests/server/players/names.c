/* Names and passwords as keyboards type them, and names that pass for others. */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/postgres.h"

#define CYRILLIC_ADA "\u0430da"

static Reply *send_name(Client client, const char *method, const char *path, const char *name) {
    return request(client, method, path, text("{\"name\": \"%s\"}", name));
}

static Reply *join_as(const Server *server, const char *name) {
    return send_name(anonymous(server), "POST", "/v1/players", name);
}

static Reply *rename_to(Client client, const char *name) {
    return send_name(client, "PATCH", "/v1/me", name);
}

static Reply *find(const Server *server, const char *name) {
    const char *path = "/v1/players/";
    for (; *name; name++)
        path = text("%s%%%02X", path, (unsigned char)*name);
    return get(anonymous(server), "%s", path);
}

SERVER_TEST(names, one_is_shown_as_typed_and_found_from_any_keyboard) {
    const char *pairs[][2] = {{"O’Brien", "o'brien"},
                              {"O'Neil", "O’Neil"},
                              {"Мар\u02BCяна", "Мар’яна"},
                              {"Ka'iulani", "Ka\u02BBiulani"},
                              {"Jean\u00A0Dupont", "Jean Dupont"},
                              {"山田\u3000太郎", "山田 太郎"},
                              {"ジョン・スミス", "ジョン·スミス"},
                              {"علی\u200Cرضا", "علیرضا"}};
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        Reply *player = expect_status(join_as(server, pairs[i][0]), 201);
        cr_assert_str_eq(reply_text(player, "name"), pairs[i][0]);
        expect_same(get(anonymous(server), "%s", reply_header(player, "Location")), player, "id");
        expect_same(find(server, pairs[i][1]), player, "id");
        expect_problem(join_as(server, pairs[i][1]), 409, "name_taken");
    }
}

SERVER_TEST(names, a_look_alike_of_a_taken_one_is_refused_either_way_round) {
    Client ada = sign_up(server, "ada"), other = sign_up(server, "A\u0406ice");
    Reply *refusal = expect_problem(join_as(server, CYRILLIC_ADA), 409, "name_taken");
    expect_mention(expect_mention(refusal, "detail", "look-alike"), "detail", "\"ada\"");
    expect_problem(rename_to(other, CYRILLIC_ADA), 409, "name_taken");
    expect_problem(join_as(server, "alice"), 409, "name_taken");
    expect_problem(find(server, CYRILLIC_ADA), 404, "not_found");
    expect_status(rename_to(ada, CYRILLIC_ADA), 200);
    server_restart(server);
    expect_problem(join_as(server, "Ada"), 409, "name_taken");
}

SERVER_TEST(names, a_likeness_ends_with_its_name) {
    Client first = sign_up(server, CYRILLIC_ADA), second = sign_up(server, "b\u043Eb");
    expect_status(rename_to(first, "cy"), 200);
    expect_status(request(second, "DELETE", "/v1/me", NULL), 204);
    expect_status(join_as(server, "ada"), 201);
    expect_status(join_as(server, "bob"), 201);
}

SERVER_TEST(names, of_look_alikes_that_race_one_wins) {
    const char *names[] = {"ada", CYRILLIC_ADA, "ad\u0430", "\u0391DA"};
    Reply *replies[COUNT_OF(names)];
    for (int i = 0; i < COUNT_OF(names); i++)
        replies[i] =
            request_begin(anonymous(server), "POST", "/v1/players", text("name=%s", names[i]));
    cr_assert_eq(requests_count_status(replies, COUNT_OF(names), 201), 1);
}

SERVER_TEST(names, a_look_alike_of_the_servers_is_refused) {
    expect_mention(expect_invalid(join_as(server, "c\u043Emputer-8"), "name"), "detail",
                   "server's");
    expect_invalid(rename_to(sign_up(server, "ada"), "gu\u0435st-1"), "name");
}

SERVER_TEST(names, a_password_works_however_its_accents_are_encoded) {
    const char *spellings[] = {"caf\u00E9 1", "cafe\u0301 1", "caf\u00E9\u00A0\uFF11"};
    Client nobody = anonymous(server);
    for (int set = 0; set < COUNT_OF(spellings); set++) {
        Reply *player = post(nobody, "/v1/players", "name=p%d&password=%s", set, spellings[set]);
        for (int sent = 0; sent < COUNT_OF(spellings); sent++)
            expect_status(post(nobody, "/v1/tokens", "name=p%d&password=%s", set, spellings[sent]),
                          201);
        expect_status(post(nobody, "/v1/tokens", "name=p%d&password=cafe 1", set), 401);
        expect_status(request(with_token(nobody, reply_text(player, "token")), "PATCH", "/v1/me",
                              text("password=new&current_password=%s", spellings[!set])),
                      200);
    }
}

static Reply *join_with_password(const Server *server, const char *name) {
    return expect_status(
        post(anonymous(server), "/v1/players", "name=%s&password=%s-words", name, name), 201);
}

/* `first_name` is the one that they joined with, which is in their password. */
static void expect_sign_in(const Server *server, const char *name, const char *first_name) {
    const char *form = text("name=%s&password=%s-words", name, first_name);
    Reply *token = expect_status(request(anonymous(server), "POST", "/v1/tokens", form), 201);
    Client player = with_token(anonymous(server), reply_text(token, "token"));
    cr_assert_str_eq(reply_text(get(player, "/v1/me"), "name"), name);
    /* This saves the player again, with their folded name. */
    expect_status(
        request(player, "PATCH", "/v1/me",
                text("password=%s-words&current_password=%s-words", first_name, first_name)),
        200);
}

/* The first release took each of these beside the others, and folded it as shown here. */
SERVER_TEST(names, that_an_older_release_told_apart_survive_the_upgrade) {
    const char *names[][2] = {{"O\u02BCNeil", "o\u02BCneil"}, {"O'Neil", "o'neil"},
                              {"O\u02BBNeil", "o\u02BBneil"}, {"ada", "ada"},
                              {CYRILLIC_ADA, CYRILLIC_ADA},   {"Łukasz", "łukasz"},
                              {"Мар\u02BCя", "мар\u02BCя"}};
    for (int i = 0; i < COUNT_OF(names); i++)
        join_with_password(server, text("p%d", i));
    server_stop(server);
    const char *old = first_format_database(on_postgresql() ? "postgresql" : "sqlite");
    for (int i = 0; i < COUNT_OF(names); i++) {
        const char *shown = text_replace(names[i][0], "'", "''"),
                   *folded = text_replace(names[i][1], "'", "''"),
                   *hash = ask_sql(server->db,
                                   text("SELECT password_hash FROM players WHERE name = 'p%d'", i));
        run_sql(old, text("INSERT INTO players VALUES (%d, 'id%d', '%s', '%s', '%s', 0, 0, 0, 1)",
                          i + 1, i, shown, folded, hash));
    }
    stamp_format(old, 1);
    server = server_start((ServerOptions){old});
    for (int i = 0; i < 2 * COUNT_OF(names); i++)
        expect_sign_in(server, names[i / 2][0], text("p%d", i / 2));
    cr_assert_str_eq(reply_text(find(server, "o’neil"), "name"), "O'Neil");
    cr_assert_str_eq(reply_text(find(server, "МАР'Я"), "name"), "Мар\u02BCя");
    expect_json(get(anonymous(server), "/v1/players?q=luk"), 200, "{'items.#': 1}");
    expect_problem(join_as(server, "Łuk\u0430sz"), 409, "name_taken");
    expect_problem(join_as(server, "Map'я"), 409, "name_taken");
    server_verify(server);
}

SERVER_TEST(names, one_still_signs_in_if_another_icu_folded_it_otherwise) {
    join_with_password(server, "Zoé");
    server_stop(server);
    run_sql(server->db, "UPDATE players SET folded_name = 'other' WHERE name = 'Zoé'");
    server_restart(server);
    expect_problem(join_as(server, "Zoé"), 409, "name_taken");
    expect_sign_in(server, "Zoé", "Zoé");
    expect_status(find(server, "ZOÉ"), 200);
}
