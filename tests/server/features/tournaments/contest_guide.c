/* The private contest of docs/tournaments.md, run as printed. */
#include <signal.h>
#include <string.h>
#include <sys/stat.h>

#include "tests/server/programs/bot_fixture.h"
#include "tests/support/tables.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"

#define GUIDE "docs/tournaments.md"

enum { STUDENTS = 30, FIRST_NUMBER = 101, GAMES_EACH = 8 };

/* A student's kind goes by their place in the list, so that seeds tell nothing. */
typedef enum { WEAK, STRONG, FAIR, CRASHING, ABSENT, KIND_COUNT } Kind;

static Kind kind_of(int index) {
    return index % 10 < 9 ? (Kind)(index % 10 % 3) : index == 19 ? ABSENT : CRASHING;
}

static bool is_absent(int index) {
    return kind_of(index) == ABSENT || index == 3;
}

static const char *local(const char *name) {
    return text("%s/%s", scratch_directory(), name);
}

static const char *saved(const char *name) {
    const char *content = file_read(local(name)).data;
    return text("%.*s", (int)strcspn(content, "\n"), content);
}

static Reply *sheet(const char *name) {
    return csv_records(file_read(local(name)).data, ',');
}

/* As Excel saves CSV UTF-8, with names that no player could have, and namesakes. */
static void hand_in_work(void) {
    static const char *const NAMES[] = {"Dupont;Léa", "\"O'Neil (Jr.)\";Zoë", "=1+1;Bob",
                                        "Martin;Lucas"};
    const char *const commands[] = {[WEAK] = (LEVELED_PROGRAM " 1"),
                                    [FAIR] = (LEVELED_PROGRAM " 4"),
                                    [STRONG] = (LEVELED_PROGRAM " 6"),
                                    [CRASHING] = text("%s json crashing", SCRIPTED)};
    const char *list = "\uFEFFOption informatique;;\r\n;;\r\nNom;Prénom;N° étudiant\r\n";
    mkdir(local("programs"), 0700);
    for (int i = 0; i < STUDENTS; i++) {
        list = text("%s%s;%04d\r\n", list, NAMES[i % COUNT_OF(NAMES)], FIRST_NUMBER + i);
        if (is_absent(i))
            continue;
        const char *program = local(text("programs/%04d.sh", FIRST_NUMBER + i));
        file_write(program, text("#!/bin/sh\nexec %s\n", commands[kind_of(i)]));
        chmod(program, 0700);
    }
    file_write(local("class.csv"), list);
}

static Process *run_programs(const Server *server) {
    const char *command =
        text_replace(docs_block(GUIDE, "programs"), "127.0.0.1:8080", server->address);
    require(!strstr(command, ":8080"), "the bot must call the server 127.0.0.1:8080");
    return process_start(WORDS("bash", "-c", text("exec %s", command)),
                         WORDS("no_proxy=127.0.0.1"));
}

static Reply *standings_of(Tournament event) {
    return expect_status(get(event.organiser, "/v1/tournaments/%s/standings", event.id), 200);
}

static int student_at(const Reply *standings, int row) {
    const char *number = reply_text(standings, text("items.%d.external_id", row));
    return (int)strtol(number + (*number == '\''), NULL, 10) - FIRST_NUMBER;
}

static int count_results(Tournament event) {
    int count = 0;
    json_t *rows = json_loads(standings_of(event)->body.data, 0, NULL), *row;
    size_t index;
    json_array_foreach(json_object_get(rows, "items"), index, row) count +=
        (int)json_integer_value(json_object_get(row, "played"));
    json_decref(rows);
    return count;
}

static void await_games_each(Tournament event, int games) {
    while (count_results(event) < games * STUDENTS)
        sleep_ms(200);
}

static void await_value_as(Client client, const char *path, const char *field, const char *value) {
    while (strcmp(reply_dump(get(client, "%s", path), field), value) != 0)
        sleep_ms(200);
}

static void let_games_end(Tournament event) {
    expect_status(tournament_act(event, event.organiser, "pause", ""), 200);
    await_value_as(event.organiser, text("/v1/matches?tournament=%s&status=active", event.id),
                   "items", "[]");
}

static void expect_order_of_strength(Tournament ladder) {
    Reply *standings = standings_of(ladder);
    double ranks[KIND_COUNT] = {0}, counts[KIND_COUNT] = {0};
    for (int row = 0; row < STUDENTS; row++) {
        int student = student_at(standings, row);
        Kind kind = is_absent(student) ? ABSENT : kind_of(student);
        ranks[kind] += row;
        counts[kind]++;
        require((kind == ABSENT) == !reply_number(standings, text("items.%d.played", row)),
                "row %d of %s", row, standings->body.data);
    }
    static const Kind ORDER[] = {STRONG, FAIR, WEAK, CRASHING, ABSENT};
    for (int i = 1; i < KIND_COUNT; i++)
        require(ranks[ORDER[i - 1]] / counts[ORDER[i - 1]] < ranks[ORDER[i]] / counts[ORDER[i]],
                "%s", standings->body.data);
}

