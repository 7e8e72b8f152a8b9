/* morpion restore. restores.c has what clients see of any restore. */
#include <glob.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/server/features/slips/pupils.h"
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/preload/disk_fault.h"
#include "tests/support/shim.h"

#define ULTIMATE "'game': 'ultimate'"
#define FILES_ONLY "it is about files"

static Server *start(const char *db) {
    return server_start(
        (ServerOptions){db,
                        {"--admin-token", "secret", "--webhook-allow", "127.0.0.1",
                         "--public-url=https://games.example", "--push-allow=127.0.0.1"}});
}

static Client admin_of(const Server *server) {
    return with_token(anonymous(server), "secret");
}

static Reply *send_ok(Client client, const char *method, const char *path, const char *body) {
    Reply *reply = request(client, method, path, body);
    require(reply->status / 100 == 2, "%s", reply_describe(reply));
    return reply;
}

static void rule_on(const Server *server, const char *name, const char *body) {
    send_ok(admin_of(server), "PATCH", text("/v1/players/%s", name), body);
}

static Reply *sign_in(const Server *server, const char *name, const char *password) {
    return post(anonymous(server), "/v1/tokens", "name=%s&password=%s", name, password);
}

static Client with_password(const Server *server, const char *name) {
    Client client = sign_up(server, name);
    send_ok(client, "PATCH", "/v1/me", "password=first-secret");
    return client;
}

static void change_password(Client client) {
    send_ok(client, "PATCH", "/v1/me", "password=second-secret&current_password=first-secret");
}

static void expect_second_password(const Server *server, const char *name) {
    expect_status(sign_in(server, name, "first-secret"), 401);
    expect_status(sign_in(server, name, "second-secret"), 201);
}

static const char *new_recovery_code(Client client) {
    return reply_text(send_ok(client, "POST", "/v1/me/recovery-code", NULL), "code");
}

static Reply *recover(const Server *server, const char *name, const char *code) {
    return post(anonymous(server), "/v1/tokens", "{'name': '%s', 'recovery_code': '%s'}", name,
                code);
}

static const char *back_up(const Server *server) {
    const char *backup = scratch_path("backup.db");
    expect_exit(morpion("backup", "--db", server->db, "--to", backup), 0);
    return backup;
}

static Process *restore(const char *backup, const char *db) {
    return morpion("restore", "--from", backup, "--db", db);
}

/* After a crash, which leaves the latest changes in SQLite's log. Returns what it prints. */
static const char *go_back(Server *server, const char *backup) {
    if (server->process)
        server_kill(server);
    const char *db = on_postgresql() ? postgres_new_site() : server->db;
    if (on_postgresql())
        expect_exit(morpion("copy", "--db", backup, "--to", db), 0);
    Process *command = on_postgresql() ? morpion("restore", "--db", db, "--replaces", server->db)
                                       : restore(backup, db);
    const char *printed = expect_exit(command, 0)->out;
    server->db = server->options.db = db;
    server_restart(server);
    return printed;
}

static void expect_said(const char *printed, const char *part) {
    require(strstr(printed, part), "not \"%s\", but:\n%s", part, printed);
}

static void run_script(const char *script, const char *first, const char *second) {
    expect_exit(process_start(WORDS("bash", "-ec", script, "script", first, second), NULL), 0);
}

