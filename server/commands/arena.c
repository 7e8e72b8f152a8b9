#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "api/fields.h"
#include "api/opening.h"
#include "api/sheet.h"
#include "common/memory.h"
#include "common/number.h"
#include "rules/engine/searcher.h"
#include "server/commands/bounds_flags.h"
#include "server/commands/play_flags.h"
#include "server/commands/remote_flags.h"
#include "server/programs/arena/arena.h"
#include "server/programs/arena/report.h"
#include "server/programs/arena/sources.h"
#include "server/programs/guard.h"
#include "server/programs/halt.h"

enum { DEFAULT_GAMES = 100, DEFAULT_SPRT_GAMES = 20000, DEFAULT_OPENING = 4, LARGEST_ELO = 2000 };

/* An opening on each line, as a text or a list. Or the whole file is a list of them. */
static json_t *split_openings(char *text) {
    json_t *whole = json_loads(text, 0, NULL);
    if (json_is_array(json_array_get(whole, 0)))
        return whole;
    json_decref(whole);
    json_t *lines = json_array();
    for (char *line; (line = strsep(&text, "\r\n"));) {
        line[strcspn(line, "#")] = '\0';
        json_t *list = json_loads(line, 0, NULL);
        for (char *mark = line; !list && (mark = strpbrk(mark, ";\""));)
            *mark = ' ';
        if (list || line[strspn(line, ", \t")])
            json_array_append_new(lines, list ? list : json_string(line));
    }
    return lines;
}

static bool parse_openings(Span file, Contest *contest, Problem *problem) {
    static const Field FIELDS[] = {{"openings", FIELD_LINES, .max = INT32_MAX}, {0}};
    Buffer text = {0};
    json_t *body = NULL;
    if (sheet_decode(file, &text, problem))
        body = json_pack("{so}", "openings", split_openings(text.data));
    bool is_good = body && fields_check(FIELDS, body, problem) &&
                   openings_read(&contest->settings, json_object_get(body, "openings"),
                                 &contest->openings, &(Match){0}, problem) &&
                   (contest->openings.count ||
                    problem_set(problem, PROBLEM_INVALID_FIELD,
                                "The file has none. Write one on each line, as e5 d4."));
    json_decref(body);
    buffer_free(&text);
    return is_good;
}

static bool read_openings(const Arguments *arguments, Contest *contest) {
    if (!argument_text(arguments, "openings"))
        return argument_number(arguments, "opening", 0, OPENING_MAX_DRAWN_PLIES,
                               &contest->opening_plies);
    if (argument_text(arguments, "opening"))
        return command_fail(false, "give either --opening for random ones, or --openings");
    Buffer file = {0};
    Problem problem;
    bool is_good = play_flags_file(arguments, "openings", &file) &&
                   (parse_openings((Span){file.data, file.size}, contest, &problem) ||
                    play_flags_refuse("openings", &problem));
    buffer_free(&file);
    return is_good;
}

static const char UNKNOWN[] = "is not a player. One is a file, codingame:FILE, level:N, search:MS, "
                              "nodes:N, random, baseline:MS, program:COMMAND or json:COMMAND";

/* Sets its kind, and returns the rest of its name. Whatever has no prefix is a file, as random.py.
 */
static const char *read_kind(Player *player, Source *source) {
    static const char *const PREFIXES[] = {
        [PLAYER_LEVEL] = "level:",       [PLAYER_SEARCH] = "search:", [PLAYER_NODES] = "nodes:",
        [PLAYER_BASELINE] = "baseline:", [PLAYER_RANDOM] = "random",  [PLAYER_PROGRAM] = "program:",
        [PLAYER_JSON] = "json:"};
    static const char CODINGAME[] = "codingame:";
    const char *name = player->name;
    for (player->kind = PLAYER_LEVEL; player->kind <= PLAYER_JSON; player->kind++) {
        size_t length = strlen(PREFIXES[player->kind]);
        if (!strncmp(name, PREFIXES[player->kind], length) &&
            (player->kind != PLAYER_RANDOM || !name[length]))
            return name + length;
    }
    bool is_codingame = !strncmp(name, CODINGAME, strlen(CODINGAME));
    player->kind = is_codingame ? PLAYER_PROGRAM : PLAYER_JSON;
    return source->path = name + (is_codingame ? strlen(CODINGAME) : 0);
}

