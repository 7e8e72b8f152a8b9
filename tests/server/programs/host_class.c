/* A class, from its list to its grades, with all that pupils hand in and a host that is killed. */
#include <stdlib.h>
#include <sys/stat.h>

#include "tests/server/features/rosters/class.h"
#include "tests/server/programs/host_fixture.h"
#include "tests/support/tables.h"
#include "tests/support/time_travel.h"

#define STARTERS SOURCE_DIR "/docs/bots/"

enum { LOG_SIZE = 64 * 1024, LEASE_S = 10 };

/* In the order of the list, and so of the seeds. The one round of a Swiss pairs each of the first
 * half with one of the second, and every program that is meant to lose is in the second. */
typedef enum {
    SLOW,
    RESUBMITS,
    CRLF,
    TWO_FILES,
    PYTHON,
    C,
    JAVASCRIPT,
    CPP,
    JAR,

    RUST,
    CRASHES,
    HANGS,
    FORKS,
    FLOODS,
    OVEREATS,
    SYNTAX_ERROR,
    TOO_LATE,
    JAVA,
    PUPILS
} Pupil;

static const struct {
    Pupil pupil;
    const char *language, *file;
} STARTERS_HANDED_IN[] = {{PYTHON, "python", "starter.py"},
                          {C, "c", "starter.c"},
                          {CPP, "c++", "starter.cpp"},
                          {JAVA, "java", "Starter.java"},
                          {JAVASCRIPT, "javascript", "starter.js"},
                          {RUST, "rust", "starter.rs"}};

static const struct {
    Pupil pupil;
    const char *habit, *cause, *detail, *logged;
} CULPRITS[] = {
    {CRASHES, "crash", "crash", "status 1", "ValueError"},
    {HANGS, "hang", NULL, NULL, "about to hang"},
    {FORKS, "fork", "crash", "64 processes", "about to fork"},
    {FLOODS, "flood", "illegal_move", "chatterchatter", "chatter\nchatter\n"},
    {OVEREATS, "overeat", "crash", "256 M", "about to overeat"},
};

typedef struct {
    Tournament cup;
    const char *list;
    Reply *roster;
    Process *host;
    const char *programs[PUPILS];  /* the id of what is to play */
    const char *languages[PUPILS]; /* NULL for Python */
} Class;

static Client account_of(const Class *class, Pupil pupil) {
    return student(class->cup, class->roster, (int)pupil);
}

static const char *name_of(const Class *class, Pupil pupil) {
    return reply_text(get(account_of(class, pupil), "/v1/me"), "name");
}

static void enrol(Class *class, const Server *server) {
    class->cup = tournament_open(
        server, 0,
        text("'hosted': true, 'format': 'swiss', 'rounds': 1, 'submissions_close_at': '%s', "
             "'clock': {'per_move_ms': 3000, 'first_move_extra_ms': 7000}",
             date_in(HOUR_S)));
    class->list = "\uFEFFID,Name\r\n";
    for (int pupil = 0; pupil < PUPILS; pupil++)
        class->list = text("%s%d,Pupil %c\r\n", class->list, 100 + pupil, 'A' + pupil);
    class->roster =
        expect_json(send_list(class->cup, "", class->list), 200, "{'items.#': %d}", PUPILS);
}

/* Compilers would take most of this test's time, and the `building` suite tries each of them. So
 * the whole class writes Python, except in `server_at_full_size`. */
static Process *start_host(const Class *class, const char *jobs) {
    const char *every_language =
        getenv("TEST_SIZE") ? text("--languages=%s", languages_file("")) : NULL;
    return hosting_start(class->cup.organiser,
                         WORDS("--jobs", jobs, "--memory-mb", "256", every_language));
}

/* Runs the script in a new folder, and returns the path of the file that it makes there. */
static const char *pack(const char *script, const char *made) {
    const char *folder = scratch_path("work");
    mkdir(folder, 0700);
    expect_exit(
        process_start(WORDS("bash", "-ec", text("cd \"$0\"; %s", script), folder, text(STARTERS)),
                      NULL),
        0);
    return text("%s/%s", folder, made);
}

static void hand_in(Class *class, Pupil pupil, const char *source) {
    class->programs[pupil] =
        hand_in_text(class->cup, account_of(class, pupil), "filename=bot.py", source);
}

