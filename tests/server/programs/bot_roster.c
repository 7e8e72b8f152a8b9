/* `morpion bot --roster`: which files play, in which games, and what they can cost one another. */
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>

#include "tests/server/programs/bot_fixture.h"
#include "tests/support/tables.h"
#include "tests/support/tournaments.h"

#define ROSTER "roster.csv"

static const char *local(const char *name) {
    return text("%s/%s", scratch_directory(), name);
}

static const char *program(const char *name) {
    mkdir(local("programs"), 0700);
    return local(text("programs/%s", name));
}

#define run_class(server, ...)                                                                     \
    process_start(WORDS(morpion_binary, "bot", "--server", (server)->address, "--roster", ROSTER,  \
                        "--programs", "programs", __VA_ARGS__),                                    \
                  WORDS("no_proxy=127.0.0.1"))
#define JSON "--protocol", "json"

static const char *stop(Process *bots, int status) {
    kill(bots->pid, SIGINT);
    return expect_exit(bots, status)->err;
}

static void await_report(const Process *bots, const char *part) {
    for (long start_ms = now_ms(); !strstr(file_read(bots->err_path).data, part); sleep_ms(10))
        require(now_ms() - start_ms < 60000, "no \"%s\" in:\n%s", part,
                file_read(bots->err_path).data);
}

static int count_of(const char *whole, const char *part) {
    int count = 0;
    for (; (whole = strstr(whole, part)); whole++)
        count++;
    return count;
}

/* The pupils have the ids 1 to `count`. Returns the roster, which is saved too. */
static Reply *enrol(Tournament cup, int count) {
    const char *list = "Name,ID\n";
    for (int id = 1; id <= count; id++)
        list = text("%sPupil %c%c,%d\n", list, 'A' + id / 26, 'a' + id % 26, id);
    Reply *roster = expect_status(
        request(cup.organiser, "POST", text("/v1/tournaments/%s/roster", cup.id), list), 200);
    file_write(local(ROSTER), roster->body.data);
    return roster;
}

static Client pupil(const Server *server, const Reply *roster, int id) {
    return with_token(anonymous(server), reply_text(roster, text("items.%d.token", id - 1)));
}

static const char *name_of(Client client) {
    return reply_text(get(client, "/v1/me"), "name");
}

static void start(Tournament cup) {
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
}

static Tournament start_duel(Client organiser, const char *settings, Client one, Client other) {
    Tournament cup = {reply_text(expect_status(tournament_create(organiser, settings), 201), "id"),
                      organiser};
    expect_status(tournament_act(cup, one, "join", ""), 200);
    expect_status(tournament_act(cup, other, "join", ""), 200);
    start(cup);
    return cup;
}

static Reply *games_of(Tournament cup) {
    return get(cup.organiser, "/v1/matches?tournament=%s", cup.id);
}

static void expect_played_out(Tournament cup, int count) {
    tournament_await_end(cup);
    Reply *games = expect_json(games_of(cup), 200, "{'items.#': %d}", count);
    for (int i = 0; i < count; i++)
        require(strstr("line no_moves", reply_text(games, text("items.%d.result.reason", i))), "%s",
                reply_dump(games, text("items.%d.result", i)));
}

SERVER_TEST(bot_roster, files_are_built_or_run_as_they_are_and_a_broken_one_stays_absent) {
    Tournament cup = tournament_open(server, 0, "'format': 'swiss', 'rounds': 1");
    Reply *roster = enrol(cup, 6);
    const char *starter = file_read(STARTER).data;
    file_write(program("1.py"), text_replace(starter, "\n", "\r\n"));
    file_write(program("1.pdf"), "a report");
    file_write(local("main.py"), "import helper");
    file_write(local("helper.py"), starter);
    expect_exit(
        process_start(WORDS("tar", "czf", program("2.tar.gz"), "main.py", "helper.py"), NULL), 0);
    write_scripted(program("3"), "json good", "");
    file_write(program("3.c"), "what the executable was made from");
    write_scripted(program("4.py"), "json good", ""); /* its #! line names bash */
    file_write(program("5.py"), "#!/usr/bin/env python3\nprint(\n");
    chmod(program("5.py"), 0700);
    file_write(program("6.py"), starter);
    file_write(program("6.c"), "");
    for (int id = 5; id <= 6; id++)
        expect_status(tournament_act(cup, pupil(server, roster, id), "withdraw", ""), 200);
    Process *bots = run_class(server, JSON, "--wrap", "false");
    start(cup);
    expect_played_out(cup, 2);
    const char *log = stop(bots, 0);
    const char *const told[] = {"5: not playing: programs/5.py cannot be built",
                                "5:   | SyntaxError", "6: not playing: exactly one",
                                "--wrap is not used"};
    for (int i = 0; i < COUNT_OF(told); i++)
        expect_part(log, told[i]);
    cr_assert_eq(count_of(log, "playing as"), 4);
}

