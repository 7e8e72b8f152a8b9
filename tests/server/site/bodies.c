/* How request bodies and query strings are read. */
#include <string.h>

#include "tests/support/harness.h"

enum { BODY_LIMIT = 64 * 1024 };

static Reply *send_player(const Server *server, const char *body) {
    return request(anonymous(server), "POST", "/v1/players", body);
}

static const char *player_padded_to(const char *name, int size) {
    const char *start = text("{\"name\": \"%s\"", name);
    return text("%s%s}", start, text_repeat(" ", size - (int)strlen(start) - 1));
}

static void expect_exact_limit(Client client) {
    expect_status(request(client, "POST", "/v1/players", player_padded_to("ada", BODY_LIMIT)), 201);
    expect_problem(request(client, "POST", "/v1/players", player_padded_to("bob", BODY_LIMIT + 1)),
                   413, "body_too_large");
    expect_problem(get(anonymous(client.server), "/v1/players/bob"), 404, "not_found");
}

SERVER_TEST(bodies, json_is_read_whatever_the_content_type) {
    const char *headers[] = {"Content-Type: application/json", "Content-Type: text/plain",
                             "Content-Type: application/x-www-form-urlencoded", "Content-Type:"};
    for (int i = 0; i < COUNT_OF(headers); i++) {
        Client client = with_header(anonymous(server), headers[i]);
        expect_json(post(client, "/v1/players", "{'name': 'p%d'}", i), 201, "{'name': 'p%d'}", i);
    }
}

SERVER_TEST(bodies, a_byte_order_mark_and_leading_space_are_skipped) {
    expect_json(send_player(server, "\xef\xbb\xbf{\"name\": \"ada\"}"), 201, "{'name': 'ada'}");
    expect_json(send_player(server, " \r\n{\"name\": \"bob\"}\r\n"), 201, "{'name': 'bob'}");
}

SERVER_TEST(bodies, no_body_is_an_empty_object) {
    expect_mention(expect_status(send_player(server, NULL), 201), "name", "guest-");
    expect_mention(expect_status(send_player(server, ""), 201), "name", "guest-");
}

SERVER_TEST(bodies, a_form_is_decoded) {
    expect_json(send_player(server, "name=Zo%C3%A9+B&bot=true"), 201,
                "{'name': 'Zoé B', 'bot': true}");
}

SERVER_TEST(bodies, a_form_has_dotted_keys_and_lists) {
    Reply *replay = post(anonymous(server), "/v1/games/tempest/replay",
                         "moves=a1,c3&options.max_plies=20&options.tiles=veil,ellipsis,fate,"
                         "gravity,conversion,translation,mirror,satellite,elevator");
    expect_json(replay, 200, "{'ply': 2, 'options.max_plies': 20, 'options.tiles.8': 'elevator'}");
    expect_json(post(anonymous(server), "/v1/games/ultimate/replay", "moves=e5"), 200,
                "{'ply': 1}");
}

/* Gives what curl prints of a POST as that player. */
static const char *run_curl(Client client, const char *path, const char *flags) {
    const char *command = text("curl -s --noproxy '*' http://%s%s -H 'Authorization: Bearer %s' %s",
                               client.server->address, path, client.token, flags);
    return expect_exit(process_start(WORDS("bash", "-c", command), NULL), 0)->out;
}

static void expect_printed(const char *printed, const char *part) {
    require(strstr(printed, quoted("%s", part)), "no %s in %s", part, printed);
}

SERVER_TEST(bodies, a_form_may_be_multipart) {
    Client ada = sign_up(server, "ada");
    expect_printed(run_curl(ada, "/v1/matches", "-F game=tempête -F clock.per_move_ms=5000"),
                   "'per_move_ms':5000");
    expect_printed(run_curl(ada, "/v1/games/ultimate/replay", "-F moves=@<(echo e5,d4)"),
                   "'ply':2");
}

#define PART(parameters, value)                                                                    \
    "--bb\r\nContent-Disposition: form-data; " parameters "\r\n\r\n" value "\r\n"

