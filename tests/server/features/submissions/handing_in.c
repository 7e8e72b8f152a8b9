#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/server/features/submissions/fixture.h"
#include "tests/support/time_travel.h"

#define HELLO_SHA256 "5891b5b522d5df086d0ff0b110fbd9d21bb4fc7163af34d08286a2e846f6be03"
#define FORM "Content-Type: multipart/form-data; boundary=edge"

static const char *part(const char *disposition, const char *value) {
    return text("--edge\r\nContent-Disposition: form-data; %s\r\n\r\n%s\r\n", disposition, value);
}

static Reply *hand_in_form(Tournament tournament, Client client, const char *query,
                           const char *parts) {
    return hand_in(tournament, with_header(client, FORM), query, text("%s--edge--\r\n", parts));
}

/* Every byte, and much that looks like the beginning of a form's boundary. */
static const char *write_binary(const char *name, int size) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    unsigned seed = 1;
    for (int i = 0; i < size; i++)
        (void)putc(i % 997 < 30 ? "\r\n----------------------------"[i % 997] : rand_r(&seed),
                   file);
    require(fclose(file) == 0, "cannot write %s", path);
    return path;
}

SERVER_TEST(handing_in, a_file_waits_and_is_given_back_as_an_attachment) {
    Tournament cup = tournament_open(server, 1, HOSTED);
    Client p1 = entrant(server, 1);
    Reply *version = expect_json(
        hand_in(cup, p1, "filename=bot.py", "hello\n"), 202,
        "{'player': 'p1', 'player_id': '%s', 'tournament': '%s', 'filename': 'bot.py', 'size': 6,"
        " 'sha256': '" HELLO_SHA256 "', 'protocol': 'json', 'language': null, 'status': 'waiting',"
        " 'plays': false, 'has_file': true}",
        reply_text(get(p1, "/v1/me"), "id"), cup.id);
    expect_time(version, "created_at");
    expect_json(get(p1, "%s", reply_header(version, "Location")), 200,
                "{'id': '%s', 'log': '', 'status': 'waiting'}", reply_text(version, "id"));
    Reply *file = expect_status(download(p1, version), 200);
    cr_expect_str_eq(file->body.data, "hello\n");
    expect_header(file, "Content-Type", "application/octet-stream");
    expect_header(file, "X-Content-Type-Options", "nosniff");
    expect_header(file, "Content-Security-Policy", "sandbox");
    expect_header(file, "Content-Disposition", "attachment; filename=\"bot.py\"");
    expect_header(
        request(p1, "HEAD", text("/v1/programs/%s/file", reply_text(version, "id")), NULL),
        "Content-Length", "6");
    server_verify(server);
}

SERVER_TEST(handing_in, the_body_is_the_file_whatever_its_type_or_its_looks) {
    Tournament cup = tournament_open(server, 1, HOSTED);
    const char *types[] = {"Content-Type:", "Content-Type: application/json",
                           "Content-Type: text/plain; charset=utf-16", FORM};
    const char *bodies[] = {"{\"filename\": \"other.py\"}", "a=1&b=%zz+", "\xef\xbb\xbfx\r\n\xff",
                            "-- Lua\n"};
    for (int i = 0; i < COUNT_OF(types) * COUNT_OF(bodies); i++) {
        Client p1 = with_header(entrant(server, 1), types[i % COUNT_OF(types)]);
        const char *body = bodies[i / COUNT_OF(types)];
        Reply *version =
            expect_json(hand_in(cup, p1, "filename=a.py", body), 202, "{'filename': 'a.py'}");
        cr_expect_str_eq(download(p1, version)->body.data, body);
    }
}

SERVER_TEST(handing_in, exactly_4_mib_pass_either_way_and_are_stored_once) {
    Tournament cup = tournament_open(server, 1, HOSTED);
    Client p1 = entrant(server, 1);
    const char *path = write_binary("bot.zip", 4 * MIB);
    Reply *form = hand_in_by_curl(cup, p1, "", "-F", text("file=@%s", path));
    Reply *bare = hand_in_by_curl(cup, p1, "filename=bot.zip", "--data-binary", text("@%s", path));
    expect_same(expect_json(bare, 202, "{'size': %d}", 4 * MIB), form, "sha256");
    Reply *file = download(p1, form);
    cr_expect(file_equals(path, (Bytes){file->body.data, file->body.size}));
    cr_expect_eq(ask_number(server->db, "SELECT sum(length(bytes)) FROM program_parts"), 4L * MIB);

    FILE *longer = fopen(path, "ab");
    require(putc('x', longer) != EOF && fclose(longer) == 0, "cannot write %s", path);
    expect_json(hand_in_by_curl(cup, p1, "", "-F", text("file=@%s", path)), 413,
                "{'code': 'body_too_large'}");
    expect_json(hand_in_by_curl(cup, p1, "filename=a.zip", "--data-binary", text("@%s", path)), 413,
                "{'code': 'body_too_large'}");
    Reply *huge = hand_in(cup, p1, "filename=a.zip", text_repeat(noise(KIB, 1), 5 * KIB));
    expect_mention(expect_problem(huge, 413, "body_too_large"), "detail", "4 MiB (4194304 bytes)");
    expect_json(list_programs(cup, p1, ""), 200, "{'items.#': 2}");
    server_verify(server);
}