SERVER_TEST(bot_roster, a_program_sees_no_secret_and_only_a_failure_shows_its_last_lines) {
    Tournament cup = tournament_open(server, 0, "");
    Reply *roster = enrol(cup, 2);
    write_scripted(program("1.sh"), "codingame crashing",
                   text("seq 100000 >&2; cat %s %s >&2; printf 'peeked\\033[2J\\n' >&2",
                        local(ROSTER), program("2")));
    write_scripted(program("2"), "codingame good", "echo a secret of mine >&2");
    Process *bots = run_class(server, "--processes", "16");
    start(cup);
    tournament_await_end(cup);
    expect_json(games_of(cup), 200, "{'items.0.result.cause': 'crash'}");
    const char *log = stop(bots, 0);
    expect_part(log, "1:   | peeked [2J\n");
    cr_assert_eq(count_of(log, "No such file"), 2);
    cr_assert_eq(count_of(log, "1:   | "), 20);
    require(!strstr(log, "secret") && !strstr(log, pupil(server, roster, 2).token), "%s", log);
}

SERVER_TEST(bot_roster, a_program_that_meets_a_bound_loses_its_game) {
    Tournament cup = tournament_open(server, 0, "");
    enrol(cup, 2);
    file_write(program("1.py"), "import time\nfat = b'x' * (80 << 20)\ntime.sleep(20)");
    write_scripted(program("2"), "json good", "");
    Process *bots = run_class(server, JSON, "--memory-mb", "40");
    start(cup);
    tournament_await_end(cup);
    expect_mention(expect_json(games_of(cup), 200, "{'items.0.result.cause': 'crash'}"),
                   "items.0.result.detail", "40");
    stop(bots, 0);
}

SERVER_TEST(bot_roster, a_program_that_loses_on_time_is_ended_at_once_and_its_lines_shown) {
    Tournament cup =
        tournament_open(server, 0, "'clock': {'per_move_ms': 1400}, 'first_move_ms': 60000");
    enrol(cup, 2);
    for (int id = 1; id <= 2; id++)
        write_scripted(program(text("%d", id)), "json hanging", "echo thinking >&2");
    Process *bots = run_class(server, JSON);
    start(cup);
    await_report(bots, "  | thinking");
    expect_part(stop(bots, 0), "did not answer before its clock ran out\n");
}

SERVER_TEST(bot_roster, only_the_tournaments_of_teachers_and_those_they_name_are_played) {
    Client colleague = sign_up(server, "colleague"), guest = sign_up(server, "Visitor"),
           second = sign_up(server, "second");
    Tournament cup = tournament_open(server, 0, "'organisers': ['colleague']");
    Reply *roster = enrol(cup, 2);
    Client ada = pupil(server, roster, 1), bob = pupil(server, roster, 2);
    expect_json(get(ada, "/v1/me"), 200, "{'enrolled_by_id': '%s'}",
                reply_text(get(cup.organiser, "/v1/me"), "id"));
    expect_json(get(second, "/v1/me"), 200, "{'enrolled_by_id': null}");
    write_scripted(program("1"), "json good", "");
    write_scripted(program("2"), "json good", "");
    Process *bots = run_class(server, JSON, "--organisers", "visitor,absent", "--seek");

    const char *invitation = text("'game': 'ultimate', 'opponent': '%s'", name_of(bob));
    matches_create(ada, 5, invitation);
    expect_status(match_act(bob, reply_text(match_create(ada, invitation), "id"), "join"), 200);
    const char *naming = text("'organisers': ['%s', 'colleague']", name_of(cup.organiser));
    Tournament others[] = {start_duel(ada, "", ada, bob), start_duel(second, naming, ada, bob)};
    expect_played_out(start_duel(colleague, "", ada, bob), 1);
    expect_status(request(guest, "PATCH", "/v1/me", quoted("{'name': 'Renamed'}")), 200);
    expect_played_out(start_duel(guest, "", ada, bob), 1);
    start(cup);
    expect_played_out(cup, 1);

    const char *log = stop(bots, 0);
    for (int i = 0; i < COUNT_OF(others); i++)
        cr_assert_eq(count_of(log, text("tournament %s: leaving its games alone", others[i].id)),
                     1);
    expect_part(log, "--organisers: passing over absent");
    cr_assert_eq(count_of(bots->out, "begun as"), 6, "%s", bots->out);
    expect_json(get(ada, "/v1/matches?status=waiting"), 200, "{'items.#': 5}");
    expect_json(get(ada, "/v1/matches?status=active"), 200,
                "{'items.#': 3, 'items.0.ply': 0, 'items.1.ply': 0, 'items.2.ply': 0}");
}

