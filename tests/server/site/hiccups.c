/* The machine stands still, the file goes, or a page of it is wiped. */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"
#include "tests/support/waiting.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define TIMED(ms) "'game': 'ultimate', 'rated': true, 'clock': {'per_move_ms': " #ms "}"

SERVER_TEST(hiccups, the_time_for_which_the_process_stands_still_is_charged_to_nobody) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Match matches[4];
    int connections[COUNT_OF(matches)];
    for (int i = 0; i < COUNT_OF(matches); i++)
        matches[i] = match_start(ada, bob, TIMED(3000));
    Match idle = match_start(ada, bob, TIMED(3000));
    kill(server->process->pid, SIGSTOP);
    waitid(P_PID, (id_t)server->process->pid, &(siginfo_t){0}, WSTOPPED | WNOWAIT);
    for (int i = 0; i < COUNT_OF(matches); i++) {
        connections[i] = raw_connect(server);
        raw_send(connections[i],
                 text("POST %s HTTP/1.1\r\nHost: test\r\nConnection: close\r\n"
                      "Authorization: Bearer %s\r\nContent-Length: 7\r\n\r\nmove=e5",
                      match_path(matches[i].id, "moves"), ada.token));
    }
    sleep_ms(3300);
    kill(server->process->pid, SIGCONT);
    for (int i = 0; i < COUNT_OF(matches); i++)
        expect_json(raw_read_reply(connections[i]), 200, "{'ply': 1, 'status': 'active'}");
    expect_json(match_show(idle), 200, "{'status': 'active'}");
    server_await_log(server, "stood still");
}

static const char *beside(const Server *server, const char *suffix) {
    return text("%s%s", server->db, suffix);
}

static void remove_all(const Server *server) {
    unlink(server->db);
    unlink(beside(server, "-wal"));
    unlink(beside(server, "-shm"));
}

static void expect_nothing_acknowledged(Match match) {
    expect_problem(match_move(match.x, match.id, "a1", 2), 503, "storage_unavailable");
    expect_problem(match_create(match.x, "'game': 'ultimate'"), 503, "storage_unavailable");
    expect_problem(get(match.x, "/healthz"), 503, "storage_unavailable");
}

static Match begin_on_a_file(const Server *server) {
    only_on_sqlite("it is about the file");
    Match match = match_of_ada_and_bob(server);
    match_play(match, "e5 d4");
    return match;
}

/* As the log tells the operator to. */
static void put_back_and_play_on(Server *server, const char *copy, Match match) {
    server_stop(server);
    remove_all(server);
    require(rename(copy, server->db) == 0, "there is no %s", copy);
    server_restart(server);
    expect_json(match_play(match, "a1"), 200, "{'ply': 3}");
    server_verify(server);
}

static const char *word_after(const Server *server, const char *words) {
    const char *word = server_await_log(server, words) + strlen(words);
    return text("%.*s", (int)strcspn(word, "; "), word);
}

SERVER_TEST(hiccups, a_removed_database_is_noticed_and_rescued) {
    Match match = begin_on_a_file(server);
    remove_all(server);
    expect_nothing_acknowledged(match);
    expect_json(match_show(match), 200, "{'ply': 2}");
    put_back_and_play_on(server, word_after(server, "has been rescued in "), match);
}

SERVER_TEST(hiccups, so_is_a_removed_log_with_nobody_asking) {
    Match match = begin_on_a_file(server);
    unlink(beside(server, "-wal"));
    const char *copy = word_after(server, "has been rescued in ");
    expect_nothing_acknowledged(match);
    put_back_and_play_on(server, copy, match);
}

SERVER_TEST(hiccups, a_file_that_takes_its_place_is_noticed_and_left_alone) {
    Match match = begin_on_a_file(server);
    const char *other = scratch_path("other.db"), *away = scratch_path("away.db");
    file_write(other, "another file");
    require(link(server->db, away) == 0 && rename(other, server->db) == 0, "cannot replace it");
    expect_nothing_acknowledged(match);
    cr_assert_str_eq(file_read(server->db).data, "another file");
    require(rename(away, server->db) == 0, "cannot put it back");
    server_await_log(server, "can be written again");
    match_play(match, "a1");
}

SERVER_TEST(hiccups, a_backup_that_is_copied_over_it_is_noticed_and_stays_sound) {
    Match match = begin_on_a_file(server);
    const char *backup = scratch_path("backup.db");
    expect_exit(morpion("backup", "--db", server->db, "--to", backup), 0);
    expect_exit(process_start(WORDS("cp", backup, server->db), NULL), 0);
    expect_nothing_acknowledged(match);
    server_await_log(server, "restore a backup");
    server_stop(server);
    cr_assert(file_equals(server->db, file_read(backup)));
}