static Reply *send_parts(const Server *server, const char *parameters, const char *body) {
    Client client =
        with_header(anonymous(server), text("Content-Type: multipart/form-data%s", parameters));
    return request(client, "POST", "/v1/players", body);
}

SERVER_TEST(bodies, a_multipart_form_may_be_framed_in_any_legal_way) {
    const char *parameters[] = {"; boundary=bb", "; boundary=\"bb\"", ";boundary=bb; charset=UTF-8",
                                "; charset=UTF-8; boundary=\"bb\";x=y"};
    for (int i = 0; i < COUNT_OF(parameters); i++)
        expect_json(send_parts(server, parameters[i],
                               text("a-preamble\r\n" PART("name=\"name\"", "p%d")
                                        PART("name=\"bot\"", "true") "--bb--\r\nan epilogue",
                                    i)),
                    201, "{'name': 'p%d', 'bot': true}", i);
    expect_mention(expect_status(send_parts(server, *parameters, "--bb--\r\n"), 201), "name",
                   "guest-");
    expect_json(send_parts(server, *parameters, "{\"name\": \"bb\"}"), 201, "{'name': 'bb'}");
}

SERVER_TEST(bodies, a_part_may_be_empty_or_long_or_a_mislabelled_file) {
    const char *boundary = "; boundary=bb";
    expect_invalid(send_parts(server, boundary,
                              PART("name=\"bot\"", "true") PART("name=\"colour\"", "") "--bb--"),
                   "colour");
    /* Around the size of the library's buffer, so that the boundary straddles its end. */
    for (int size = 2030; size < 2060; size++)
        expect_json(
            send_parts(server, boundary,
                       text(PART("name=\"name\"", "%sé%d") PART("name=\"bot\"", "true") "--bb--",
                            text_repeat(" ", size), size)),
            201, "{'name': 'é%d', 'bot': true}", size);
    expect_json(
        send_parts(
            server, boundary,
            PART("name=\"name\"; filename=\"a;b\"\r\nContent-Type: text/plain; charset=macintosh",
                 "Zoé") "--bb--"),
        201, "{'name': 'Zoé'}");
}

SERVER_TEST(bodies, a_broken_multipart_form_is_refused) {
    const char *whole = PART("name=\"name\"", "ada") PART("name=\"bot\"", "true") "--bb--";
    for (int size = 1; size < (int)strlen(whole); size++)
        expect_problem(send_parts(server, "; boundary=bb", text("%.*s", size, whole)), 400,
                       "malformed_body");
    const char *parameters[] = {"", "; boundary=", "; boundary=\"", "; boundary=\"\"",
                                "; boundary=other"};
    for (int i = 0; i < COUNT_OF(parameters); i++)
        expect_mention(
            expect_problem(send_parts(server, parameters[i], whole), 400, "malformed_body"),
            "detail", "boundary");
    expect_mention(send_parts(server, "; boundary=b", text_replace(whole, "--bb", "--b")), "detail",
                   "two characters");
    expect_mention(send_parts(server, "; boundary=bb", PART("filename=\"a\"", "1") "--bb--"),
                   "detail", "no name");
    expect_invalid(send_parts(server, "; boundary=bb",
                              PART("name=\"a\"", "1") PART("name=\"a\"", "2") "--bb--"),
                   "a");
    expect_problem(get(anonymous(server), "/v1/players/ada"), 404, "not_found");
}

SERVER_TEST(bodies, are_utf_8_whatever_their_content_type_says) {
    const char *body = "{\"name\": \"Zo\xE9\"}";
    expect_json(send_player(server, body), 400, "{'rule': 'unknown_charset', 'column': 13}");
    Client latin =
        with_header(anonymous(server), "Content-Type: application/json; charset=iso-8859-1");
    expect_json(request(latin, "POST", "/v1/players", body), 400, "{'rule': 'unknown_charset'}");
    expect_json(request(latin, "POST", "/v1/players", "{\"name\": \"Zoé\"}"), 201,
                "{'name': 'Zoé'}");
}