SERVER_TEST(handing_in, a_form_may_have_the_fields_and_any_name_for_its_file) {
    Tournament cup = tournament_open(server, 1, HOSTED);
    Client p1 = entrant(server, 1);
    const char *file = part("name=\"program\"; filename=\"C:\\fakepath\\Zoé.c\"", "hello\n");
    expect_json(hand_in_form(cup, p1, "", file), 202,
                "{'filename': 'Zoé.c', 'sha256': '" HELLO_SHA256 "'}");
    expect_json(hand_in_form(cup, p1, "filename=a.py", file), 202, "{'filename': 'a.py'}");
    const char *all =
        text("%s%s%s%s", part("name=\"player\"", "P1"), file,
             part("name=\"protocol\"", "codingame"), part("name=\"filename\"", "b.py"));
    expect_json(hand_in_form(cup, cup.organiser, "protocol=codingame", all), 202,
                "{'filename': 'b.py', 'protocol': 'codingame', 'player': 'p1', 'size': 6}");
    expect_json(hand_in_form(cup, p1, "filename=a.py", part("name=\"file\"", "x")), 202,
                "{'size': 1}");
    expect_json(hand_in_form(cup, p1, "", text("%s%s", file, part("name=\"filename\"", ""))), 202,
                "{'filename': 'Zoé.c'}");

    expect_invalid(hand_in_form(cup, cup.organiser, "protocol=json", all), "protocol");
    expect_invalid(hand_in_form(cup, p1, "", text("%s%s", file, file)), "file");
    expect_invalid(hand_in_form(cup, p1, "", part("name=\"filename\"", "a.py")), "file");
    expect_invalid(hand_in_form(cup, p1, "", part("name=\"file\"; filename=\"a.py\"", "")), "file");
    expect_invalid(hand_in_form(cup, p1, "", text("%s%s", file, part("name=\"protocl\"", "json"))),
                   "protocl");
    expect_problem(hand_in(cup, with_header(p1, FORM), "", file), 400, "malformed_body");
}

SERVER_TEST(handing_in, a_name_is_its_last_part_and_is_quoted_in_the_download) {
    Tournament cup = tournament_open(server, 1, HOSTED);
    Client p1 = entrant(server, 1);
    expect_json(hand_in(cup, p1, "filename=../../src/bot.tar.gz", "x"), 202,
                "{'filename': 'bot.tar.gz'}");
    Reply *odd = hand_in(cup, p1, "filename=%20a%22;%20%C3%A9%25.py%20", "x");
    cr_expect_str_eq(reply_text(odd, "filename"), "a\"; é%.py");
    cr_expect_str_eq(
        reply_header(download(p1, odd), "Content-Disposition"),
        "attachment; filename=\"a__ ___.py\"; filename*=UTF-8''a%22%3B%20%C3%A9%25.py");
    expect_status(hand_in(cup, p1, text("filename=%s", noise(255, 1)), "x"), 202);
    const char *refused[] = {"",          "src/",           "..",         "a%0D%0Ab.py", "%1B.c",
                             "a%C2%85.c", "a%E2%80%AEyp.c", noise(256, 1)};
    for (int i = 0; i < COUNT_OF(refused); i++)
        expect_invalid(hand_in(cup, p1, text("filename=%s", refused[i]), "x"), "filename");
    expect_invalid(hand_in(cup, p1, "", "x"), "filename");
    expect_invalid(hand_in_form(cup, p1, "", part("name=\"f\"; filename=\"\xe9.py\"", "x")),
                   "filename");
    expect_invalid(hand_in(cup, p1, "filename=a.py", ""), "file");
}