static void hand_in_path(Class *class, Pupil pupil, const char *language, const char *path) {
    class->programs[pupil] = hand_in_file(class->cup, account_of(class, pupil), path);
    class->languages[pupil] = language;
}

static void hand_in_work(Class *class) {
    for (int i = 0; i < COUNT_OF(STARTERS_HANDED_IN); i++) {
        const char *language = STARTERS_HANDED_IN[i].language;
        if (hosting_can_build(class->host, language))
            hand_in_path(class, STARTERS_HANDED_IN[i].pupil, language,
                         text(STARTERS "%s", STARTERS_HANDED_IN[i].file));
    }
    if (hosting_can_build(class->host, "java"))
        hand_in_path(class, JAR, "java",
                     pack("javac -J-XX:TieredStopAtLevel=1 -d . \"$1/Starter.java\"; jar cfe "
                          "bot.jar Starter *.class",
                          "bot.jar"));
    hand_in_path(
        class, TWO_FILES, "python",
        pack("cp \"$1/starter.py\" brain.py; echo 'import brain' >main.py; tar czf bot.tar.gz *.py",
             "bot.tar.gz"));
    hand_in(class, CRLF, text_replace(file_read(STARTERS "starter.py").data, "\n", "\r\n"));
    for (int i = 0; i < COUNT_OF(CULPRITS); i++)
        hand_in(class, CULPRITS[i].pupil, pupil_source(CULPRITS[i].habit));
    for (Pupil pupil = 0; pupil < PUPILS; pupil++)
        if (!class->programs[pupil] && pupil != SYNTAX_ERROR && pupil != TOO_LATE)
            hand_in(class, pupil, pupil_source("none"));
    for (Pupil pupil = 0; pupil < PUPILS; pupil++)
        if (class->programs[pupil])
            expect_json(await_trial(class->cup, class->programs[pupil]), 200,
                        "{'status': 'ready', 'plays': true, 'language': '%s'}",
                        class->languages[pupil] ? class->languages[pupil] : "python");
}

static void hand_in_broken_work(const Class *class, Pupil pupil) {
    const char *id =
        hand_in_text(class->cup, account_of(class, pupil), "filename=bot.py", "def choose(:\n");
    expect_json(await_trial(class->cup, id), 200, "{'status': 'failed', 'plays': false}");
    expect_mention(get(account_of(class, pupil), "/v1/programs/%s", id), "log", "SyntaxError");
}

static void pass_deadline(const Class *class) {
    time_pass(class->cup.organiser.server, HOUR_S + 1);
    const char *path = text("/v1/tournaments/%s/programs?filename=bot.py", class->cup.id);
    expect_problem(request(account_of(class, TOO_LATE), "POST", path, pupil_source("none")), 409,
                   "submissions_closed");
}

/* The first host stands still until the second has taken the first board. That one is then killed,
 * and its lease runs out once all the other games are over. */
static void play_round(const Class *class) {
    Tournament cup = class->cup;
    const Server *server = cup.organiser.server;
    Client slow = account_of(class, SLOW);
    take_name(slow, "slowcoach");
    Process *doomed = start_host(class, "1");
    kill(class->host->pid, SIGSTOP);
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    const char *match = await_game_under_way(cup, "slowcoach");
    expect_problem(match_act(slow, match, "resign"), 403, "hosted");
    Reply *seen = get(slow, "/v1/matches/%s", match);
    expect_problem(
        match_move(slow, match, reply_text(seen, "legal_moves.0"), reply_number(seen, "ply")), 403,
        "hosted");
    kill(doomed->pid, SIGKILL);
    take_name(slow, "hurried");
    kill(class->host->pid, SIGCONT);
    const char *finished = text("/v1/matches?tournament=%s&status=finished", cup.id);
    while (reply_number(get(cup.organiser, "%s", finished), "items.#") < PUPILS / 2 - 1)
        sleep_ms(50);
    time_pass(server, LEASE_S + 1);
    expect_host_lost(server, match);
    tournament_await_end(cup);
}