SERVER_TEST(bodies, a_file_may_be_in_utf_16_as_powershell_saves_it) {
    Client ada = sign_up(server, "ada");
    const char *file = "@<(printf '\uFEFF{\"name\": \"Zoé\"}\\r\\n' | iconv -f UTF-8 -t UTF-16LE)";
    expect_printed(run_curl(ada, "/v1/players", text("-d %s", file)), "--data-binary");
    expect_printed(run_curl(ada, "/v1/players", text("--data-binary %s", file)), "'name':'Zoé'");
}

SERVER_TEST(bodies, a_clock_with_a_separator_of_thousands_is_refused) {
    Client ada = sign_up(server, "ada");
    Reply *reply = post(ada, "/v1/matches", "game=ultimate&clock.initial_ms=300.000");
    expect_mention(expect_invalid(reply, "clock.initial_ms"), "detail", "ambiguous");
    expect_json(get(ada, "/v1/matches"), 200, "{'items': []}");
}

SERVER_TEST(bodies, a_time_without_seconds_or_offset_is_in_utc) {
    const char *at = reply_text(match_show(match_of_ada_and_bob(server)), "created_at");
    expect_json(get(anonymous(server), "/v1/matches?since=%.16s", at), 200, "{'items.#': 1}");
    expect_json(get(anonymous(server), "/v1/matches?until=%.16s", at), 200, "{'items.#': 0}");
}

SERVER_TEST(bodies, a_move_can_be_a_form) {
    Match match = match_of_ada_and_bob(server);
    expect_json(post(match.x, match_path(match.id, "moves"), "move=e5&ply=0"), 200,
                "{'last_move': 'e5'}");
}

SERVER_TEST(bodies, broken_json_is_refused_with_its_line_and_column) {
    Reply *reply = send_player(server, "{\n\n\"name\": ada}");
    expect_problem(reply, 400, "malformed_body");
    expect_mention(expect_mention(reply, "detail", "line 3"), "detail", "column");
}

SERVER_TEST(bodies, what_is_neither_an_object_nor_a_form_is_refused) {
    const char *bodies[] = {
        "[]", "ada", "3", "{", "{} {}", "{\"name\": \"\xff\"}", "{\xff", text_repeat("[", 30000),
    };
    for (int i = 0; i < COUNT_OF(bodies); i++)
        expect_problem(send_player(server, bodies[i]), 400, "malformed_body");
}

SERVER_TEST(bodies, a_repeated_key_is_refused) {
    expect_problem(post(anonymous(server), "/v1/players", "{'name': 'ada', 'name': 'bob'}"), 400,
                   "malformed_body");
}

SERVER_TEST(bodies, deep_nesting_does_not_overflow_the_stack) {
    const char *nested = text("{\"name\": %s%s}", text_repeat("[", 2000), text_repeat("]", 2000));
    Reply *reply = send_player(server, nested);
    require(reply->status == 400 || reply->status == 422, "%s", reply_describe(reply));
}

SERVER_TEST(bodies, case_and_outer_spaces_are_forgiven) {
    Client ada = sign_up(server, "ada");
    sign_up(server, "bob");
    Reply *match = match_create(ada, "'game': ' ULTIMATE ', 'side': ' O', 'opponent': ' BOB ', "
                                     "'options': {'tiebreak': 'Most_Boards '}");
    expect_json(match, 201,
                "{'game': 'ultimate', 'you': 'o', 'invited': ['bob'],"
                " 'options.tiebreak': 'most_boards'}");
}

SERVER_TEST(bodies, numbers_may_be_strings_or_whole_decimals) {
    Client ada = sign_up(server, "ada");
    const char *spellings[] = {"30", "'30'", "30.0"};
    for (int i = 0; i < COUNT_OF(spellings); i++) {
        const char *settings =
            text("'game': 'tempest', 'options': {'max_plies': %s}", spellings[i]);
        expect_json(match_create(ada, settings), 201, "{'options.max_plies': 30}");
    }
}

