/* tests/cluster/erasure.c searches the whole database for a removed player's words. */
#include <sqlite3.h>

#include "tests/server/features/webhooks/receiver.h"
#include "tests/support/database.h"
#include "tests/support/erased.h"
#include "tests/support/tournaments.h"

#define ULTIMATE "'game': 'ultimate'"

static void change(Client client, const char *path, const char *members) {
    expect_status(request(client, "PATCH", path, quoted("{%s}", members)), 200);
}

static Client new_moderator(const Server *server, const char *name) {
    Client moderator = sign_up(server, name);
    change(the_admin(server), text("/v1/players/%s", name), "'moderator': true");
    return moderator;
}

static Reply *erase(Client client, const char *match) {
    return request(client, "DELETE", match_path(match, "text"), "reason=Unkind");
}

static Match resign_with(Client x, Client o, const char *detail) {
    Match match = match_start(x, o, ULTIMATE);
    expect_status(post(x, match_path(match.id, "resign"), "cause=crash&detail=%s", detail), 200);
    return match;
}

static void remove_self(Client client) {
    expect_status(request(client, "DELETE", "/v1/me", NULL), 204);
}

static void put_off(const Server *server, Receiver receiver) {
    receiver_answer(receiver, "503\r\nRetry-After: 600");
    await_number(server, "SELECT failures FROM webhooks", 1);
}

WEBHOOK_TEST(erasure, a_moderator_erases_a_matchs_text_from_every_copy) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Client moderator = new_moderator(server, "mia");
    Receiver receiver = receiver_open(bob, "match.ended");
    Match match = resign_with(ada, bob, "xSchool");
    put_off(server, receiver);
    int version = reply_number(match_show(match), "version");
    const char *cursor = reply_text(get(bob, "/v1/me/sync"), "next_cursor");
    int change = reply_number(get(bob, "/v1/export"), "change");

    expect_problem(erase(bob, match.id), 403, "forbidden");
    expect_problem(erase(moderator, "nothing"), 404, "not_found");
    for (int i = 0; i < 2; i++)
        expect_status(erase(moderator, match.id), 204);
    expect_json(get(bob, "/v1/matches/%s", match.id), 200,
                "{'version': %d, 'result.cause': 'crash', 'result.detail': null}", version + 1);
    expect_json(get(bob, "/v1/me/sync?cursor=%s", cursor), 200, "{'matches.0.version': %d}",
                version + 1);
    expect_json(get(bob, "/v1/export?changed_after=%d", change), 200, "{'id': '%s'}", match.id);
    expect_json(get(moderator, "/v1/moderation/log?player=ada"), 200,
                "{'items.#': 1, 'items.0.action': 'erase_text', 'items.0.reason': 'Unkind',"
                " 'items.0.match': '%s'}",
                match.id);
    await_erased(server->db, WORDS("xSchool"));
    time_pass(server, 700);
    expect_json(receiver_expect(receiver, "match.ended", match.id), 200,
                "{'data.result.detail': null, 'data.players.x': ['ada'], 'recipient.name': 'bob'}");

    Match of_moderator = resign_with(new_moderator(server, "max"), ada, "Oops");
    expect_json(erase(moderator, of_moderator.id), 403, "{'rule': 'admin_only'}");
    expect_status(erase(the_admin(server), of_moderator.id), 204);
    server_verify(server);
}

WEBHOOK_TEST(erasure, waiting_messages_lose_a_title_that_is_changed_or_hidden) {
    Client bob = sign_up(server, "bob"), organiser = entrant(server, 1);
    Receiver receiver = receiver_open(bob, "tournament.invited,tournament.round_started");
    Tournament cups[2];
    for (int i = 0; i < COUNT_OF(cups); i++) {
        Reply *made = tournament_create(organiser, "'name': 'xRude', 'invited': ['bob', 'p1']");
        cups[i] = (Tournament){reply_text(made, "id"), organiser};
        time_pass(server, 2);
        await_number(server, "SELECT count(*) FROM messages", i + 1);
    }
    put_off(server, receiver);
    expect_status(tournament_act(cups[0], bob, "join", ""), 200);
    expect_status(tournament_act(cups[0], organiser, "join", ""), 200);
    expect_status(tournament_act(cups[0], organiser, "start", ""), 200);
    change(the_admin(server), text("/v1/tournaments/%s", cups[0].id), "'hidden': true");
    change(the_admin(server), text("/v1/tournaments/%s", cups[1].id), "'name': 'Polite'");
    await_number(server, "SELECT count(*) FROM messages WHERE body LIKE '%xRude%'", 0);
    time_pass(server, 700);
    expect_json(receiver_expect(receiver, "tournament.invited", cups[1].id), 200,
                "{'data.name': 'Polite'}");
    expect_json(receiver_expect(receiver, "tournament.round_started", cups[0].id), 200,
                "{'data.name': '…'}");

    remove_self(organiser);
    expect_json(get(bob, "/v1/tournaments/%s", cups[0].id), 200, "{'name': '#1'}");
    expect_json(get(bob, "/v1/tournaments/%s", cups[1].id), 200, "{'name': 'Polite'}");
    server_verify(server);
}