static void practise(Server *server, Tournament ladder) {
    Process *programs = run_programs(server);
    await_games_each(ladder, GAMES_EACH / 2);
    server_kill(server);
    server_restart(server);
    let_games_end(ladder);
    kill(programs->pid, SIGINT);
    expect_part(expect_exit(programs, 0)->err, text("%04d", FIRST_NUMBER + 19));

    server_restart(server);
    int results = count_results(ladder);
    expect_status(tournament_act(ladder, ladder.organiser, "resume", ""), 200);
    time_pass(server, 2L * DAY_S);
    expect_json(get(ladder.organiser, "/v1/tournaments/%s", ladder.id), 200,
                "{'status': 'running', 'withdrawn': []}");
    cr_assert_eq(count_results(ladder), results);

    run_programs(server);
    await_games_each(ladder, GAMES_EACH);
    let_games_end(ladder);
    time_pass(server, 12L * DAY_S + MINUTE_S);
    await_value_as(ladder.organiser, text("/v1/tournaments/%s", ladder.id), "status",
                   "\"finished\"");
    expect_order_of_strength(ladder);
}

/* The absent lose once their time for a first move has run out, which is here cut short. */
static void hold_final(const Server *server, Tournament final) {
    expect_json(tournament_change(final, "'first_move_ms': 3000, 'rounds': 2"), 200,
                "{'status': 'open'}");
    time_pass(server, DAY_S);
    await_value_as(final.organiser, text("/v1/tournaments/%s", final.id), "status", "\"finished\"");
}

static void expect_every_number(const Reply *grades) {
    unsigned seen = 0;
    for (int row = 0; row < STUDENTS; row++)
        seen |= 1U << student_at(grades, row);
    cr_assert_eq(seen, (1U << STUDENTS) - 1);
}

static void expect_every_move(Tournament final) {
    Reply *games =
              ndjson_records(get(final.organiser, "/v1/export?tournament=%s", final.id)->body.data),
          *moves = sheet("moves.csv");
    int row = 0;
    for (int game = 0; game < reply_number(games, "items.#"); game++) {
        expect_json(games, 200, "{'items.%d.opening_plies': 4}", game);
        for (int ply = 0; ply < reply_number(games, text("items.%d.moves.#", game)); ply++, row++)
            expect_json(moves, 200, "{'items.%d.move': '%s', 'items.%d.think_ms': '%d'}", row,
                        reply_text(games, text("items.%d.moves.%d", game, ply)), row,
                        reply_number(games, text("items.%d.think_ms.%d", game, ply)));
    }
    cr_assert_gt(row, 20 * STUDENTS);
    expect_json(moves, 200, "{'items.#': %d}", row);
}

PROCESS_TEST(contest_guide, leads_from_a_class_list_to_a_grade_sheet) {
    expect_part(docs_block(GUIDE, "private"), "serve --members-only");
    file_write(local("admin.token"), "the-admin-token\n");
    Server *server = server_start_shifted((ServerOptions){
        .flags = {"--members-only", "--admin-token", "the-admin-token"}, .rate_limit = true});
    hand_in_work();
    docs_run_block(server, GUIDE, "teacher");
    docs_run_block(server, GUIDE, "ladder");
    docs_run_block(server, GUIDE, "final");
    Client teacher = with_token(anonymous(server), saved("teacher.token"));
    Tournament ladder = {saved("ladder.id"), teacher}, final = {saved("final.id"), teacher};
    expect_status(get(anonymous(server), "/v1/tournaments/%s", ladder.id), 401);
    practise(server, ladder);
    hold_final(server, final);

    Reply *roster = sheet("roster.csv");
    docs_run_block(server, GUIDE, "rulings");
    expect_status(request(with_token(teacher, reply_text(roster, "items.1.token")), "PATCH",
                          "/v1/me", "name=Renamed"),
                  200);
    expect_status(
        request(with_token(teacher, reply_text(roster, "items.2.token")), "DELETE", "/v1/me", NULL),
        204);
    docs_run_block(server, GUIDE, "grades");
    Reply *grades = expect_json(
        sheet("grades.csv"), 200,
        "{'items.#': %d, 'items.29.label': 'Léa Dupont', 'items.29.disqualified': 'true'}",
        STUDENTS);
    expect_every_number(grades);
    expect_part(file_read(local("grades.csv")).data, "Renamed");
    expect_part(file_read(local("grades.csv")).data, "deleted-");
    expect_part(file_read(local("games.csv")).data, "Power cut");
    expect_every_move(final);
    server_verify(server);
}