SERVER_TEST(bodies, a_number_is_never_rounded_or_wrapped) {
    Match match = match_of_ada_and_bob(server);
    const char *plies[] = {"0.5", "4294967296", "'0x'", "-1", "1e300", "false", "[0]"};
    for (int i = 0; i < COUNT_OF(plies); i++)
        expect_invalid(
            post(match.x, match_path(match.id, "moves"), "{'move': 'e5', 'ply': %s}", plies[i]),
            "ply");
    expect_json(match_show(match), 200, "{'ply': 0}");
}

SERVER_TEST(bodies, booleans_may_be_strings) {
    Client client = anonymous(server);
    expect_json(post(client, "/v1/players", "{'bot': 'true'}"), 201, "{'bot': true}");
    expect_json(post(client, "/v1/players", "{'bot': 'false'}"), 201, "{'bot': false}");
    expect_invalid(post(client, "/v1/players", "{'bot': 'perhaps'}"), "bot");
}

SERVER_TEST(bodies, null_stands_for_an_absent_field) {
    Client ada = sign_up(server, "ada");
    expect_json(
        match_create(ada, "'game': 'ultimate', 'side': null, 'opponent': null, 'options': null"),
        201, "{'invited': [], 'options': {'tiebreak': 'draw'}}");
    expect_invalid(match_create(ada, "'game': null"), "game");
}

SERVER_TEST(bodies, a_misspelt_field_is_refused_by_name_and_changes_nothing) {
    Client ada = sign_up(server, "ada");
    expect_invalid(match_create(ada, "'game': 'ultimate', 'oponent': 'bob'"), "oponent");
    expect_invalid(match_create(ada, "'game': 'ultimate', 'options': {'tiebrake': 'draw'}"),
                   "options.tiebrake");
    expect_invalid(post(ada, "/v1/matches", "game=ultimate&sied=x"), "sied");
    expect_json(get(ada, "/v1/matches"), 200, "{'items': []}");
}

SERVER_TEST(bodies, routes_without_fields_refuse_one_too) {
    Match match = match_of_ada_and_bob(server);
    expect_invalid(post(match.x, match_path(match.id, "resign"), "{'really': false}"), "really");
    expect_json(match_show(match), 200, "{'status': 'active'}");
}

SERVER_TEST(bodies, an_unknown_query_parameter_is_refused_by_name) {
    Client client = anonymous(server);
    expect_invalid(get(client, "/v1/matches?gmae=ultimate"), "gmae");
    expect_invalid(get(client, "/v1/games?verbose"), "verbose");
    expect_invalid(post(client, "/v1/players?colour=red", "{'name': 'ada'}"), "colour");
    expect_problem(get(client, "/v1/players/ada"), 404, "not_found");
    expect_status(get(client, "/healthz?probe=1"), 200);
}

SERVER_TEST(bodies, a_refused_name_that_is_not_utf8_still_gives_a_problem_document) {
    expect_problem(get(anonymous(server), "/v1/matches?%%ff=1"), 422, "invalid_field");
    expect_problem(get(anonymous(server), "/v1/players/%%ff"), 404, "not_found");
}

SERVER_TEST(bodies, the_limit_is_exactly_64_kib) {
    expect_exact_limit(with_header(anonymous(server), "Expect: 100-continue"));
}

SERVER_TEST(bodies, a_large_length_is_refused_before_the_body_is_sent) {
    Reply *reply = raw_request(server, "POST /v1/players HTTP/1.1\r\nHost: test\r\n"
                                       "Connection: close\r\nContent-Length: 10000000\r\n\r\n");
    expect_problem(reply, 413, "body_too_large");
}

SERVER_TEST(bodies, chunked_bodies_are_counted) {
    expect_exact_limit(with_header(anonymous(server), "Transfer-Encoding: chunked"));
}

SERVER_TEST(bodies, a_body_may_arrive_in_pieces) {
    int connection = raw_connect(server);
    raw_send(connection, "POST /v1/players HTTP/1.1\r\nHost: test\r\nConnection: close\r\n"
                         "Content-Length: 8\r\n\r\nname=");
    /* A round trip on another connection lets the server read the first piece alone. */
    expect_status(get(anonymous(server), "/healthz"), 200);
    raw_send(connection, "ada");
    expect_json(raw_read_reply(connection), 201, "{'name': 'ada'}");
}