SERVER_TEST(handing_in, only_a_present_entrant_of_a_hosted_event_has_a_program) {
    Tournament cup = tournament_open(server, 3, HOSTED ", 'game': 'tempest'");
    Client p1 = entrant(server, 1), stranger = entrant(server, 4), teacher = cup.organiser;
    const char *id = reply_text(get(p1, "/v1/me"), "id");
    expect_json(hand_in(cup, teacher, text("filename=a.py&player=%s", id), "x"), 202,
                "{'player': 'p1'}");
    expect_status(hand_in(cup, p1, "filename=a.py&player=p1", "x"), 202);
    expect_problem(hand_in(cup, p1, "filename=a.py&player=p2", "x"), 404, "not_found");
    expect_problem(hand_in(cup, stranger, "filename=a.py", "x"), 404, "not_found");
    expect_status(hand_in(cup, anonymous(server), "filename=a.py", "x"), 401);
    expect_invalid(hand_in(cup, p1, "filename=a.py&protocol=codingame", "x"), "protocol");

    expect_status(tournament_act(cup, teacher, "join", "'computer': 1"), 200);
    expect_invalid(hand_in(cup, teacher, "filename=a.py&player=computer-1", "x"), "player");
    expect_invalid(hand_in(cup, teacher, "filename=a.py&player=nobody", "x"), "player");
    expect_problem(hand_in(cup, teacher, "filename=a.py&player=p4", "x"), 403, "not_a_player");
    expect_mention(hand_in(cup, teacher, "filename=a.py", "x"), "detail", "\"player\"");
    expect_status(tournament_act(cup, entrant(server, 2), "withdraw", ""), 200);
    expect_problem(hand_in(cup, entrant(server, 2), "filename=a.py", "x"), 403, "not_a_player");
    tournament_disqualify_entrant(cup, 3);
    expect_problem(hand_in(cup, entrant(server, 3), "filename=a.py", "x"), 403, "disqualified");

    Reply *unhosted = hand_in(tournament_open(server, 1, ""), p1, "filename=a.py", "x");
    expect_mention(expect_problem(unhosted, 409, "submissions_closed"), "detail", "hosted");
    expect_json(list_programs(cup, teacher, ""), 200, "{'items.#': 2}");
}

SERVER_TEST(handing_in, a_retry_with_its_key_is_answered_alike_even_after_the_deadline) {
    Tournament cup = tournament_open(server, 2, HOSTED);
    Client keyed = with_header(entrant(server, 1), "Idempotency-Key: once");
    const char *file = noise(600 * KIB, 1);
    Reply *racing[4];
    for (int i = 0; i < COUNT_OF(racing); i++)
        racing[i] = request_begin(keyed, "POST", programs_path(cup, "filename=a.zip"), file);
    cr_assert_eq(requests_count_status(racing, COUNT_OF(racing), 202), COUNT_OF(racing));
    for (int i = 1; i < COUNT_OF(racing); i++)
        expect_same(racing[i], racing[0], "id");
    cr_expect_eq(ask_number(server->db, "SELECT count(*) FROM programs"), 1);

    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    expect_same(expect_status(hand_in(cup, keyed, "filename=a.zip", file), 202), racing[0], "id");
    expect_problem(hand_in(cup, keyed, "filename=a.zip", "other"), 422, "idempotency_mismatch");
    expect_problem(hand_in(cup, keyed, "filename=b.zip", file), 422, "idempotency_mismatch");
    expect_problem(hand_in(cup, entrant(server, 1), "filename=a.zip", file), 409,
                   "submissions_closed");
    server_verify(server);
}

SERVER_TEST(handing_in, a_later_deadline_holds_after_the_start_until_it_is_moved) {
    Tournament cup =
        tournament_start(server, 2, text(HOSTED ", 'submissions_close_at': '%s'", date_in(DAY_S)));
    expect_status(hand_in(cup, entrant(server, 1), "filename=a.py", "x"), 202);
    expect_status(tournament_change(cup, text("'submissions_close_at': '%s'", date_in(-1))), 200);
    expect_problem(hand_in(cup, entrant(server, 1), "filename=a.py", "x"), 409,
                   "submissions_closed");
    expect_problem(hand_in(cup, cup.organiser, "filename=a.py&player=p1", "x"), 409,
                   "submissions_closed");
}

/* Each is taken up, and the start comes, while their parts are still being stored. */
SERVER_TEST(handing_in, files_that_arrived_before_the_start_get_through_together) {
    enum { PUPILS = 20 };
    Tournament cup = tournament_open(server, PUPILS, HOSTED ", 'format': 'knockout'");
    const char *bulk = noise(400 * KIB, 1);
    Reply *sent[PUPILS];
    for (int i = 0; i < PUPILS; i++)
        sent[i] = request_begin(entrant(server, i + 1), "POST",
                                programs_path(cup, "filename=a.zip"), text("%d%s", i / 2, bulk));
    for (int tries = 0; ask_number(server->db, "SELECT count(*) FROM programs") < PUPILS; tries++) {
        require(tries < 20000, "they have not all arrived");
        requests_advance(1);
    }
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    cr_assert_eq(requests_count_status(sent, PUPILS, 202), PUPILS);
    cr_expect_eq(ask_number(server->db, "SELECT count(*) FROM program_files"), PUPILS / 2);
    server_verify(server);
}