/* This and the next return NULL, or what is wrong with the player's name. */
static const char *check_program(const Contest *contest, const Player *player,
                                 const Source *source) {
    if (source->path && access(source->path, F_OK) != 0)
        return strpbrk(source->path, "./") ? "is not a player: there is no such file" : UNKNOWN;
    if (!*player->command)
        return "needs a command";
    if (!source->path && contest->is_sandboxed)
        return "is a command, and --sandbox can hold only a file that the arena builds";
    if (protocol_plays(player_protocol(player), contest->settings.game))
        return NULL;
    return source->path ? "plays only ultimate. Other games need the json protocol"
                        : "plays only ultimate. For other games, use json:COMMAND";
}

static const char *read_player(const Contest *contest, Player *player, Source *source) {
    const Game *game = contest->settings.game;
    const char *argument = read_kind(player, source);
    if (player->kind == PLAYER_RANDOM)
        return NULL;
    if (player_is_program(player)) {
        player->command = argument;
        player->timing = TIMED_AWAKE; /* processor time counts only our own thread */
        return check_program(contest, player, source);
    }
    /* Else its moves would depend on the games that its thread has played before. */
    player->forgets = true;
    if (player->kind == PLAYER_LEVEL)
        return number_read(argument, 1, ENGINE_LEVELS, &player->amount)
                   ? NULL
                   : "is not a player. Levels go from 1 to 8";
    if (!number_read(argument, 1, NUMBER_MAX, &player->amount))
        return "is not a player. It needs a whole number from 1 up";
    bool has_baseline = engine_searcher(game) && engine_searcher(game)->baseline;
    return player->kind == PLAYER_BASELINE && !has_baseline ? "plays only tempest" : NULL;
}

static bool read_players(const Arguments *arguments, Contest *contest) {
    while (arguments->rest[contest->player_count])
        contest->player_count++;
    if (contest->player_count < 2)
        return command_fail(false, "a contest takes two players or more; see morpion arena --help");
    contest->players = memory_new((size_t)contest->player_count * sizeof(Player));
    contest->sources = memory_new((size_t)contest->player_count * sizeof(Source));
    contest->cpu_time = argument_text(arguments, "cpu-time");
    contest->is_sandboxed = argument_text(arguments, "sandbox");
    for (int i = 0; i < contest->player_count; i++) {
        Source *source = &contest->sources[i];
        contest->players[i] = (Player){
            i, .name = arguments->rest[i],
            .timing = contest->cpu_time || contest->is_sandboxed ? TIMED_BY_CPU : TIMED_AWAKE};
        const char *fault = read_player(contest, &contest->players[i], source);
        if (fault)
            return command_fail(false, "\"%s\" %s", arguments->rest[i], fault);
        if (source->path && (fault = play_flags_read(source->path, &source->content)))
            return command_fail(false, "cannot read %s: %s", source->path, fault);
    }
    return true;
}

static bool read_sprt(const char *text, Contest *contest) {
    if (!text)
        return true;
    char *comma, *end = "";
    Hypotheses *elos = &contest->hypotheses;
    elos->elo0 = strtod(text, &comma);
    elos->elo1 = comma > text && *comma == ',' && comma[1] ? strtod(comma + 1, &end) : NAN;
    if (*end ||
        !(-LARGEST_ELO <= elos->elo0 && elos->elo0 < elos->elo1 && elos->elo1 <= LARGEST_ELO))
        return command_fail(
            false, "--sprt takes two Elo differences, the lower first, as 0,20; not \"%s\"", text);
    contest->has_sprt = true;
    contest->games_each = DEFAULT_SPRT_GAMES;
    return contest->player_count == 2 || command_fail(false, "--sprt compares exactly two players");
}

static bool are_same_file(const char *one, const char *other) {
    struct stat first, second;
    return !strcmp(one, other) || (stat(one, &first) == 0 && stat(other, &second) == 0 &&
                                   first.st_dev == second.st_dev && first.st_ino == second.st_ino);
}

static bool read_outputs(const Arguments *arguments, Contest *contest) {
    contest->out = argument_text(arguments, "out");
    contest->positions = argument_text(arguments, "positions");
    contest->resumes = argument_text(arguments, "resume");
    if (contest->resumes && !contest->out)
        return command_fail(false, "--resume goes on from the file of --out, which is not given");
    if (contest->out && contest->positions && are_same_file(contest->out, contest->positions))
        return command_fail(false, "--out and --positions each need a file of their own");
    if (argument_text(arguments, "site") &&
        !(contest->site = remote_flags_address(arguments, "site")))
        return false;
    return play_flags_can_write(arguments, "out") && play_flags_can_write(arguments, "positions");
}