PROCESS_TEST(hiccups, without_its_folder_it_is_rescued_from_the_open_file) {
    const char *folder = scratch_path("site"), *copy = scratch_path("copy.db");
    expect_exit(process_start(WORDS("mkdir", folder), NULL), 0);
    Server *server = server_start((ServerOptions){.db = text("%s/morpion.db", folder)});
    Match match = begin_on_a_file(server);
    const char *away = scratch_path("away"); /* in one step, so that no rescue can come between */
    require(rename(folder, away) == 0, "cannot move %s", folder);
    expect_exit(process_start(WORDS("rm", "-r", away), NULL), 0);
    expect_nothing_acknowledged(match);
    expect_exit(process_start(WORDS("cp", word_after(server, "`cp "), copy), NULL), 0);
    expect_exit(process_start(WORDS("mkdir", folder), NULL), 0);
    put_back_and_play_on(server, copy, match);
}

enum { PAGE_SIZE = 4096, TABLE_LEAF = 13 };

/* Every page that holds the match's row, or an old copy of it. */
static void wipe_page_of(const Server *server, const char *id) {
    Bytes file = file_read(server->db);
    int descriptor = open(server->db, O_WRONLY), count = 0;
    for (size_t at = 0; at < file.size; at += PAGE_SIZE)
        if (file.data[at] == TABLE_LEAF && memmem(file.data + at, PAGE_SIZE, id, strlen(id)))
            count += pwrite(descriptor, (char[PAGE_SIZE]){0}, PAGE_SIZE, (off_t)at) == PAGE_SIZE;
    close(descriptor);
    require(count > 0, "no page holds %s", id);
}

/* The match has a page to itself, but for some that have ended. */
static Match damage_a_match(Server *server) {
    only_on_sqlite("it wipes a page of the file");
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Match match = match_start(ada, bob, TIMED(600000));
    for (int i = 0; i < 60; i++)
        match_act(bob, reply_text(match_create(bob, "'game': 'ultimate'"), "id"), "abort");
    server_stop(server);
    wipe_page_of(server, match.id);
    return match;
}

PROCESS_TEST(hiccups, a_wiped_page_is_set_aside_and_every_other_clock_runs) {
    Server *server = server_start_in_shifted_time();
    Match damaged = damage_a_match(server);
    server_restart(server);
    Match idle = match_start(damaged.x, damaged.o, TIMED(700000));
    Match played = match_start(damaged.x, damaged.o, TIMED(3600000));
    time_pass(server, 701);
    expect_json(request_await(poll_begin(idle.x, idle.id, 2)), 200, "{'result.reason': 'timeout'}");
    expect_json(get(idle.x, "/healthz"), 200, "{'damaged_records': 1}");
    cr_assert_eq(server_metric(server, "morpion_damaged_records"), 1);

    expect_problem(get(damaged.x, "/v1/matches/%s", damaged.id), 500, "internal");
    expect_json(get(damaged.x, "/v1/me/turn"), 200, "{'id': '%s'}", played.id);
    expect_json(get(damaged.x, "/v1/matches?status=active"), 200, "{'items.#': 1}");
    expect_json(get(damaged.x, "/v1/matches?player=ada&open=false"), 200, "{'items.#': 2}");
    Events events = events_open(damaged.x, "/v1/me/events");
    expect_json(events_next_match(&events), 200, "{'id': '%s'}", played.id);

    const char *log = server_await_log(server, "set aside");
    require(!strstr(log + 1, "set aside") &&
                !strstr(file_read(server->process->err_path).data, "clocks are paused"),
            "the log flaps:\n%s", log);
}

SERVER_TEST(hiccups, a_request_that_meets_damage_spoils_no_other) {
    Match damaged = damage_a_match(server);
    server_restart(server);
    Reply *bad[30], *good[30];
    for (int i = 0; i < COUNT_OF(bad); i++) {
        good[i] = request_begin(damaged.o, "POST", "/v1/matches", "game=tempest");
        bad[i] = request_begin(damaged.x, "POST", match_path(damaged.id, "moves"), "move=e5");
    }
    cr_assert_eq(requests_count_status(bad, COUNT_OF(bad), 500), COUNT_OF(bad));
    cr_assert_eq(requests_count_status(good, COUNT_OF(good), 201), COUNT_OF(good));
    expect_json(get(damaged.o, "/v1/matches?game=tempest"), 200, "{'items.#': %d}", COUNT_OF(good));
}

SERVER_TEST(hiccups, a_backup_of_a_damaged_file_fails_and_leaves_none) {
    damage_a_match(server);
    const char *backup = scratch_path("backup.db");
    Process *process = expect_exit(morpion("backup", "--db", server->db, "--to", backup), 1);
    require(strstr(process->err, "damaged") && !file_exists(backup), "%s", process->err);
}

PROCESS_TEST(hiccups, a_tournament_that_breaks_the_rules_stops_no_other) {
    Server *server = server_start_in_shifted_time();
    Tournament cups[2];
    for (int i = 0; i < 2; i++) {
        cups[i] = tournament_start(server, 3, "'round_delay_ms': 60000");
        tournament_favourites_win(cups[i], 1);
    }
    run_sql(server->db, "UPDATE tournaments SET format = 99 WHERE pk = 1");
    time_pass(server, 61);
    tournament_await_round(cups[1], 2);
    server_await_log(server, "the next round of tournament number 1 is set aside");
}