/* Their one game with a result. */
static Reply *game_of(const Class *class, Pupil pupil) {
    Client client = account_of(class, pupil);
    Reply *games = get(client, "/v1/matches?tournament=%s&status=finished&player=%s", class->cup.id,
                       name_of(class, pupil));
    return get(client, "/v1/matches/%s",
               reply_text(expect_json(games, 200, "{'items.#': 1}"), "items.0.id"));
}

static Reply *expect_loss(const Class *class, Pupil pupil, const char *reason) {
    Reply *game = game_of(class, pupil);
    return expect_json(game, 200, "{'result.reason': '%s', 'result.winner': '%s'}", reason,
                       *reply_text(game, "you") == 'x' ? "o" : "x");
}

static void check_culprits(const Class *class) {
    for (int i = 0; i < COUNT_OF(CULPRITS); i++) {
        Reply *game =
            expect_loss(class, CULPRITS[i].pupil, CULPRITS[i].cause ? "resignation" : "timeout");
        if (CULPRITS[i].cause)
            expect_mention(expect_json(game, 200, "{'result.cause': '%s'}", CULPRITS[i].cause),
                           "result.detail", CULPRITS[i].detail);
        const char *path =
            text("/v1/matches/%s/log?side=%s", reply_text(game, "id"), reply_text(game, "you"));
        Reply *log = expect_status(get(account_of(class, CULPRITS[i].pupil), "%s", path), 200);
        expect_part(log->body.data, CULPRITS[i].logged);
        require(log->body.size <= LOG_SIZE, "a log has %zu bytes", log->body.size);
        expect_status(get(account_of(class, CULPRITS[i].pupil - RUST), "%s", path), 404);
    }
    expect_loss(class, SYNTAX_ERROR, "forfeit");
    expect_loss(class, TOO_LATE, "forfeit");
}

static void check_games(const Class *class) {
    for (Pupil pupil = 0; pupil < PUPILS; pupil++) {
        Reply *game = game_of(class, pupil);
        const char *sha256 =
            class->programs[pupil]
                ? reply_dump(await_trial(class->cup, class->programs[pupil]), "sha256")
                : "null";
        expect_json(game, 200, "{'programs.%s': %s}", reply_text(game, "you"), sha256);
        if (pupil == SLOW || pupil == JAR)
            require(strstr("line no_moves", reply_text(game, "result.reason")),
                    "it was not played out:\n%s", reply_describe(game));
    }
}

static void check_grades(const Class *class) {
    Reply *sheet = request(class->cup.organiser, "POST",
                           text("/v1/tournaments/%s/grades", class->cup.id), class->list);
    Reply *grades = csv_records(expect_status(sheet, 200)->body.data, ',');
    for (int pupil = 0; pupil < PUPILS; pupil++) {
        bool has_failed = pupil >= CRASHES && pupil <= OVEREATS && pupil != HANGS;
        expect_json(grades, 200,
                    "{'items.%d.ID': '%d', 'items.%d.played': '1', 'items.%d.failures': '%d'}",
                    pupil, 100 + pupil, pupil, pupil, has_failed);
        if (pupil >= CRASHES && pupil <= TOO_LATE)
            expect_json(grades, 200, "{'items.%d.points': '0', 'items.%d.points': '1'}", pupil,
                        pupil - RUST);
    }
}

PROCESS_TEST(host_class, goes_from_its_list_to_its_grades) {
    Server *server = server_start_in_shifted_time();
    Class class = {0};
    enrol(&class, server);
    class.host = start_host(&class, "3");
    hand_in_work(&class);
    hand_in_broken_work(&class, SYNTAX_ERROR);
    hand_in_broken_work(&class, RESUBMITS);
    pass_deadline(&class);
    play_round(&class);
    check_culprits(&class);
    check_games(&class);
    check_grades(&class);
    hosting_stop(class.host, SIGTERM);
    const char *printed = text("%s%s", class.host->out, class.host->err);
    expect_part(printed, text("trial %s: bot.py of %s: ready\n", class.programs[CRLF],
                              name_of(&class, CRLF)));
    expect_part(printed, text("game %s: ", reply_text(game_of(&class, SLOW), "id")));
    require(!strstr(printed, "about to") && !strstr(printed, "SyntaxError"),
            "a program has written to the host's terminal:\n%s", printed);
    server_verify(server);
}