/* Those whose paths begin so, a line each. */
static const char *files_of(const char *prefix) {
    glob_t found = {0};
    const char *paths = "";
    glob(text("%s*", prefix), 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        paths = text("%s%s%s", paths, i ? "\n" : "", found.gl_pathv[i]);
    globfree(&found);
    return paths;
}

PROCESS_TEST(restore_command, gives_no_way_in_back_and_locks_nobody_out) {
    Server *server = start(NULL);
    Client admin = admin_of(server), ada = with_password(server, "ada"),
           bob = sign_up(server, "bob");
    Client cy = with_password(server, "cy"), dan = sign_up(server, "dan"),
           eve = sign_up(server, "eve");
    Client fay = sign_up(server, "fay"), teacher = sign_up(server, "teacher");
    Client phone = holder_of(server, sign_in(server, "ada", "first-secret"));
    Client stream = holder_of(server, post(dan, "/v1/tokens", "scope=events"));
    Tournament cup = {reply_text(tournament_create(teacher, ""), "id"), teacher};
    Reply *roster = expect_status(
        tournament_act(cup, teacher, "roster", "'rows': [{'name': 'Li', 'id': '1'}]"), 200);
    const char *pupil = reply_text(roster, "items.0.player");
    Reply *slip = slip_give(cup, pupil);
    const char *used_code = new_recovery_code(sign_up(server, "gus"));
    const char *replaced_code = new_recovery_code(teacher);
    rule_on(server, "fay", "suspended=true");
    const char *backup = back_up(server);
    Bytes untouched = file_read(backup);

    change_password(ada);
    send_ok(bob, "DELETE", "/v1/me", NULL);
    Client new_cy = holder_of(server, send_ok(admin, "POST", "/v1/players/cy/tokens", NULL));
    Client new_dan = holder_of(server, send_ok(dan, "POST", "/v1/tokens", NULL));
    send_ok(dan, "DELETE", "/v1/tokens/current", NULL);
    rule_on(server, "eve", "suspended=true&reason=Insults");
    rule_on(server, "fay", "suspended=false");
    Reply *new_slip = slip_give(cup, pupil);
    Client gus = holder_of(server, recover(server, "gus", used_code));
    const char *new_code = new_recovery_code(teacher);
    Client new_bob = sign_up(server, "bob"); /* somebody else */

    /* The second time, the replaced database is what the first has made. */
    for (int time = 0; time < 2; time++) {
        const char *printed = go_back(server, backup);
        expect_said(printed, "players removed: 1\n");
        expect_said(printed, "players suspended: 1 (eve)");
        expect_said(printed, "holds personal data");
        const Client ended[] = {phone, bob, new_bob, cy, dan, stream, holder_of(server, slip)};
        for (int i = 0; i < COUNT_OF(ended); i++)
            expect_status(get(ended[i], "/v1/me"), 401);
        const Client kept[] = {
            ada, new_cy, new_dan, fay, gus, teacher, holder_of(server, new_slip)};
        for (int i = 0; i < COUNT_OF(kept); i++)
            expect_status(get(kept[i], "/v1/me"), 200);
        expect_second_password(server, "ada");
        expect_status(sign_in(server, "cy", "first-secret"), 401);
        expect_status(code_send(server, reply_text(slip, "code")), 401);
        expect_status(code_send(server, reply_text(new_slip, "code")), 201);
        expect_status(recover(server, "gus", used_code), 401);
        expect_status(recover(server, "teacher", replaced_code), 401);
        expect_status(get(ada, "/v1/players/bob"), 404);
        expect_json(get(eve, "/v1/me"), 403, "{'code': 'suspended', 'reason': 'Insults'}");
        expect_json(get(admin, "/v1/moderation/log"), 200,
                    "{'items.#': %d, 'items.0.action': 'restore', 'items.0.by': null}", 5 + time);
    }
    expect_status(recover(server, "teacher", new_code), 201);
    require(file_equals(backup, untouched), "the backup has changed");
    server_verify(server);
}

PROCESS_TEST(restore_command, gives_no_power_and_no_erased_text_back) {
    Server *server = start(NULL);
    Client admin = admin_of(server), ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Client rude = sign_up(server, "rude"), cy = sign_up(server, "cy");
    rule_on(server, "ada", "moderator=true&may_enrol=true");
    send_ok(cy, "PUT", "/v1/me/follows/bob", NULL);
    send_ok(cy, "PUT", "/v1/me/follows/rude", NULL);
    Match noted[2];
    for (int i = 0; i < 2; i++) {
        noted[i] = match_start(bob, rude, ULTIMATE);
        send_ok(rude, "POST", match_path(noted[i].id, "resign"), "cause=crash&detail=Words");
    }
    Tournament cup = class_open(cy, "'name': 'Rude cup', 'organisers': ['bob']");
    const char *cup_path = text("/v1/tournaments/%s", cup.id), *hooks[2];
    const char *url = text("url=http://%s/nowhere&events=match.your_turn", server->address);
    for (int i = 0; i < 2; i++)
        hooks[i] = reply_text(send_ok(cy, "POST", "/v1/webhooks", url), "id");
    const char *admins_hook = reply_text(send_ok(admin, "POST", "/v1/webhooks", url), "id");
    send_ok(cy, "PUT", "/v1/me/push",
            text("endpoint=http://%s/nowhere&keys.p256dh=%s&keys.auth=AAAAAAAAAAAAAAAAAAAAAA",
                 server->address, reply_text(get(cy, "/v1/push"), "public_key")));
    const char *backup = back_up(server);

    send_ok(ada, "DELETE", match_path(noted[0].id, "text"), NULL);
    send_ok(ada, "POST", match_path(noted[0].id, "annul"), "note=Arranged");
    send_ok(ada, "PATCH", cup_path, "hidden=true");
    send_ok(ada, "PATCH", "/v1/players/rude", "name=calm");
    rule_on(server, "ada", "moderator=false&may_enrol=false");
    rule_on(server, "cy", "moderator=true");
    send_ok(cy, "PATCH", cup_path, "{\"organisers\": []}");
    send_ok(cy, "DELETE", text("%s/roster", cup_path), NULL);
    send_ok(cy, "DELETE", text("/v1/webhooks/%s", hooks[0]), NULL);
    send_ok(admin, "DELETE", text("/v1/webhooks/%s", admins_hook), NULL);
    send_ok(cy, "DELETE", "/v1/me/push", NULL);
    send_ok(cy, "DELETE", "/v1/me/follows/calm", NULL);
    send_ok(cy, "PATCH", "/v1/me", "invitations_from=followed");
    send_ok(bob, "PUT", "/v1/me/blocks/calm", NULL);
    send_ok(bob, "POST", "/v1/reports", "player=calm&reason=abuse");
    send_ok(admin, "PATCH", "/v1/site", "contact=Ask+Jo");
    send_ok(ada, "PATCH", "/v1/me", "name=swapping");
    send_ok(admin, "PATCH", cup_path, "name=Cup+of+swapping");
    send_ok(bob, "PATCH", "/v1/me", "name=ada");
    send_ok(ada, "PATCH", "/v1/me", "name=bob");

    const char *printed = go_back(server, backup);
    expect_said(printed, "players who must be given their new rights again: 1 (cy)");
    expect_said(printed, "only the replaced database has: 1");
    expect_json(get(ada, "/v1/me"), 200, "{'name': 'bob'}");
    expect_json(get(bob, "/v1/me"), 200, "{'name': 'ada'}");
    expect_json(get(rude, "/v1/me"), 200, "{'name': 'calm'}");
    expect_json(post(anonymous(server), "/v1/players", "name=rude"), 409,
                "{'rule': 'retired_name'}");
    expect_json(get(admin, "/v1/players?moderator=true"), 200, "{'items.#': 0}");
    expect_json(get(admin, "/v1/players?may_enrol=true"), 200, "{'items.#': 0}");
    expect_json(get(bob, "/v1/matches/%s", noted[0].id), 200,
                "{'result.detail': null, 'annulled.note': 'Arranged'}");
    expect_json(get(bob, "/v1/matches/%s", noted[1].id), 200,
                "{'result.detail': 'Words', 'annulled': null}");
    expect_json(get(cy, "%s", cup_path), 200,
                "{'name': 'Cup of swapping', 'hidden': true, 'name_locked': true}");
    expect_status(get(bob, "%s", cup_path), 404);
    expect_json(get(cy, "/v1/webhooks"), 200, "{'items.#': 1, 'items.0.id': '%s'}", hooks[1]);
    expect_json(get(admin, "/v1/webhooks"), 200, "{'items.#': 0}");
    expect_json(get(bob, "/v1/me/blocks"), 200, "{'items.0.name': 'calm'}");
    expect_json(get(cy, "/v1/me/follows"), 200, "{'items.#': 1, 'items.0.name': 'ada'}");
    expect_json(match_create(rude, ULTIMATE ", 'opponent': 'cy'"), 403,
                "{'rule': 'no_invitations'}");
    expect_json(get(bob, "/v1/site"), 200, "{'contact': 'Ask Jo'}");
    /* A name that the backup never knew is still erased with its player. */
    send_ok(ada, "DELETE", "/v1/me", NULL);
    expect_json(get(cy, "%s", cup_path), 200, "{'name': 'Cup of …'}");
    server_verify(server);
    cr_assert_str_eq(
        ask_sql(server->db,
                "SELECT (SELECT count(*) FROM rosters), (SELECT count(*) FROM subscriptions)"),
        "0|0");
}

PROCESS_TEST(restore_command, gives_a_teacher_no_pupil_back) {
    Server *server = start(NULL);
    Tournament cup = class_open(sign_up(server, "teacher"), "");
    Client pupil = holder_of(server, slip_give(cup, "Ada"));
    const char *backup = back_up(server);
    send_ok(pupil, "PATCH", "/v1/me", "password=first-secret");
    send_ok(admin_of(server), "POST", "/v1/players/Ada/tokens", NULL);
    Reply *refusal = expect_status(slip_ask(cup, "Ada"), 403);
    go_back(server, backup);
    expect_same(expect_status(slip_ask(cup, "Ada"), 403), refusal, "rule");
    slip_give(cup, "Bob");
}

/* The first restore drops cy and dan, so the database that the second replaces has no word of them.
 */
PROCESS_TEST(restore_command, to_an_older_backup_and_then_a_newer_forgets_nobody) {
    Server *server = start(NULL);
    sign_up(server, "ada");
    const char *older = back_up(server);
    Client bob = sign_up(server, "bob"), cy = sign_up(server, "cy"),
           dan = with_password(server, "dan");
    const char *newer = back_up(server), *first_db = server->db;
    send_ok(bob, "DELETE", "/v1/me", NULL);
    rule_on(server, "cy", "suspended=true");
    change_password(dan);
    expect_said(go_back(server, older), "players made since the backup, who are gone: 2");
    Client heir = sign_up(server, "heir"); /* who has bob's key */

    const char *printed = go_back(server, newer);
    expect_status(get(bob, "/v1/me"), 401);
    expect_status(get(heir, "/v1/me"), 401);
    expect_problem(get(cy, "/v1/me"), 403, "suspended");
    if (on_postgresql()) {
        expect_said(printed, "whose passwords and tokens are the backup's: 2 (cy, dan)");
        server_stop(server);
        server->db = first_db;
        go_back(server, newer);
        expect_second_password(server, "dan");
        return;
    }
    expect_second_password(server, "dan");

    /* Removals and suspensions outlast even the files that were kept. */
    go_back(server, older);
    run_script("rm \"$1\".replaced-*", server->db, "");
    expect_said(go_back(server, newer), "whose passwords and tokens are the backup's: 2 (cy, dan)");
    expect_status(get(bob, "/v1/me"), 401);
    expect_problem(get(cy, "/v1/me"), 403, "suspended");
    server_verify(server);
}

/* The disk is lost, and the operator first takes too old a backup. */
PROCESS_TEST(restore_command, takes_nothing_older_from_a_file_that_is_behind_the_backup) {
    only_on_sqlite(FILES_ONLY);
    Server *server = start(NULL);
    Client ada = with_password(server, "ada"), bob = sign_up(server, "bob");
    Client cy = with_password(server, "cy"), dan = sign_up(server, "dan");
    const char *older = back_up(server);
    change_password(ada);
    Client new_bob = holder_of(server, send_ok(bob, "POST", "/v1/tokens", NULL));
    send_ok(bob, "DELETE", "/v1/tokens/current", NULL);
    rule_on(server, "dan", "suspended=true");
    const char *newer = back_up(server);
    server_kill(server);
    run_script("rm \"$1\"*", server->db, "");
    expect_said(go_back(server, older), "there was no file to replace");
    change_password(cy);

    expect_said(go_back(server, newer), "trusted only in part");
    expect_second_password(server, "ada");
    expect_second_password(server, "cy");
    expect_status(get(bob, "/v1/me"), 401);
    expect_status(get(new_bob, "/v1/me"), 200);
    expect_problem(get(dan, "/v1/me"), 403, "suspended");
}

/* The disk is lost, and later the same backup is needed again. */
PROCESS_TEST(restore_command, trusts_a_file_that_came_from_the_same_backup) {
    only_on_sqlite(FILES_ONLY);
    Server *server = start(NULL);
    Client ada = sign_up(server, "ada");
    const char *backup = back_up(server);
    server_kill(server);
    run_script("rm \"$1\"*", server->db, "");
    expect_said(go_back(server, backup), "there was no file to replace");
    send_ok(ada, "PATCH", "/v1/me", "name=zoe");

    cr_assert_null(strstr(go_back(server, backup), "trusted only in part"));
    expect_json(get(ada, "/v1/me"), 200, "{'name': 'zoe'}");
}

static void blank_table(const char *db, const char *table) {
    long page = ask_number(db, text("SELECT rootpage FROM sqlite_schema WHERE name = '%s'", table));
    run_script("dd if=/dev/zero of=\"$1\" bs=4096 seek=$2 count=1 conv=notrunc", db,
               text("%ld", page - 1));
}

static void expect_refusal(Process *command, const char *reason) {
    expect_said(expect_exit(command, 1)->err, reason);
    cr_assert_str_empty(command->out);
}

PROCESS_TEST(restore_command, refuses_before_it_touches_anything) {
    only_on_sqlite(FILES_ONLY);
    Server *server = start(NULL), *stranger = start(NULL);
    sign_up(server, "ada");
    sign_up(stranger, "ada");
    const char *db = server->db, *backup = back_up(server), *bad = scratch_path("bad.db");
    expect_refusal(restore(backup, db), "in use by a Morpion server");
    server_kill(server);
    const char *files = files_of(db), *log = text("%s-wal", db);
    Bytes file_before = file_read(db), log_before = file_read(log);

    expect_refusal(restore(bad, db), "No such file");
    expect_refusal(restore(db, db), "the same file");
    expect_refusal(restore(stranger->db, db), "morpion backup copies such a file");
    expect_refusal(restore(back_up(stranger), db), "of another site");
    file_write(bad, "");
    expect_refusal(restore(bad, db), "not a Morpion database");
    run_sql(bad, "CREATE TABLE recipes (name)");
    expect_refusal(restore(bad, db), "another program's SQLite file");
    expect_refusal(restore(backup, bad), "another program's SQLite file");
    file_write(bad, "Notes");
    expect_refusal(restore(backup, bad), "not a Morpion database");
    file_write_bytes(bad, file_read(backup));
    stamp_format(bad, 999);
    expect_refusal(restore(bad, db), "a newer version");
    expect_refusal(restore(backup, bad), "a newer version");
    file_write_bytes(bad, file_read(backup));
    blank_table(bad, "scores");
    expect_refusal(restore(bad, db), "is damaged");
    expect_exit(morpion("restore", "--db", db), 2);
    expect_exit(morpion("restore", "--from", backup, "--db", "postgresql://127.0.0.1:1/none"), 2);

    cr_assert_str_eq(files_of(db), files);
    require(file_equals(db, file_before) && file_equals(log, log_before), "the site has changed");
}

PROCESS_TEST(restore_command, with_postgresql_needs_a_fresh_dump_of_the_same_site) {
    Server *server = start(postgres_new_site());
    Client ada = sign_up(server, "ada");
    const char *old = server->db, *new = postgres_new_site();
    /* Each site of the tests is a schema, so the dump is given the new one's name. */
    run_script("from=$(psql -XAtc 'SELECT current_schema()' \"$1\");"
               "to=$(psql -XAtc 'SELECT current_schema()' \"$2\");"
               "pg_dump --schema $from \"$1\" | sed \"/^CREATE SCHEMA/d; s/$from/$to/g\" |"
               " psql -Xq --set ON_ERROR_STOP=1 \"$2\"",
               old, new);
    send_ok(ada, "DELETE", "/v1/me", NULL);
    expect_refusal(morpion("restore", "--db", new, "--replaces", old),
                   "in use by a Morpion server");
    server_stop(server);
    postgres_await(old, "SELECT count(*) FROM pg_locks WHERE classid = CAST('site' AS regclass)",
                   "0");
    expect_refusal(morpion("restore", "--db", postgres_new_site(), "--replaces", old),
                   "not of the same site");
    expect_said(expect_exit(morpion("restore", "--db", new, "--replaces", old), 0)->out,
                "players removed: 1");
    expect_refusal(morpion("restore", "--db", old, "--replaces", new), "a server has run on");
    ada.server = start(new);
    expect_status(get(ada, "/v1/me"), 401);
}

static const char *load_released_dump(void) {
    const char *url = postgres_new_site();
    run_script("schema=$(psql -XAtc 'SELECT current_schema()' \"$1\");"
               "sed \"s/public[.]/$schema./g\" \"$2\" | psql -Xq --set ON_ERROR_STOP=1 \"$1\"",
               url, SOURCE_DIR "/tests/released/d77675f/site.pgdump");
    return url;
}

/* Nothing in such a dump says which site it is of, nor that it is a dump. */
PROCESS_TEST(restore_command, with_postgresql_takes_a_dump_of_the_last_release) {
    Server *server = start(load_released_dump());
    send_ok(admin_of(server), "DELETE", "/v1/players/bob", NULL);
    server_stop(server);
    const char *new = load_released_dump(), *id = "SELECT id FROM site";
    expect_said(expect_exit(morpion("restore", "--db", new, "--replaces", server->db), 0)->out,
                "players removed: 1");
    cr_assert_str_eq(ask_sql(new, id), ask_sql(server->db, id));
    server = start(new);
    server_await_log(server, "this database is a backup");
    expect_status(get(anonymous(server), "/v1/players/bob"), 404);
}

PROCESS_TEST(restore_command, reads_what_it_can_of_a_damaged_file) {
    only_on_sqlite(FILES_ONLY);
    Server *server = start(NULL);
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    const char *backup = back_up(server), *db = server->db;
    send_ok(bob, "DELETE", "/v1/me", NULL);
    server_stop(server);
    blank_table(db, "tokens");
    run_script("truncate --size=-4096 \"$1\"", db, "");
    expect_said(go_back(server, backup), "could not read the tokens of players: 1 (ada)");
    expect_status(get(ada, "/v1/me"), 200);
    expect_status(get(bob, "/v1/me"), 401);

    server_stop(server);
    file_write(db, "Nothing is left");
    expect_said(go_back(server, backup), "could not read the replaced file at all");
    expect_status(get(bob, "/v1/me"), 401); /* from the file that the first restore kept */

    /* A server that was started after its file was lost has begun a new site. */
    server_stop(server);
    run_script("rm \"$1\"*", db, "");
    server_restart(server);
    expect_said(go_back(server, backup), "a new site without players");
    expect_status(get(ada, "/v1/me"), 200);
}

PROCESS_TEST(restore_command, takes_each_release_and_keeps_the_owner_and_mode) {
    only_on_sqlite(FILES_ONLY);
    const char *releases[] = {"be16dd0", "d77675f"};
    uid_t owner = geteuid() ? geteuid() : 4321;
    for (int i = 0; i < COUNT_OF(releases); i++) {
        const char *backup = text(SOURCE_DIR "/tests/released/%s/site.sqlite", releases[i]);
        const char *db = scratch_path("site.db");
        file_write_bytes(db, file_read(backup));
        run_sql(db, "UPDATE players SET deleted = 1 WHERE name = 'bob'");
        cr_assert(chown(db, owner, (gid_t)-1) == 0 && chmod(db, 0640) == 0);
        expect_said(expect_exit(restore(backup, db), 0)->out, "players removed: 1");
        struct stat file;
        cr_assert(stat(db, &file) == 0 && file.st_uid == owner && (file.st_mode & 0777) == 0640);
        Server *server = start(db);
        expect_status(get(anonymous(server), "/v1/players/bob"), 404);
        server_verify(server);

        /* The site has been given an id since, which that backup does not have. */
        const char *id = ask_sql(db, "SELECT id FROM site");
        expect_said(expect_exit(restore(backup, db), 0)->out, "players removed: 1");
        cr_assert_str_eq(ask_sql(db, "SELECT id FROM site"), id);
    }
}

PROCESS_TEST(restore_command, a_crash_or_a_fault_at_any_sync_leaves_one_whole_site) {
    only_on_sqlite(FILES_ONLY);
    Server *server = start(NULL);
    Client bob = sign_up(server, "bob");
    const char *backup = back_up(server), *db = scratch_path("crashed.db");
    send_ok(bob, "DELETE", "/v1/me", NULL);
    sign_up(server, "latecomer");
    server_kill(server);
    ServerOptions shimmed = {0};
    DiskFault *fault = shim_attach(&shimmed, DISK_FAULT_LIBRARY, sizeof *fault);
    fault->spares_writes = true;
    int old_count = 0, new_count = 0;
    for (int step = 2; !fault->countdown; step++) {
        for (char *rest = text("%s", files_of(db)); rest;)
            unlink(strsep(&rest, "\n")); /* all but the folder, which the next run must bear */
        file_write_bytes(db, file_read(server->db));
        file_write_bytes(text("%s-wal", db), file_read(text("%s-wal", server->db)));
        fault->countdown = step / 2;
        fault->kills = step % 2;
        Process *command = process_wait(process_start(
            WORDS(morpion_binary, "restore", "--from", backup, "--db", db), shimmed.environment));
        const char *found =
            ask_sql(db, "SELECT (SELECT * FROM pragma_quick_check), count(*), sum(deleted),"
                        " (SELECT count(*) FROM acts) FROM players WHERE computer_level = 0");
        bool is_old = !strcmp(found, "ok|2|1|0"), is_new = !strcmp(found, "ok|1|1|1");
        require(is_new || (is_old && command->status), "at step %d: %s\n%s", step, found,
                command->err);
        old_count += is_old;
        new_count += is_new && command->status == 128 + SIGKILL;
    }
    require(old_count && new_count, "the crashes were all on one side of the rename");
}