/* On one core, which the first pupil's programs would hold for ever. */
SERVER_TEST(bot_roster, a_row_that_hangs_in_many_games_has_four_at_once_and_holds_up_nobody) {
    Tournament cup = tournament_open(server, 0, "");
    Reply *roster = enrol(cup, 3);
    write_scripted(program("1"), "json good", "sleep 100");
    write_scripted(program("2"), "json good", "");
    write_scripted(program("3"), "json good", "");
    Client hanger = pupil(server, roster, 1), person = sign_up(server, "person");
    Tournament duels[6];
    for (int i = 0; i < COUNT_OF(duels); i++) {
        duels[i] = start_duel(cup.organiser, "", hanger, person);
        match_move(person, reply_text(games_of(duels[i]), "items.0.id"), "e5", 0); /* if it is x */
    }
    Process *bots = process_start(WORDS("taskset", "-c", text("%d", sched_getcpu()), morpion_binary,
                                        "bot", "--server", server->address, JSON, "--roster",
                                        ROSTER, "--programs", "programs"),
                                  WORDS("no_proxy=127.0.0.1"));
    await_report(bots, "games_at_once to 1");
    expect_played_out(
        start_duel(cup.organiser, "", pupil(server, roster, 2), pupil(server, roster, 3)), 1);
    cr_assert_eq(count_of(file_read(bots->out_path).data, "1: match "), 4);
    for (int i = 0; i < COUNT_OF(duels); i++)
        expect_status(tournament_act(duels[i], cup.organiser, "cancel", ""), 200);
    cr_assert_eq(count_of(stop(bots, 0), "games_at_once"), 1);
}

static const char *id_of(Client client) {
    return reply_text(get(client, "/v1/me"), "id");
}

/* The names in the column `player` are those of two who have swapped them. */
SERVER_TEST(bot_roster, it_goes_by_ids_and_says_what_to_do_without_a_token) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob"), cy = sign_up(server, "cy"),
           dee = sign_up(server, "dee");
    file_write(local(ROSTER),
               text("\xef\xbb\xbflabel;external_id;player;player_id;token;status\r\n"
                    "Sam;;bob;%s;lost;created\r\nSam;;ada;%s;%s;created\r\n"
                    ";3;dee;another;%s;created\r\n;4;eve;e;;entered\r\n;5;;f;;removed\r\n"
                    "Sam;;bob;%s;%s;\r\n;'007;;;%s;\r\n;8;;;ended;\r\n",
                    id_of(ada), id_of(bob), bob.token, cy.token, id_of(ada), ada.token, dee.token));
    const char *const programs[] = {id_of(ada), "ada", "bob", "Sam", "3", "4", "8"};
    for (int i = 0; i < COUNT_OF(programs); i++)
        write_scripted(program(programs[i]), "json crashing",
                       text("echo I am %s >&2", programs[i]));
    write_scripted(program("007"), "json good", "");
    Process *bots = run_class(server, JSON);
    Tournament own = start_duel(ada, "", ada, dee);
    tournament_await_end(start_duel(sign_up(server, "teacher"), "", ada, dee));
    const char *const told[] = {text("I am %s", id_of(ada)),
                                text("%s: not playing: no program", id_of(bob)),
                                "3: not playing: the row's token is not that",
                                "4: not playing: the row has no token",
                                "Send the list to the same tournament again",
                                "5: not playing: the account has been deleted",
                                "8: the token is refused",
                                "Name the class's teachers with --organisers",
                                text("tournament %s: leaving its games alone", own.id)};
    for (int i = 0; i < COUNT_OF(told); i++)
        await_report(bots, told[i]);
    cr_assert_eq(count_of(stop(bots, 1), "refused"), 1);
}

SERVER_TEST(bot_roster, the_servers_own_file_of_a_roster_is_read) {
    Tournament cup = tournament_open(server, 0, "");
    file_write(local(ROSTER),
               request(cup.organiser, "POST",
                       text("/v1/tournaments/%s/roster?format=csv&delimiter=semicolon", cup.id),
                       "Name,ID\nAda,007\nLéa Dupont,\n")
                   ->body.data);
    write_scripted(program("007.sh"), "json good", "");
    write_scripted(program("Léa Dupont.sh"), "json good", "");
    Process *bots = run_class(server, JSON);
    start(cup);
    expect_played_out(cup, 1);
    stop(bots, 0);
}

SERVER_TEST(bot_roster, it_does_not_start_without_a_sandbox) {
    enrol(tournament_open(server, 0, ""), 1);
    write_scripted(program("1"), "json good", "");
    Process *bots = process_start(WORDS(morpion_binary, "bot", "--server", server->address,
                                        "--roster", ROSTER, "--programs", "programs"),
                                  WORDS("PATH=/absent"));
    expect_part(expect_exit(bots, 1)->err, "bubblewrap");
    require(!strstr(bots->err, "playing as"), "%s", bots->err);
}