WEBHOOK_TEST(erasure, a_name_goes_only_from_where_it_was_theirs) {
    Client bob = sign_up(server, "bob"), first = sign_up(server, "waiting");
    Receiver receiver = receiver_open(bob, "match.invited");
    const char *before = reply_text(match_create(first, ULTIMATE ", 'opponent': 'bob'"), "id");
    put_off(server, receiver);
    const char *older = reply_text(tournament_create(bob, "'name': 'Spring cup'"), "id");
    Tournament own = {reply_text(tournament_create(bob, "'name': 'Cup day'"), "id"), bob};
    const char *ruled =
        text("/v1/tournaments/%s", reply_text(tournament_create(bob, "'name': 'Rude'"), "id"));
    change(the_admin(server), ruled, "'name': 'Polite'");
    time_pass(server, 1);
    change(first, "/v1/me", "'name': 'Cup'");
    change(the_admin(server), ruled, "'name': 'Thanks, Cup'");
    expect_status(tournament_act(own, first, "join", ""), 200);
    time_pass(server, 1);
    const char *after =
        reply_text(match_create(sign_up(server, "waiting"), ULTIMATE ", 'opponent': 'bob'"), "id");

    remove_self(first);
    expect_json(get(bob, "%s", ruled), 200, "{'name': 'Thanks, …'}");
    expect_json(get(bob, "/v1/tournaments/%s", older), 200, "{'name': 'Spring cup'}");
    expect_json(get(bob, "/v1/tournaments/%s", own.id), 200, "{'name': '… day'}");
    time_pass(server, 700);
    Reply *message = receiver_expect(receiver, "match.invited", before);
    expect_mention(message, "data.creator", "deleted-");
    expect_json(message, 200, "{'data.status': 'waiting'}");
    expect_json(receiver_expect(receiver, "match.invited", after), 200,
                "{'data.creator': 'waiting'}");
}

WEBHOOK_TEST(erasure, many_notes_and_names_take_many_steps) {
    Client ada = sign_up(server, "first"), bob = sign_up(server, "bob");
    for (int i = 0; i < 70; i++)
        resign_with(ada, bob, "xNote");
    resign_with(bob, ada, "Sorry, first");
    time_pass(server, 60);
    for (int i = 0; i < 40; i++)
        change(ada, "/v1/me", text("'name': 'ada%d'", i));
    cr_assert_eq(ask_number(server->db, "SELECT count(*) FROM former_names"), 32);
    remove_self(ada);
    cr_assert_str_eq(ask_sql(server->db, "SELECT note FROM matches WHERE note <> ''"), "Sorry, …");
    expect_named(tamper_and_verify(server, "UPDATE matches SET note = 'x' WHERE pk = 1"),
                 "keeps the note");
}

static sqlite3 *begin_reading(const char *path) {
    sqlite3 *reader;
    cr_assert_eq(sqlite3_open(path, &reader), SQLITE_OK);
    cr_assert_eq(sqlite3_exec(reader, "BEGIN; SELECT * FROM site", NULL, NULL, NULL), SQLITE_OK);
    return reader;
}

WEBHOOK_TEST(erasure, the_log_is_emptied_after_a_long_read_and_after_a_crash) {
    only_on_sqlite("it is about SQLite's log");
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Match first = resign_with(ada, bob, "xFirst"), second = resign_with(ada, bob, "xSecond");
    sqlite3 *reader = begin_reading(server->db);
    expect_status(erase(the_admin(server), first.id), 204);
    Match played = match_start(ada, bob, ULTIMATE);
    time_pass(server, 1);
    match_play(played, ultimate_won_by_x.moves);
    require(bytes_hold(file_read(text("%s-wal", server->db)), "xFirst"), "the reader needs it");
    sqlite3_close(reader);
    await_erased(server->db, WORDS("xFirst"));

    /* It has just been emptied, so the next time is some way off. */
    expect_status(erase(the_admin(server), second.id), 204);
    server_kill(server);
    expect_stored(server->db, WORDS("xSecond"));
    server_restart(server);
    require(!bytes_hold(stored_bytes(server->db), "xSecond"), "it has outlasted the start");
    expect_json(match_show(played), 200, "{'status': 'finished'}");
    server_verify(server);
}

/* In that database the player 15 has been removed. */
PROCESS_TEST(erasure, an_upgrade_erases_what_an_earlier_release_left) {
    only_on_sqlite("it is about a released file");
    const char *db = scratch_path("site.db");
    file_write_bytes(db, file_read(SOURCE_DIR "/tests/released/d77675f/site.sqlite"));
    run_sql(db, "PRAGMA secure_delete = OFF;"
                "UPDATE matches SET note = 'xNote', ended_by = 15 WHERE note = 'Later';"
                "UPDATE tournaments SET name = 'xTitle', organiser = 15 WHERE pk = 4;"
                "UPDATE messages SET body = replace(body, '\"ada\"', '\"xName\"');"
                "CREATE TABLE gone AS SELECT printf('%.*c', 400000, '.') || 'xFree' AS words;"
                "DROP TABLE gone");
    const char *const *words = WORDS("xNote", "xTitle", "xName", "xFree");
    expect_stored(db, words);
    Server *server = server_start((ServerOptions){db});
    await_erased(db, words);
    expect_stored(db, WORDS("signal 11", "\"invited\":[\"李小龍\"]"));
    server_verify(server);
}