/* The store is put as a crash after the second part would have left it. */
static void leave_half_stored(Server *server) {
    server_stop(server);
    const char *changes[] = {
        "DELETE FROM latest_programs",
        "UPDATE programs SET status = 0",
        "DELETE FROM program_parts WHERE number > 1",
        "UPDATE program_files SET part_count = 2",
    };
    for (int i = 0; i < COUNT_OF(changes); i++)
        run_sql(server->db, changes[i]);
    server_verify(server);
    server_restart(server);
}

SERVER_TEST(handing_in, what_a_crash_leaves_is_hidden_and_then_cleared_away) {
    Tournament cup = tournament_open(server, 1, HOSTED);
    Reply *lost = hand_in(cup, entrant(server, 1), "filename=a.zip", noise(500 * KIB, 1));
    leave_half_stored(server);
    expect_json(list_programs(cup, cup.organiser, ""), 200, "{'items': []}");
    expect_status(show_program(cup.organiser, lost), 404);
    expect_status(download(cup.organiser, lost), 404);
    expect_json(host_tasks(host_start(cup.organiser, "")), 200, "{'items': []}");
    server_stop(server);
    run_sql(server->db, "UPDATE work SET due_ms = 0");
    server_restart(server);
    await_sql(server, "SELECT count(*) FROM program_files", 0);
    cr_expect_eq(ask_number(server->db, "SELECT count(*) FROM programs"), 0);
    server_verify(server);
}

SERVER_TEST(handing_in, a_retry_after_a_crash_goes_on_from_the_parts_that_are_there) {
    Tournament cup = tournament_open(server, 1, HOSTED);
    const char *file = noise(500 * KIB, 1);
    expect_status(hand_in(cup, entrant(server, 1), "filename=a.zip", file), 202);
    leave_half_stored(server);
    Reply *again = expect_status(hand_in(cup, entrant(server, 1), "filename=a.zip", file), 202);
    server_stop(server);
    run_sql(server->db, "UPDATE work SET due_ms = 0");
    server_restart(server);
    await_sql(server, "SELECT count(*) FROM work", 0);
    cr_expect_eq(ask_number(server->db, "SELECT count(*) FROM programs"), 1);
    cr_expect(strcmp(download(cup.organiser, again)->body.data, file) == 0);
    server_verify(server);
}

SERVER_TEST(handing_in, the_manuals_example_runs) {
    cr_expect_str_eq(docs_run_block(server, "docs/programs.md", "handing in"), "waiting\n");
}

PROCESS_TEST(handing_in, a_backup_and_a_copy_there_and_back_have_every_byte) {
    Server *server = server_start((ServerOptions){scratch_path("site.db")});
    Tournament cup = tournament_open(server, 1, HOSTED);
    Client p1 = entrant(server, 1);
    const char *path = write_binary("bot.zip", 300 * KIB);
    Reply *version = hand_in_by_curl(cup, p1, "", "-F", text("file=@%s", path));
    const char *backup = scratch_path("backup.db"), *back = scratch_path("back.db");
    const char *url = postgres_new_site();
    expect_exit(morpion("backup", "--db", server->db, "--to", backup), 0);
    expect_exit(morpion("copy", "--db", backup, "--to", url), 0);
    expect_exit(morpion("copy", "--db", url, "--to", back), 0);
    p1.server = server_start((ServerOptions){back});
    Reply *file = download(p1, version);
    cr_expect(file_equals(path, (Bytes){file->body.data, file->body.size}));
}

SERVER_TEST(handing_in, a_hang_up_in_either_direction_leaves_nothing_behind) {
    Tournament cup = tournament_open(server, 1, HOSTED);
    Client p1 = entrant(server, 1);
    Reply *version = hand_in(cup, p1, "filename=a.zip", noise(MIB, 1));
    const char *head = text("HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer %s\r\n", p1.token);
    int upload = raw_connect(server), reader = raw_connect_narrow(server);
    raw_send(upload, text("POST %s %sContent-Length: %d\r\n\r\n%s",
                          programs_path(cup, "filename=b.zip"), head, MIB, noise(200 * KIB, 2)));
    raw_send(reader, text("GET /v1/programs/%s/file %s\r\n", reply_text(version, "id"), head));
    cr_assert_eq(read(reader, (char[1]){0}, 1), 1);
    close(upload);
    close(reader);
    expect_json(list_programs(cup, p1, ""), 200, "{'items.#': 1}");
    server_verify(server);
    cr_expect_eq(ask_number(server->db, "SELECT count(*) FROM program_files"), 1);
}
