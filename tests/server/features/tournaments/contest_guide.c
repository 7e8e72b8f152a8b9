/* docs/classes.md, run as printed: from a course system's export back to that file with grades. */
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/server/features/tournaments/contest_figures.h"
#include "tests/server/programs/bot_fixture.h"
#include "tests/support/tables.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"

#define GUIDE "docs/classes.md"
#define EXPORT SOURCE_DIR "/tests/class_lists/canvas-gradebook"

enum { PUPILS = 31, FIRST_ID = 50101, LATE_ID = 50188, GAMES_EACH = 8 };

/* Pupils go by their place in the first export, and the late one comes last. The two who swap names
 * are the two whose grades differ most. The guide names the other three by their ids. */
enum {
    DISQUALIFIED = 0,
    STRONG_SWAPPER = 1,
    LOSES_SLIP = 2,
    DELETES_ACCOUNT = 3,
    RENAMED = 5,
    CRASHING_SWAPPER = 9,
    HAS_NO_PROGRAM = 19,
    LATE = 30,
};

/* A pupil's kind goes by their place in the list, so that seeds tell nothing. */
typedef enum { WEAK, STRONG, FAIR, CRASHING, ABSENT, KIND_COUNT } Kind;

static Kind kind_of(int pupil) {
    if (pupil == DELETES_ACCOUNT || pupil == HAS_NO_PROGRAM)
        return ABSENT;
    return pupil % 10 < 9 ? (Kind)(pupil % 10 % 3) : CRASHING;
}

static int id_of(int pupil) {
    return pupil == LATE ? LATE_ID : FIRST_ID + pupil;
}