static bool read_contest(const Arguments *arguments, Contest *contest) {
    if (!play_flags_settings(arguments, &contest->settings) || !read_players(arguments, contest) ||
        !read_sprt(argument_text(arguments, "sprt"), contest) ||
        !argument_number(arguments, "games", 2, NUMBER_MAX, &contest->games_each) ||
        !argument_number(arguments, "seed", 0, NUMBER_MAX, &contest->seed) ||
        !bounds_flags_read(arguments, &contest->bounds) ||
        !play_flags_jobs(arguments, &contest->jobs) || !read_openings(arguments, contest))
        return false;
    if (contest->games_each % 2)
        return command_fail(
            false, "--games takes an even number, since each opening is played from both sides");
    return read_outputs(arguments, contest);
}

/* Only for a contest that has files, since a builder needs a folder of its own. */
static bool open_builder(const Arguments *arguments, const Contest *contest, Builder **builder) {
    for (int i = 0; i < contest->player_count; i++) {
        const char *path = contest->sources[i].path;
        if (path && !*builder && !(*builder = play_flags_builder(arguments)))
            return false;
        if (path && !building_takes(*builder, path) && access(path, X_OK) == 0)
            return command_fail(false,
                                "%s is in no language that the arena builds. To run it as it is, "
                                "write json:%s%s, or program: for CodinGame's protocol",
                                path, strchr(path, '/') ? "" : "./", path);
    }
    return true;
}

static int build_and_play(Contest *contest, Builder *builder, bool as_json) {
    guard_start();
    int status = sources_build(contest, builder);
    if (status == EXIT_SUCCESS && (status = arena_run(contest)) != EXIT_FAILURE)
        report_results(contest, as_json);
    sources_release(contest, builder);
    guard_stop();
    return status;
}

static int run(const Arguments *arguments) {
    Contest contest = {.games_each = DEFAULT_GAMES, .opening_plies = DEFAULT_OPENING};
    Builder *builder = NULL;
    int status = EXIT_USAGE;
    if (read_contest(arguments, &contest) && open_builder(arguments, &contest, &builder)) {
        halt_prepare();
        status = build_and_play(&contest, builder, argument_text(arguments, "json"));
    }
    building_close(builder);
    contest_free(&contest);
    return status;
}

static const Flag FLAGS[] = {
    {"game", "NAME", "the game", "ultimate"},
    OPTIONS_FLAG,
    CLOCK_FLAG("the clock (without one, a program has 10 s a move)"),
    {"games", "N", "an even number for each two players: 100, or with --sprt 20000 at most"},
    {"opening", "PLIES", "random plies at the start, from 0 to 12; 4 unless there are --openings"},
    {"openings", "FILE", "openings to play in turn, one on each line, as e5 d4"},
    {"sprt", "ELO0,ELO1", "stop once it is clear which of these is the first player's lead"},
    JOBS_FLAG("1"),
    {"seed", "N", "decides openings, layouts and the built-in players' chance", "1"},
    {"cpu-time", NULL, "time all but programs by processor time, which suits a busy machine"},
    {"sandbox", NULL, "build and play files as a host does: sandboxed, within the next two bounds"},
    MEMORY_FLAG,
    PROCESSES_FLAG,
    LANGUAGES_FLAG,
    {"out", "FILE", "write each game as a line of JSON, as an export does"},
    {"resume", NULL, "go on from the games that --out holds"},
    {"positions", "FILE", "write each position as a line of JSON, with its move, value and result"},
    {"site", "URL", "print links that open the first program's losses on that site's free board"},
    {"json", NULL, "print the results as JSON"},
    {0},
};

const Command ARENA_COMMAND = {
    "arena",
    "Find out which program is stronger, with no server",
    FLAGS,
    "PLAYER PLAYER...",
    run,
    .rest_is_mixed = true,
    .more_help =
        "Players:\n"
        "  FILE             a source file, jar or archive to build; it speaks the json protocol\n"
        "  codingame:FILE   the same, if it speaks CodinGame's protocol; ultimate only\n"
        "  program:COMMAND  a shell command that speaks CodinGame's protocol; ultimate only\n"
        "  json:COMMAND     a shell command that speaks the json protocol\n"
        "  level:N          the computer at level N, from 1 to 8\n"
        "  search:MS        the full search, for MS milliseconds a move\n"
        "  nodes:N          the full search, for N nodes a move\n"
        "  baseline:MS      plain alpha-beta on the score; tempest only\n"
        "  random           any legal move\n"
        "More than two play a round robin.\n\n"};