static int pupil_at(const Reply *list, int row) {
    int id = (int)strtol(reply_text(list, text("items.%d.external_id", row)), NULL, 10);
    return id == LATE_ID ? LATE : id - FIRST_ID;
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

static Reply *json_file(const char *name) {
    Reply *reply = reply_new(name);
    Bytes content = file_read(local(name));
    buffer_append(&reply->body, content.data, content.size);
    reply->status = 200;
    reply_finish(reply);
    return reply;
}

/* What the first slips said, and the late pupil's. Nothing that the server says later changes it.
 */
static const char *player_ids[PUPILS];

static void hand_in_work(void) {
    const int levels[] = {[WEAK] = 1, [FAIR] = 4, [STRONG] = 6};
    mkdir(local("programs"), 0700);
    for (int i = 0; i < PUPILS; i++) {
        const char *program = local(text("programs/%d", id_of(i)));
        if (kind_of(i) == CRASHING)
            write_scripted(program, "json crashing", "");
        else if (kind_of(i) != ABSENT)
            cr_assert_eq(symlink(LEVELED_PROGRAM, text("%s.%d", program, levels[kind_of(i)])), 0);
    }
    file_write(local("class.csv"), file_read(EXPORT ".csv").data);
}

/* Starts a block in which `printed` stands for the reader's own value. */
static Process *start_block(const char *label, const char *printed, const char *value,
                            const Server *server) {
    const char *command = text_replace(docs_block(GUIDE, label), "127.0.0.1:8080", server->address);
    require(!strstr(command, ":8080"), "%s must call the server 127.0.0.1:8080", label);
    return process_start(
        WORDS("bash", "-o", "pipefail", "-c", text_replace(command, printed, value)),
        WORDS("no_proxy=127.0.0.1"));
}

static Process *run_programs(const Server *server) {
    return start_block("programs", "build/morpion", "exec build/morpion", server);
}

static Client sign_in(const Server *server, const Reply *slips, int pupil) {
    const char *code = reply_text(slips, text("items.%d.code", pupil));
    expect_exit(start_block("code", "K7QD-M3XTC-9WHF", code, server), 0);
    return with_token(anonymous(server), saved("pupil.token"));
}

static Reply *hand_out_slips(const Server *server) {
    const char *reading = docs_run_block(server, GUIDE, "ladder");
    expect_part(reading, "\"pupils\": 30");
    expect_part(reading, "Points Possible");
    docs_run_block(server, GUIDE, "slips");
    Reply *slips = expect_json(json_file("roster.json"), 200, "{'items.#': 30}");
    const char *printed = file_read(local("slips.html")).data;
    for (int i = 0; i < LATE; i++) {
        cr_assert_eq(pupil_at(slips, i), i);
        player_ids[i] = reply_text(slips, text("items.%d.player_id", i));
        expect_part(printed, reply_text(slips, text("items.%d.qr", i)));
        expect_part(printed, text("(%d)<br><code>%s", id_of(i),
                                  reply_text(slips, text("items.%d.code", i))));
    }
    return slips;
}

static Reply *standings_of(Tournament event) {
    return expect_status(get(event.organiser, "/v1/tournaments/%s/standings", event.id), 200);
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
    while (count_results(event) < games * PUPILS)
        sleep_ms(100);
}

static void await_value_as(Client client, const char *path, const char *field, const char *value) {
    while (strcmp(reply_dump(get(client, "%s", path), field), value) != 0)
        sleep_ms(100);
}

static void let_games_end(Tournament event) {
    expect_status(tournament_act(event, event.organiser, "pause", ""), 200);
    await_value_as(event.organiser, text("/v1/matches?tournament=%s&status=active", event.id),
                   "items", "[]");
}

static void await_end(Tournament event) {
    await_value_as(event.organiser, text("/v1/tournaments/%s", event.id), "status", "\"finished\"");
}

static void expect_order_of_strength(Tournament ladder) {
    Reply *standings = standings_of(ladder);
    double ranks[KIND_COUNT] = {0}, counts[KIND_COUNT] = {0};
    for (int row = 0; row < PUPILS; row++) {
        Kind kind = kind_of(pupil_at(standings, row));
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

static void rename_to(Client pupil, const char *name) {
    expect_status(request(pupil, "PATCH", "/v1/me", quoted("{'name': '%s'}", name)), 200);
}

static void meddle_with_accounts(const Server *server, const Reply *slips) {
    Client strong = sign_in(server, slips, STRONG_SWAPPER),
           crashing = sign_in(server, slips, CRASHING_SWAPPER);
    rename_to(sign_in(server, slips, RENAMED), "Renamed");
    rename_to(strong, "For a moment");
    rename_to(crashing, reply_text(slips, text("items.%d.player", STRONG_SWAPPER)));
    rename_to(strong, reply_text(slips, text("items.%d.player", CRASHING_SWAPPER)));
    expect_status(request(sign_in(server, slips, DELETES_ACCOUNT), "DELETE", "/v1/me", NULL), 204);
}

static void replace_lost_slip(const Server *server, const Reply *slips) {
    Client finder = sign_in(server, slips, LOSES_SLIP);
    json_t *slip = json_loads(docs_run_block(server, GUIDE, "lost"), 0, NULL);
    expect_status(get(finder, "/v1/me"), 401);
    Reply *token = post(anonymous(server), "/v1/tokens", "{'code': '%s'}",
                        json_string_value(json_object_get(slip, "code")));
    json_decref(slip);
    expect_json(get(with_token(finder, reply_text(token, "token")), "/v1/me"), 200, "{'id': '%s'}",
                player_ids[LOSES_SLIP]);
}

static void add_late_pupil(const Server *server, const Reply *slips) {
    file_write(local("class.csv"), file_read(EXPORT "-later.csv").data);
    expect_part(docs_run_block(server, GUIDE, "late"), "Baptiste, Noé");
    Reply *roster = expect_json(json_file("roster.json"), 200, "{'items.#': %d}", PUPILS);
    for (int row = 0; row < PUPILS; row++) {
        int pupil = pupil_at(roster, row);
        if (pupil == LATE)
            player_ids[LATE] = reply_text(roster, text("items.%d.player_id", row));
        expect_json(roster, 200, "{'items.%d.player_id': '%s', 'items.%d.status': '%s'}", row,
                    player_ids[pupil], row,
                    pupil == LATE              ? "created"
                    : pupil == DELETES_ACCOUNT ? "removed"
                                               : "already_entered");
    }
    expect_json(get(sign_in(server, slips, RENAMED), "/v1/me"), 200, "{'name': 'Renamed'}");
}

static void practise(Server *server, Tournament ladder, const Reply *slips) {
    Process *programs = run_programs(server);
    await_games_each(ladder, GAMES_EACH / 4);
    meddle_with_accounts(server, slips);
    await_games_each(ladder, GAMES_EACH / 2);
    server_kill(server);
    server_restart(server);
    let_games_end(ladder);
    kill(programs->pid, SIGINT);
    expect_part(expect_exit(programs, 0)->err, text("%d: not playing", id_of(HAS_NO_PROGRAM)));
    replace_lost_slip(server, slips);
    add_late_pupil(server, slips);

    server_restart(server);
    int results = count_results(ladder);
    expect_status(tournament_act(ladder, ladder.organiser, "resume", ""), 200);
    time_pass(server, 2L * DAY_S);
    expect_json(get(ladder.organiser, "/v1/tournaments/%s", ladder.id), 200,
                "{'status': 'running', 'withdrawn.#': 1}");
    cr_assert_eq(count_results(ladder), results);

    run_programs(server);
    await_games_each(ladder, GAMES_EACH);
    let_games_end(ladder);
    time_pass(server, 12L * DAY_S + MINUTE_S);
    await_end(ladder);
    expect_order_of_strength(ladder);
}

/* The teacher's file, with the figures that the exported games give for each id. */
static void expect_grades(const Tournament groups[2], Tournament final) {
    Contest results[] = {contest_of_group(groups[0], 3, player_ids[DISQUALIFIED]),
                         contest_of_group(groups[1], 3, NULL), contest_of_knockout(final)};
    const char *line = file_read(local("class.csv")).data,
               *graded = file_read(local("grades.csv")).data;
    int pupils_seen = 0;
    for (bool is_heading = true; *line; is_heading = false) {
        int length = (int)strcspn(line, "\r\n"), graded_length = (int)strcspn(graded, "\r\n");
        const char *row = text("%.*s", length, line), *added = ",,,,,,,,";
        if (is_heading)
            added =
                ",rank,points,played,failures,Final rank,Final points,Final played,Final failures";
        for (int i = 0; i < PUPILS; i++) {
            if (!strstr(row, text(",%d,", id_of(i))))
                continue;
            pupils_seen++;
            const Figures *in_group =
                              contest_find(&results[!strstr(row, "AI 101 A")], player_ids[i]),
                          *in_final = contest_find(&results[2], player_ids[i]);
            cr_assert_eq(!in_group, kind_of(i) == ABSENT, "%s", row);
            require(!in_group || (in_group->failures > 0) == (kind_of(i) == CRASHING), "%s", row);
            added = text(",%s,%s", in_group ? figures_as_cells(in_group) : ",0,0,0",
                         in_final ? figures_as_cells(in_final) : ",,,");
        }
        cr_assert_str_eq(text("%.*s", graded_length, graded), text("%s%s", row, added));
        line += length + strspn(line + length, "\r\n");
        graded += graded_length + strspn(graded + graded_length, "\r\n");
    }
    cr_assert_str_eq(graded, "");
    cr_assert_eq(pupils_seen, PUPILS);
    cr_assert_eq(results[2].count, 4);
}

static void expect_every_move(Tournament group) {
    Reply *games =
              ndjson_records(get(group.organiser, "/v1/export?tournament=%s", group.id)->body.data),
          *moves = sheet("A-moves.csv");
    int row = 0;
    for (int game = 0; game < reply_number(games, "items.#"); game++) {
        expect_json(games, 200, "{'items.%d.opening_plies': 4}", game);
        for (int ply = 0; ply < reply_number(games, text("items.%d.moves.#", game)); ply++, row++)
            expect_json(moves, 200, "{'items.%d.move': '%s', 'items.%d.think_ms': '%d'}", row,
                        reply_text(games, text("items.%d.moves.%d", game, ply)), row,
                        reply_number(games, text("items.%d.think_ms.%d", game, ply)));
    }
    cr_assert_gt(row, 20 * PUPILS);
    expect_json(moves, 200, "{'items.#': %d}", row);
}

static void expect_downloads(Tournament group_a) {
    expect_json(
        sheet("A-standings.csv"), 200,
        "{'items.#': 16, 'items.15.label': 'Abara, Chidi', 'items.15.disqualified': 'true'}");
    expect_part(file_read(local("B-standings.csv")).data, "Renamed");
    expect_part(file_read(local("B-standings.csv")).data, "deleted-");
    expect_part(file_read(local("A-games.csv")).data, "Power cut");
    expect_part(file_read(local("final-results.html")).data, "<table");
    expect_every_move(group_a);
}

PROCESS_TEST(contest_guide, leads_from_a_class_list_back_to_it_with_grades) {
    expect_part(docs_block(GUIDE, "private"), "serve --members-only");
    file_write(local("admin.token"), "the-admin-token\n");
    Server *server = server_start_shifted((ServerOptions){
        .flags = {"--members-only", "--admin-token", "the-admin-token"}, .rate_limit = true});
    hand_in_work();
    docs_run_block(server, GUIDE, "teachers");
    Reply *slips = hand_out_slips(server);
    Client teacher = with_token(anonymous(server), saved("teacher.token"));
    Tournament ladder = {saved("ladder.id"), teacher};
    expect_status(get(anonymous(server), "/v1/tournaments/%s", ladder.id), 401);
    practise(server, ladder, slips);

    cr_assert_str_eq(docs_run_block(server, GUIDE, "groups"),
                     "[\"entered\"]\n[\"entered\",\"removed\"]\n");
    const Tournament groups[] = {{saved("A.id"), teacher}, {saved("B.id"), teacher}};
    docs_run_block(server, GUIDE, "start");
    await_end(groups[0]);
    await_end(groups[1]);
    docs_run_block(server, GUIDE, "knockout");
    Tournament final = {saved("final.id"), teacher};
    await_end(final);

    docs_run_block(server, GUIDE, "rulings");
    docs_run_block(server, GUIDE, "grades");
    expect_grades(groups, final);
    docs_run_block(server, GUIDE, "downloads");
    expect_downloads(groups[0]);
    server_verify(server);
}
